//! The sizes and depths past which a file is refused.

/// The most that is held in memory for one document, record, line or list. Streamed files may be larger.
pub const DOCUMENT_BYTES: usize = 256 << 20;

/// Plain text is cut into documents of at most about this many bytes of the file.
pub const PIECE_BYTES: usize = 4 << 20;

/// Any compressed file or archive may unpack to this size, plus [`UNPACK_RATIO`] times its own.
pub const UNPACK_BYTES: u64 = 64 << 20;

/// Unpacked bytes allowed for each packed byte. Prose packs about 4 to 1, and XML about 10 to 1.
pub const UNPACK_RATIO: u64 = 200;

/// How many archives and layers of compression may lie around a document.
pub const ARCHIVE_DEPTH: usize = 4;

/// How deep JSON may nest.
pub const JSON_DEPTH: usize = 128;

/// How long LibreOffice may take to convert one DOC or PPT file.
pub const CONVERSION_SECONDS: u64 = 300;

/// How deep XML elements, and the groups of RTF and LaTeX, may nest.
pub const ELEMENT_DEPTH: usize = 512;

/// The most columns in a table of documents, which is as many as Excel has.
pub const COLUMNS: usize = 16_384;

/// The most drawing instructions, in bytes, on one page of a PDF. Drawings without text do not count.
pub const PDF_PAGE_BYTES: usize = 8 << 20;

/// How deep the forms of a PDF may nest.
pub const PDF_FORM_DEPTH: usize = 16;
