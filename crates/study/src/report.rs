//! A study's results: tables for programs, and one page for people.

use std::path::Path;

use quick_xml::escape::escape;
use termhood_engine::{Error, Result};
use termhood_termbase::{Cell, Format, Table, save_atomically};

const STYLE: &str = "body{font:16px/1.5 system-ui,sans-serif;color:#1c2126;background:#fff;max-width:62rem;\
    margin:2rem auto;padding:0 1rem}h2{margin-top:2.5rem}p,figcaption{max-width:48rem}.table{overflow-x:auto}\
    table{border-collapse:collapse;margin:1rem 0}th,td{padding:.2rem .7rem;text-align:left;\
    border-bottom:1px solid #d9dde1}.number{text-align:right;font-variant-numeric:tabular-nums}\
    figure{margin:1.5rem 0}figcaption{color:#4a535c}svg{max-width:100%;height:auto}\
    .key{display:inline-block;margin-right:1.2rem}.key i{display:inline-block;width:1.6rem;margin:0 .4rem .2rem 0}";

/// What a study found.
pub struct Report {
    pub(super) summary: Table,
    /// Each with the name of its file.
    pub(super) tables: Vec<(&'static str, Table)>,
    pub(super) page: Page,
}

impl Report {
    /// The main figures.
    pub fn summary(&self) -> &Table {
        &self.summary
    }

    /// Writes `report.html`, which needs no other file, and every figure as TSV. The folder is made if need be.
    pub fn save(&self, folder: impl AsRef<Path>) -> Result<()> {
        let folder = folder.as_ref();
        std::fs::create_dir_all(folder).map_err(Error::file(folder))?;
        for (name, table) in &self.tables {
            table.save(Format::Tsv, &folder.join(name))?;
        }
        Ok(save_atomically(&folder.join("report.html"), |out| {
            writeln!(out, "{}</body></html>", self.page.0)
        })?)
    }
}

/// An HTML page, to which text is added as text.
pub(super) struct Page(String);

impl Page {
    pub fn new(title: &str) -> Self {
        let title = escape(title);
        Self(format!(
            "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\"><meta name=\"viewport\" \
             content=\"width=device-width\"><title>{title}</title><style>{STYLE}</style></head>\n\
             <body><h1>{title}</h1>\n"
        ))
    }

    pub fn section(&mut self, heading: &str) -> &mut Self {
        self.0 += &format!("<h2>{}</h2>\n", escape(heading));
        self
    }

    pub fn text(&mut self, text: impl AsRef<str>) -> &mut Self {
        self.0 += &format!("<p>{}</p>\n", escape(text.as_ref()));
        self
    }

    pub fn code(&mut self, text: String) {
        self.0 += &format!("<pre class=\"table\">{}</pre>\n", escape(text));
    }

    /// `svg` comes from [`super::plot`].
    pub fn figure(&mut self, svg: String, caption: impl AsRef<str>) -> &mut Self {
        self.0 += &format!("<figure>{svg}<figcaption>{}</figcaption></figure>\n", escape(caption.as_ref()));
        self
    }

    pub fn table(&mut self, table: &Table) -> &mut Self {
        let class = |column: usize| {
            let is_number = |row: &Vec<Cell>| matches!(row[column], Cell::Integer(_) | Cell::Number(_));
            if table.rows().iter().any(is_number) { " class=\"number\"" } else { "" }
        };
        self.0 += "<div class=\"table\"><table><tr>";
        for (column, name) in table.columns().iter().enumerate() {
            self.0 += &format!("<th{}>{}</th>", class(column), escape(name.replace('_', " ")));
        }
        for row in table.rows() {
            self.0 += "</tr>\n<tr>";
            for (column, cell) in row.iter().enumerate() {
                let text = match cell {
                    Cell::Empty => String::new(),
                    Cell::Text(text) => escape(text).into_owned(),
                    Cell::Integer(count) => count.to_string(),
                    Cell::Number(number) => format!("{number:.3}"),
                };
                self.0 += &format!("<td{}>{text}</td>", class(column));
            }
        }
        self.0 += "</tr></table></div>\n";
        self
    }
}

/// A row of a table, from values of several types.
macro_rules! row {
    ($($cell:expr),* $(,)?) => { vec![$(termhood_termbase::Cell::from($cell)),*] };
}
pub(super) use row;
