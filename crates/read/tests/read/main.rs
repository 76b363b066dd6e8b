//! Tests of the public interface, in one program so that they link once.

mod damage;
mod documents;
mod marks;
mod mutation;
mod pairs;
mod parts;
mod pdf;
mod real_data;

use std::io::{Cursor, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use tempfile::TempDir;
use termhood_read::{Document, Error, Options, Warning, files};

fn case(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/cases").join(name)
}

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)
}

/// A file that lasts as long as the folder returned with it.
fn written(name: &str, bytes: impl AsRef<[u8]>) -> (TempDir, PathBuf) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join(name);
    std::fs::write(&path, bytes).unwrap();
    (folder, path)
}

fn read_in_parts(
    path: &Path,
    options: &Options,
    part_bytes: u64,
) -> Result<(Vec<Document>, Vec<Warning>), Error> {
    let (mut documents, mut warnings) = (Vec::new(), Vec::new());
    for part in termhood_read::parts(&files(&[path.to_owned()])?, part_bytes)? {
        warnings.extend(part.read(options, &mut |document| {
            documents.push(document);
            ControlFlow::Continue(())
        })?);
    }
    Ok((documents, warnings))
}

fn read(path: &Path, options: &Options) -> Result<(Vec<Document>, Vec<Warning>), Error> {
    read_in_parts(path, options, 1 << 20)
}

fn documents(path: &Path) -> Vec<Document> {
    read(path, &Options::default().strict(true)).unwrap().0
}

fn texts_with(name: &str, bytes: impl AsRef<[u8]>, options: Options) -> Vec<String> {
    let (_folder, path) = written(name, bytes);
    read(&path, &options.strict(true)).unwrap().0.into_iter().map(|document| document.text).collect()
}

fn texts(name: &str, bytes: impl AsRef<[u8]>) -> Vec<String> {
    texts_with(name, bytes, Options::default())
}

#[track_caller]
fn assert_refused(name: &str, bytes: impl AsRef<[u8]>, cause: &str) {
    let (_folder, path) = written(name, bytes);
    let message = read(&path, &Options::default().strict(true)).map(drop).unwrap_err().to_string();
    assert!(message.contains(name) && message.contains(cause), "{message}");
}

fn zipped(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in members {
        let stored =
            zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
        archive.start_file(*name, stored).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::default());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

fn ids_and_texts(documents: Vec<Document>) -> Vec<Document> {
    documents.into_iter().map(|document| Document::new(document.id, document.text)).collect()
}

/// The paragraphs of a text, with wrapped lines joined.
fn paragraphs(text: &str) -> Vec<String> {
    text.trim().split("\n\n").map(|paragraph| paragraph.replace('\n', " ")).collect()
}
