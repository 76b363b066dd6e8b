//! Follows the groups, environments and commands of a LaTeX file.

use std::collections::HashMap;

use unicode_normalization::UnicodeNormalization;

use super::commands::{self, Command};
use super::source::{Source, value};
use crate::error::{Fault, over_limit, unreadable};
use crate::limits::ELEMENT_DEPTH;
use crate::mark::MarkKind;
use crate::pattern::pattern;
use crate::prose::{Element, Prose};

/// A macro is replaced by its text if that is as short as a name. Macros inside it are not.
const MACRO_BYTES: usize = 100;
/// How deep arguments that are read out of turn, such as titles, may nest.
const INSERTS: usize = 4;

pattern!(BLANK_LINE = r"\n[ \t]*\n");
pattern!(
    /// A formula that is part of a word, as in `$\alpha$-amylase`, `CO$_2$` or `$k$-means`.
    SPELLING = r"^\s*(?:\{\})?([_^]?)\{?(?:\\([A-Za-z]+)|([A-Za-z]|[0-9][0-9,.+-]*))\s*\}?\s*$"
);

/// Why the source cannot be read.
enum Problem {
    Unclosed(String),
    TooDeep,
}

type Result<T = ()> = std::result::Result<T, Problem>;

/// A group in braces, which has no name, or an environment.
struct Scope<'s> {
    name: &'s str,
    /// How many elements of the prose were open outside it.
    depth: usize,
}

struct Reading<'s, 'p> {
    prose: &'p mut Prose,
    scopes: Vec<Scope<'s>>,
    macros: HashMap<&'s str, &'s str>,
    /// The names of glossary entries and acronyms, by key.
    entries: HashMap<&'s str, &'s str>,
    is_in_preamble: bool,
    is_in_macro: bool,
    inserts: usize,
    /// With babel, `"a` is `ä`.
    is_german: bool,
}

pub(crate) fn push(prose: &mut Prose, text: &str) -> std::result::Result<(), Fault> {
    let (preamble, _) = text.split_once("\\begin{document}").unwrap_or_default();
    let mut reading = Reading {
        prose,
        scopes: Vec::new(),
        macros: HashMap::new(),
        entries: HashMap::new(),
        is_in_preamble: !preamble.is_empty(),
        is_in_macro: false,
        inserts: 0,
        is_german: preamble.contains("german"),
    };
    let mut source = Source(text);
    reading.read(&mut source).map_err(|problem| {
        let line = text[..text.len() - source.0.len()].matches('\n').count() + 1;
        match problem {
            Problem::Unclosed(end) => {
                unreadable(format!("line {line}: the {end} that should follow never comes; add it"))
            }
            Problem::TooDeep => {
                over_limit(format!("line {line}: groups nest deeper than the limit of {ELEMENT_DEPTH}"))
            }
        }
    })
}

fn argument<'s>(source: &mut Source<'s>) -> Result<&'s str> {
    source.argument().ok_or_else(|| Problem::Unclosed("}".to_owned()))
}

fn skip_arguments(source: &mut Source, count: usize) -> Result {
    (0..count).try_for_each(|_| argument(source).map(drop))
}

fn until<'s>(source: &mut Source<'s>, end: &str) -> Result<&'s str> {
    source.until(end).ok_or_else(|| Problem::Unclosed(end.to_owned()))
}

