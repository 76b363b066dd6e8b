//! What a file or member holds once it is unpacked, and which kind of document a container is.

use std::io::{BufRead, Cursor};

use memchr::memmem::find;

use crate::bytes::package::Package;
use crate::bytes::sniff::Layout;
use crate::error::{Result, damaged, encrypted, unreadable};
use crate::mail::Body;
use crate::table::sheet::Sheet;
use crate::table::{excel, ods};
use crate::xml::with_xml;

/// OpenDocument's list of members, and the member that holds its text.
const MANIFEST: &str = "META-INF/manifest.xml";
pub(crate) const OPEN_DOCUMENT_TEXT: &str = "content.xml";

pub(crate) enum Content<'a> {
    Text {
        layout: Layout,
        extension: &'a str,
        input: &'a mut dyn BufRead,
    },
    Pdf(Vec<u8>),
    Package(PackageKind, Package<'a>),
    /// The visible sheets that have something in them.
    Workbook(Vec<Sheet>),
    OldOffice(OldFormat, Vec<u8>),
    Message(&'a Body),
}

/// The documents that are zip archives.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum PackageKind {
    Word,
    PowerPoint,
    Excel,
    OpenDocument,
    OpenSpreadsheet,
    Epub,
    InDesign,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum OldFormat {
    Word,
    PowerPoint,
}

impl PackageKind {
    /// The kind of document, or `None` for a mere archive.
    pub fn of(package: &mut Package) -> Result<Option<Self>> {
        if package.has(OPEN_DOCUMENT_TEXT) && package.has(MANIFEST) {
            let manifest = package.bytes(MANIFEST)?;
            if find(&manifest, b"encryption-data").is_some() {
                return Err(encrypted());
            }
            let is_spreadsheet =
                package.has("mimetype") && find(&package.bytes("mimetype")?, b"spreadsheet").is_some();
            return Ok(Some(if is_spreadsheet { Self::OpenSpreadsheet } else { Self::OpenDocument }));
        }
        if package.has("encrypted-package") && package.has(MANIFEST) {
            return Err(encrypted());
        }
        if package.has("xl/workbook.bin") {
            return Err(unreadable("a binary workbook (XLSB) is not read; save it as XLSX"));
        }
        let main_parts = [
            ("word/document.xml", Self::Word),
            ("word/document2.xml", Self::Word),
            ("ppt/presentation.xml", Self::PowerPoint),
            (excel::WORKBOOK, Self::Excel),
            ("designmap.xml", Self::InDesign),
            ("META-INF/container.xml", Self::Epub),
        ];
        Ok(main_parts.into_iter().find(|(part, _)| package.has(part)).map(|(_, kind)| kind))
    }
}

impl<'a> Content<'a> {
    pub fn of_package(kind: PackageKind, mut package: Package<'a>) -> Result<Self> {
        Ok(match kind {
            PackageKind::Excel => Self::Workbook(excel::xlsx(package)?),
            PackageKind::OpenSpreadsheet => {
                Self::Workbook(with_xml(package.member(OPEN_DOCUMENT_TEXT)?, ods::sheets)?)
            }
            _ => Self::Package(kind, package),
        })
    }

    /// A compound file is known by the streams at its root.
    pub fn of_compound(bytes: Vec<u8>) -> Result<Self> {
        let file =
            cfb::CompoundFile::open(Cursor::new(&bytes)).map_err(|error| damaged("Office file", error))?;
        let has = |names: &[&str]| names.iter().any(|name| file.is_stream(name));
        if has(&["EncryptedPackage", "EncryptedSummary"]) {
            Err(encrypted())
        } else if has(&["WordDocument"]) {
            Ok(Self::OldOffice(OldFormat::Word, bytes))
        } else if has(&["PowerPoint Document"]) {
            Ok(Self::OldOffice(OldFormat::PowerPoint, bytes))
        } else if has(&["Workbook", "Book"]) {
            excel::xls(&bytes).map(Self::Workbook)
        } else if has(&["__properties_version1.0"]) {
            Err(unreadable("an Outlook message is not read; save it as EML or HTML"))
        } else {
            Err(unreadable("not a Word, Excel or PowerPoint file; save it as PDF or DOCX"))
        }
    }
}
