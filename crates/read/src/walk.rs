//! Opens a file, and the archives and messages inside it, down to the content that a format's reader takes.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read, Seek};
use std::path::Path;

use crate::bytes::budget::{Budget, deeper};
use crate::bytes::decode;
use crate::bytes::package::Package;
use crate::bytes::sniff::{self, Container, Layout};
use crate::bytes::unpack::{self, Unpacked};
use crate::content::{Content, PackageKind};
use crate::error::{Result, damaged, unreadable};
use crate::files::{is_clutter, is_stdin};
use crate::mail;
use crate::output::{Item, Output};

/// Reads the content of one file or member, given its name.
pub(crate) type ReadContent<'a, T> = &'a dyn Fn(&str, Content, &mut Output<T>) -> Result;

/// The way through one file on disk.
struct Walk<'a, T> {
    read: ReadContent<'a, T>,
    budget: &'a Budget,
}

/// Gives everything in the file at `path`, which may be relative to `folder`, to `read`.
pub(crate) fn file<T: Item>(
    folder: &Path,
    path: &Path,
    read: ReadContent<T>,
    output: &mut Output<T>,
) -> Result {
    let (name, budget) = (path.to_string_lossy(), Budget::new());
    let walk = Walk { read, budget: &budget };
    if is_stdin(path) {
        return walk.stream(&name, Box::new(budget.earning(io::stdin())), 0, output);
    }
    let mut file = File::open(folder.join(path))?;
    let metadata = file.metadata()?;
    if metadata.is_dir() {
        return Err(unreadable("this folder cannot be listed; check its permissions"));
    }
    if metadata.is_file() {
        let (head, input) = sniff::peek(BufReader::new(&file))?;
        unpack::measure(input)?;
        file.rewind()?;
        // A zip archive on disk is read in place, so it may be larger than memory.
        if sniff::container("", &head) == Container::Zip {
            budget.earn(metadata.len());
            return walk.zip(&name, Package::open(BufReader::new(file), &budget)?, 0, output);
        }
    }
    walk.stream(&name, Box::new(budget.earning(file)), 0, output)
}

impl<T: Item> Walk<'_, T> {
    /// Reads a file, or a member of an archive that lies `depth` layers down.
    fn stream(&self, name: &str, input: Box<dyn Read + '_>, depth: usize, output: &mut Output<T>) -> Result {
        let Unpacked { input, container, extension, depth } =
            Unpacked::open(name, input, self.budget, depth)?;
        match container {
            Container::Pdf => (self.read)(name, Content::Pdf(decode::read_all(input)?), output),
            Container::Compound => (self.read)(name, Content::of_compound(decode::read_all(input)?)?, output),
            Container::Zip => {
                let package = Package::open(Cursor::new(decode::read_all(input)?), self.budget)?;
                self.zip(name, package, depth, output)
            }
            Container::Tar => self.tar(name, input, deeper(depth)?, output),
            Container::None => {
                let (head, mut input) = sniff::peek(decode::without_bom(input))?;
                match sniff::layout(&extension, &head)? {
                    Layout::Mail => self.mail(name, &mut input, deeper(depth)?, output),
                    layout => (self.read)(
                        name,
                        Content::Text { layout, extension: &extension, input: &mut input },
                        output,
                    ),
                }
            }
        }
    }

    fn zip(&self, name: &str, mut package: Package, depth: usize, output: &mut Output<T>) -> Result {
        if let Some(kind) = PackageKind::of(&mut package)? {
            return (self.read)(name, Content::of_package(kind, package)?, output);
        }
        let extension = sniff::extension(name);
        let mut members = package.names();
        match extension.as_str() {
            "zip" => {}
            // Beside the bilingual files of a translation package lie skeletons, previews and settings.
            "mqxlz" | "xlz" | "sdlppx" | "sdlrpx" | "wsxz" => members.retain(|member| is_xliff(member)),
            "epub" => members.retain(|member| sniff::extension(member).contains("htm")),
            _ if sniff::is_packaged(&extension) => {
                return Err(damaged(&extension.to_uppercase(), "its main part is missing"));
            }
            _ => {}
        }
        if members.iter().any(|member| is_xliff(member)) {
            members.retain(|member| !member.ends_with("skeleton.xml") && sniff::extension(member) != "skl");
        }
        let depth = deeper(depth)?;
        for member in members.iter().filter(|member| is_wanted(member)) {
            self.member(&format!("{name}/{member}"), package.member(member), depth, output)?;
        }
        Ok(())
    }

    fn tar(&self, name: &str, input: impl Read, depth: usize, output: &mut Output<T>) -> Result {
        let mut archive = tar::Archive::new(input);
        for entry in archive.entries()? {
            let entry = entry?;
            let member = String::from_utf8_lossy(&entry.path_bytes()).trim_start_matches("./").to_owned();
            if entry.header().entry_type().is_file() && is_wanted(&member) {
                self.member(&format!("{name}/{member}"), Ok(entry), depth, output)?;
            }
        }
        // The checksum of the compression comes after the archive's end.
        io::copy(&mut archive.into_inner(), &mut io::sink())?;
        Ok(())
    }

    fn mail(&self, name: &str, input: &mut dyn BufRead, depth: usize, output: &mut Output<T>) -> Result {
        mail::each_message(name, input, |name, message| {
            (self.read)(name, Content::Message(&message.body), output)?;
            for (member, bytes) in &message.attachments {
                self.member(&format!("{name}/{member}"), Ok(bytes.as_slice()), depth, output)?;
            }
            Ok(())
        })
    }

    fn member(&self, name: &str, input: Result<impl Read>, depth: usize, output: &mut Output<T>) -> Result {
        output.file(name, |output| self.stream(name, Box::new(input?), depth, output))?;
        self.budget.check(0)
    }
}

fn is_xliff(member: &str) -> bool {
    let extension = sniff::extension(member);
    extension == "xlf" || extension.ends_with("xliff")
}

fn is_wanted(member: &str) -> bool {
    !member.ends_with(['/', '\\'])
        && !member.split(['/', '\\']).any(|part| !matches!(part, "." | "..") && is_clutter(part))
}
