//! Zip and tar archives, and the formats that are zip archives inside.

use std::io::{self, Read, Seek};

use zip::ZipArchive;
use zip::result::ZipError;

use super::{office, table};
use crate::error::{Fault, Result, damaged, unreadable};
use crate::files::is_clutter;
use crate::reader::Reader;
use crate::sniff::{self, Container};
use crate::unpack::{Budget, deeper};
use crate::workbook;

pub(crate) fn is_zip(file: &mut (impl Read + Seek)) -> io::Result<bool> {
    let mut head = Vec::new();
    file.take(4).read_to_end(&mut head)?;
    file.rewind()?;
    Ok(sniff::container("", &head) == Container::Zip)
}

pub(super) fn zip_fault(error: ZipError) -> Fault {
    match error {
        ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) => {
            unreadable("encrypted with a password; save a copy without one")
        }
        ZipError::UnsupportedArchive(_) | ZipError::CompressionMethodNotSupported(_) => {
            unreadable(format!("packed in a way that is not read ({error}); unpack it first"))
        }
        error => damaged("file", error),
    }
}

pub(crate) fn read_zip(
    name: &str,
    input: impl Read + Seek,
    budget: &Budget,
    depth: usize,
    reader: &mut Reader,
) -> Result {
    let mut archive = ZipArchive::new(input).map_err(zip_fault)?;
    if archive.index_for_name("xl/workbook.xml").is_some() {
        return table::read_sheets(name, workbook::sheets(archive.into_inner(), budget)?, reader);
    }
    let mut members: Vec<String> = archive.file_names().flatten().map(Into::into).collect();
    if let Some(package) = office::Package::of(&members) {
        return package.read(name, &mut archive, &members, budget, reader);
    }
    let extension = sniff::extension(name);
    if extension == "epub" {
        members.retain(|member| sniff::extension(member).contains("htm"));
    } else if extension != "zip" && sniff::is_packaged(&extension) {
        return Err(damaged(&extension.to_uppercase(), "its main part is missing"));
    }
    let depth = deeper(depth)?;
    members.sort();
    for member in members.iter().filter(|member| is_wanted(member)) {
        let input = archive.by_name(member).map(|input| budget.spending(input)).map_err(zip_fault);
        read_member(&format!("{name}/{member}"), input, budget, depth, reader)?;
        if budget.is_spent() {
            break;
        }
    }
    Ok(())
}

pub(crate) fn read_tar(
    name: &str,
    input: impl Read,
    budget: &Budget,
    depth: usize,
    reader: &mut Reader,
) -> Result {
    let depth = deeper(depth)?;
    for entry in tar::Archive::new(input).entries()? {
        let entry = entry?;
        let member = String::from_utf8_lossy(&entry.path_bytes()).trim_start_matches("./").to_owned();
        if entry.header().entry_type().is_file() && is_wanted(&member) {
            read_member(&format!("{name}/{member}"), Ok(entry), budget, depth, reader)?;
        }
        if budget.is_spent() {
            break;
        }
    }
    Ok(())
}

fn is_wanted(member: &str) -> bool {
    !member.ends_with(['/', '\\'])
        && !member.split(['/', '\\']).any(|part| !matches!(part, "." | "..") && is_clutter(part))
}

fn read_member(
    name: &str,
    input: Result<impl Read>,
    budget: &Budget,
    depth: usize,
    reader: &mut Reader,
) -> Result {
    let outcome = input.and_then(|input| reader.stream(name, Box::new(input), budget, depth));
    reader.settle(name, outcome)
}