impl<'s> Reading<'s, '_> {
    fn read(&mut self, source: &mut Source<'s>) -> Result {
        loop {
            self.text(source.take(source.0.find(['\\', '{', '}', '$', '%', '&']).unwrap_or(source.0.len())));
            match source.take_char() {
                "\\" => self.command(source)?,
                "{" => self.open("", Element::Inline)?,
                "}" => self.close_group(source),
                "$" if source.skip("$") => self.formula(until(source, "$$")?),
                "$" => self.formula(source.until("$").unwrap_or_default()),
                "%" => self.comment(source),
                "&" => self.next_cell(false),
                _ => return Ok(()),
            }
        }
    }

    /// Reads an argument or a macro's text as an element of its own.
    fn insert(&mut self, text: &'s str, element: Element, kind: Option<MarkKind>) -> Result {
        if self.inserts == INSERTS {
            return Ok(());
        }
        let (depth, scopes) = (self.prose.depth(), std::mem::take(&mut self.scopes));
        self.prose.open(element);
        kind.into_iter().for_each(|kind| self.prose.mark(kind));
        self.inserts += 1;
        let outcome = self.read(&mut Source(text));
        self.inserts -= 1;
        self.scopes = scopes;
        self.prose.close_to(depth);
        // A macro may open what another closes.
        if self.is_in_macro { Ok(()) } else { outcome }
    }

    fn text(&mut self, text: &str) {
        const LIGATURES: [(&str, &str); 5] =
            [("~", " "), ("---", "—"), ("--", "–"), ("``", "“"), ("''", "”")];
        const GERMAN: [(&str, &str); 12] = [
            ("\"a", "ä"),
            ("\"o", "ö"),
            ("\"u", "ü"),
            ("\"A", "Ä"),
            ("\"O", "Ö"),
            ("\"U", "Ü"),
            ("\"s", "ß"),
            ("\"`", "„"),
            ("\"'", "“"),
            ("\"=", "-"),
            ("\"-", ""),
            ("\"|", ""),
        ];
        if text.is_empty() || (self.is_in_preamble && self.inserts == 0) {
            return;
        }
        let shorthands = GERMAN
            .iter()
            .filter(|_| self.is_german)
            .chain(&LIGATURES)
            .filter(|(typed, _)| text.contains(typed));
        let text = shorthands.fold(text.to_owned(), |text, (typed, shown)| text.replace(typed, shown));
        self.prose.push_paragraphs(&BLANK_LINE.replace_all(&text, "\n\n"));
    }

    /// A comment takes its line break with it, but not a blank line after it.
    fn comment(&mut self, source: &mut Source) {
        if source.until("\n").is_none() {
            source.0 = "";
        }
        source.skip_spaces();
        if source.0.starts_with('\n') {
            self.prose.boundary();
        }
    }

    fn open(&mut self, name: &'s str, element: Element) -> Result {
        if self.scopes.len() == ELEMENT_DEPTH {
            return Err(Problem::TooDeep);
        }
        self.scopes.push(Scope { name, depth: self.prose.depth() });
        self.prose.open(element);
        Ok(())
    }

    fn close_group(&mut self, source: &Source) {
        if let Some(scope) = self.scopes.pop_if(|scope| scope.name.is_empty()) {
            self.prose.close_to(scope.depth);
        }
        // Two arguments of an unknown command are not one word. `{\"u}{\ss}` is.
        if source.0.starts_with('{') && !source.0.starts_with("{\\") {
            self.prose.push(" ");
        }
    }

    fn formula(&mut self, formula: &str) {
        let Some(parts) = SPELLING.captures(formula) else { return self.prose.omission() };
        let letters = parts.get(3).map(|letters| letters.as_str()).or_else(|| commands::character(&parts[2]));
        let Some(letters) = letters else { return self.prose.omission() };
        self.prose.open(Element::Inline);
        self.prose.set_raised(&parts[1] == "^");
        self.text(letters);
        self.prose.close();
    }

    fn command(&mut self, source: &mut Source<'s>) -> Result {
        let name = source.command();
        match name {
            "begin" => self.begin(argument(source)?, source)?,
            "end" => self.end(argument(source)?, source),
            "(" => self.formula(until(source, "\\)")?),
            "[" => until(source, "\\]").map(|_| self.prose.omission())?,
            "iffalse" => drop(source.until("\\fi").or_else(|| Some(source.take(source.0.len())))),
            "\\" | "tabularnewline" => {
                source.skip_options();
                self.next_cell(true);
            }
            "hspace" => skip_arguments(source, 1).map(|()| self.prose.push(" "))?,
            "item" => self.item(source)?,
            "verb" | "lstinline" => self.verbatim(source)?,
            "title" => self.insert(argument(source)?, Element::Block, Some(MarkKind::Heading(0)))?,
            "texorpdfstring" | "replaced" | "ruby" => {
                self.insert(argument(source)?, Element::Inline, None)?;
                skip_arguments(source, 1)?;
            }
            "textsuperscript" if source.skip("{") => {
                self.open("", Element::Inline).map(|()| self.prose.set_raised(true))?
            }
            "index" => self.index(argument(source)?)?,
            "newcommand" | "renewcommand" | "providecommand" | "DeclareRobustCommand" | "def" => {
                self.define(source)?
            }
            "newglossaryentry" | "newacronym" => self.glossary_entry(name, source)?,
            "gls" | "Gls" | "glspl" | "Glspl" | "acrshort" | "ac" => {
                let key = argument(source)?;
                self.expand(self.entries.get(key).unwrap_or(&key))?;
            }
            _ => self.usual_command(name, source)?,
        }
        Ok(())
    }

    fn usual_command(&mut self, name: &str, source: &mut Source<'s>) -> Result {
        if let Some(text) = self.macros.get(name).filter(|_| !self.is_in_preamble) {
            return self.expand(text);
        }
        match commands::command(name) {
            Some(Command::Text(text)) => {
                self.text(text);
                // TeX drops the space after a command's name, as in `Stra\ss e`.
                if name.len() <= 2 && name.starts_with(char::is_alphabetic) {
                    source.skip_spaces();
                }
            }
            Some(Command::Accent(accent)) => {
                let letter = argument(source)?.trim().trim_start_matches('\\');
                self.text(&format!("{letter}{accent}").nfc().collect::<String>());
            }
            Some(Command::Silent(count)) => skip_arguments(source, count)?,
            Some(Command::Omitted(count)) => skip_arguments(source, count).map(|()| self.prose.omission())?,
            Some(Command::Wraps(count, element, kind)) => {
                skip_arguments(source, count)?;
                source.skip_options();
                source.skip_spaces();
                if source.skip("{") {
                    self.open("", element)?;
                    kind.into_iter().for_each(|kind| self.prose.mark(kind));
                }
            }
            Some(Command::Declares(kind)) => self.declare(kind),
            Some(Command::Boundary) => self.prose.boundary(),
            // The arguments of an unknown command are likely to be text.
            None => {
                source.skip_options();
                if !source.0.starts_with('{') || source.0.starts_with("{}") {
                    self.prose.omission();
                }
            }
        }
        Ok(())
    }

    /// Marks the rest of a group. Outside one, a declaration sets the type of the whole document.
    fn declare(&mut self, kind: MarkKind) {
        if self.scopes.last().is_some_and(|scope| scope.name.is_empty()) {
            self.prose.mark(kind);
        }
    }

    fn expand(&mut self, text: &'s str) -> Result {
        if self.is_in_macro || text.len() > MACRO_BYTES {
            self.prose.omission();
            return Ok(());
        }
        self.is_in_macro = true;
        let outcome = self.insert(text, Element::Inline, None);
        self.is_in_macro = false;
        outcome
    }

    fn define(&mut self, source: &mut Source<'s>) -> Result {
        let name = argument(source)?.trim().trim_start_matches('\\');
        let parameters =
            source.take(source.0.bytes().take_while(|byte| *byte == b'#' || byte.is_ascii_digit()).count());
        let has_arguments = source.option().is_some() || !parameters.is_empty();
        let text = argument(source)?;
        if !has_arguments {
            self.macros.insert(name, text);
        }
        Ok(())
    }

    fn glossary_entry(&mut self, command: &str, source: &mut Source<'s>) -> Result {
        let (key, second) = (argument(source)?, argument(source)?);
        let (name, definition) = match command {
            "newacronym" => (second, argument(source)?),
            _ => (value(second, "name").unwrap_or(key), value(second, "description").unwrap_or_default()),
        };
        self.entries.insert(key, name);
        self.insert(name, Element::Block, Some(MarkKind::Term))?;
        self.insert(definition, Element::Block, Some(MarkKind::Definition))
    }

    /// An entry is written `sort key@shown!subentry|page format`.
    fn index(&mut self, entry: &'s str) -> Result {
        let levels = entry.split('|').next().unwrap_or_default().split('!');
        levels
            .filter_map(|level| level.rsplit('@').next())
            .try_for_each(|level| self.insert(level, Element::IndexEntry, None))
    }

    fn verbatim(&mut self, source: &mut Source) -> Result {
        source.skip_options();
        let delimiter = source.take_char();
        let code = until(source, if delimiter == "{" { "}" } else { delimiter })?;
        self.prose.open(Element::Inline);
        self.prose.mark(MarkKind::Code);
        self.prose.push(code);
        self.prose.close();
        Ok(())
    }

    fn begin(&mut self, name: &'s str, source: &mut Source) -> Result {
        if commands::is_left_out(name) {
            return until(source, &format!("\\end{{{name}}}")).map(|_| self.prose.boundary());
        }
        self.is_in_preamble &= name != "document";
        source.skip_options();
        skip_arguments(source, commands::layout_arguments(name))?;
        self.open(name, Element::Block)?;
        self.next_cell(true);
        Ok(())
    }

    fn end(&mut self, name: &str, source: &mut Source) {
        if let Some(at) = self.scopes.iter().rposition(|scope| scope.name == name) {
            self.prose.close_to(self.scopes[at].depth);
            self.scopes.truncate(at);
        }
        if name == "document" {
            source.0 = "";
        }
    }

    fn next_cell(&mut self, is_new_row: bool) {
        self.prose.boundary();
        let Some(table) = self.scopes.last().filter(|scope| commands::is_table(scope.name)) else { return };
        // Inside the table's own element lie a row and a cell.
        self.prose.close_to(table.depth + if is_new_row { 1 } else { 2 });
        if is_new_row {
            self.prose.open(Element::Row);
        }
        self.prose.open(Element::Cell);
    }

    fn item(&mut self, source: &mut Source<'s>) -> Result {
        self.prose.boundary();
        let label = source.option().unwrap_or_default();
        let Some(list) = self.scopes.last().filter(|scope| scope.name == "description") else {
            return self.insert(label, Element::Block, None);
        };
        self.prose.close_to(list.depth + 1);
        self.insert(label.trim_end_matches(':'), Element::Block, Some(MarkKind::Term))?;
        self.prose.open(Element::Block);
        self.prose.mark(MarkKind::Definition);
        Ok(())
    }
}
