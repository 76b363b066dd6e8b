//! The glossary as a client gets it: a row for each concept, and a column for each language.
//!
//! The rows are written by importance. `glossary.js` sorts them by the language's own alphabet, and searches.

use std::collections::BTreeSet;
use std::io::{self, Write};

use crate::error::Error;
use crate::identifiers::xml_ids;
use crate::model::concept::{Concept, Passage, Standing};
use crate::model::term::{Gender, Origin, PartOfSpeech, Term};
use crate::writers::delivery::{Delivery, Language};
use crate::writers::html::page::{self, Text};
use crate::writers::html::wording::Wording;

pub(crate) fn write(delivery: &Delivery, out: &mut dyn Write) -> Result<(), Error> {
    let languages = delivery.languages()?;
    let mut narrower = vec![Vec::new(); delivery.concepts.len()];
    for (position, concept) in delivery.concepts.iter().enumerate() {
        delivery.broader(concept).for_each(|above| narrower[above].push(position));
    }
    let glossary = Glossary {
        delivery,
        wording: Wording::of(&languages[0].tag),
        ids: xml_ids(&delivery.concepts),
        is_reviewed: delivery.concepts.iter().any(|concept| concept.standing == Standing::Accepted),
        languages,
        narrower,
    };
    Ok(glossary.write(out)?)
}

struct Glossary<'a> {
    delivery: &'a Delivery<'a>,
    languages: Vec<Language<'a>>,
    wording: &'static Wording,
    ids: Vec<String>,
    narrower: Vec<Vec<usize>>,
    /// Proposals are marked only beside what a person has accepted. In a draft everything is one.
    is_reviewed: bool,
}

impl Glossary<'_> {
    fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let (wording, given) = (self.wording, self.delivery.base.title.as_str());
        let title = if given.is_empty() { wording.glossary } else { given };
        page::open(out, &self.languages[0].tag, title)?;
        writeln!(out, "<header>")?;
        if !given.is_empty() {
            writeln!(out, "<p class=\"kicker\">{}</p>", wording.glossary)?;
        }
        writeln!(out, "<h1>{}</h1>", Text(title))?;
        let count = self.delivery.concepts.len();
        writeln!(
            out,
            "<p>{}: <span id=\"count\" role=\"status\">{count}</span></p>\n</header>",
            wording.entries
        )?;
        self.tools(out)?;
        writeln!(out, "<main>\n<table style=\"--languages: {}\">", self.languages.len())?;
        self.headings(out)?;
        writeln!(out, "<tbody>")?;
        (0..count).try_for_each(|position| self.row(out, position))?;
        writeln!(out, "</tbody>\n</table>\n<p id=\"nothing\" hidden>{}</p>\n</main>", wording.nothing_found)?;
        writeln!(out, "<script type=\"module\">\n{}</script>\n</body>\n</html>", include_str!("glossary.js"))
    }

    /// Hidden until the script runs, since a mail program's preview runs none.
    fn tools(&self, out: &mut dyn Write) -> io::Result<()> {
        let Wording { search, by_importance, all_categories, .. } = self.wording;
        writeln!(out, "<div id=\"tools\" hidden>")?;
        writeln!(
            out,
            "<input id=\"search\" type=\"search\" placeholder=\"{search}\" aria-label=\"{search}\">"
        )?;
        let categories: BTreeSet<_> =
            self.delivery.concepts.iter().flat_map(|concept| &concept.categories).collect();
        let hidden = if categories.is_empty() { " hidden" } else { "" };
        write!(out, "<select id=\"category\" aria-label=\"{all_categories}\"{hidden}>")?;
        write!(out, "<option value=\"\">{all_categories}</option>")?;
        categories
            .iter()
            .try_for_each(|name| write!(out, "<option value=\"{0}\">{0}</option>", Text(name)))?;
        writeln!(out, "</select>\n<label><input id=\"ranked\" type=\"checkbox\"> {by_importance}</label>")?;
        writeln!(out, "<nav id=\"letters\"></nav>\n</div>")
    }

    fn headings(&self, out: &mut dyn Write) -> io::Result<()> {
        write!(out, "<thead><tr>")?;
        for language in &self.languages {
            write!(out, "<th scope=\"col\" data-language=\"{0}\">{0}</th>", Text(&language.tag))?;
        }
        writeln!(out, "<th scope=\"col\">{}</th></tr></thead>", self.wording.definition)
    }

    fn row(&self, out: &mut dyn Write, position: usize) -> io::Result<()> {
        let concept = self.delivery.concepts[position];
        // Forms that are not shown can still be searched for.
        let forms: Vec<_> = concept.terms.iter().map(|term| term.text.as_str()).collect();
        let (id, label) = (&self.ids[position], Text(self.delivery.label(concept)));
        write!(out, "<tr id=\"{id}\" data-term=\"{label}\" data-forms=\"{}\">", Text(&forms.join(" ")))?;
        write!(out, "<th scope=\"row\">")?;
        self.terms(out, concept, &self.languages[0])?;
        concept
            .categories
            .iter()
            .try_for_each(|name| write!(out, "<span class=\"tag category\">{}</span>", Text(name)))?;
        if concept.do_not_translate {
            write!(out, "<span class=\"tag warning\">{}</span>", self.wording.do_not_translate)?;
        }
        write!(out, "</th>")?;
        for language in &self.languages[1..] {
            write!(out, "<td lang=\"{}\">", Text(&language.tag))?;
            self.terms(out, concept, language)?;
            write!(out, "</td>")?;
        }
        write!(out, "<td>")?;
        self.meaning(out, concept)?;
        self.links(out, self.wording.broader, self.delivery.broader(concept))?;
        self.links(out, self.wording.narrower, self.narrower[position].iter().copied())?;
        writeln!(out, "</td></tr>")
    }

    fn terms(&self, out: &mut dyn Write, concept: &Concept, language: &Language) -> io::Result<()> {
        let terms = concept.listed_terms(language.name);
        let (allowed, deprecated): (Vec<&Term>, Vec<&Term>) =
            terms.iter().partition(|term| term.is_allowed());
        if let Some((headword, others)) = allowed.split_first() {
            write!(out, "<p><dfn dir=\"auto\">{}</dfn>", Text(&headword.text))?;
            if let Some(grammar) = grammar(headword) {
                write!(out, " <i class=\"grammar\">{grammar}</i>")?;
            }
            let is_accepted =
                language.name == self.languages[0].name && concept.standing == Standing::Accepted;
            if self.is_reviewed && !is_accepted && headword.origin == Origin::Proposed {
                write!(out, " <span class=\"tag proposed\">{}</span>", self.wording.proposed)?;
            }
            write!(out, "</p>")?;
            let others = others.iter().filter(|term| term.text != headword.text);
            line(out, self.wording.also, others.map(|term| format!("<bdi>{}</bdi>", Text(&term.text))))?;
        }
        line(out, self.wording.avoid, deprecated.iter().map(|term| format!("<s>{}</s>", Text(&term.text))))?;
        for term in terms {
            for note in &term.notes {
                write!(out, "<p class=\"aside\">{}: {}</p>", Text(&term.text), Text(note))?;
            }
        }
        Ok(())
    }

    fn meaning(&self, out: &mut dyn Write, concept: &Concept) -> io::Result<()> {
        for language in &self.languages {
            if let Some(definition) = concept.definition(language.name) {
                passage(out, "definition", definition, language)?;
            }
        }
        for language in &self.languages {
            let is_new =
                |example: &&Passage| concept.definitions.iter().all(|shown| shown.text != example.text);
            if let Some(example) = concept.example(language.name).filter(is_new) {
                passage(out, "example", example, language)?;
            }
        }
        concept
            .notes
            .iter()
            .try_for_each(|note| write!(out, "<p class=\"note\" dir=\"auto\">{}</p>", Text(note)))
    }

    fn links(
        &self,
        out: &mut dyn Write,
        label: &str,
        positions: impl Iterator<Item = usize>,
    ) -> io::Result<()> {
        let link = |position: usize| {
            let term = self.delivery.label(self.delivery.concepts[position]);
            format!("<a href=\"#{}\">{}</a>", self.ids[position], Text(term))
        };
        line(out, label, positions.map(link))
    }
}

/// The label that a dictionary prints after a headword. A noun needs none but its gender.
fn grammar(term: &Term) -> Option<&'static str> {
    match (term.gender, term.part_of_speech) {
        (Some(Gender::Masculine), _) => Some("m."),
        (Some(Gender::Feminine), _) => Some("f."),
        (Some(Gender::Neuter), _) => Some("n."),
        (Some(Gender::Common), _) => Some("c."),
        (None, Some(PartOfSpeech::Verb)) => Some("v."),
        (None, Some(PartOfSpeech::Adjective)) => Some("adj."),
        (None, Some(PartOfSpeech::Adverb)) => Some("adv."),
        (None, _) => None,
    }
}

/// A label and a list of marked-up items, or nothing if there are none.
fn line(out: &mut dyn Write, label: &str, items: impl Iterator<Item = String>) -> io::Result<()> {
    let items: Vec<_> = items.collect();
    if items.is_empty() {
        return Ok(());
    }
    write!(out, "<p class=\"aside\"><b>{label}</b> {}</p>", items.join(", "))
}

fn passage(out: &mut dyn Write, class: &str, passage: &Passage, language: &Language) -> io::Result<()> {
    write!(
        out,
        "<p class=\"{class}\" lang=\"{}\" dir=\"auto\">{}",
        Text(&language.tag),
        Text(&passage.text)
    )?;
    if !passage.source.is_empty() {
        write!(out, " <cite>{}</cite>", Text(without_folders(&passage.source)))?;
    }
    write!(out, "</p>")
}

/// A client has no use for the folders of the terminologist's computer. An address or a citation stays whole.
fn without_folders(source: &str) -> &str {
    let last = source.rsplit(['/', '\\']).next().unwrap_or(source);
    let name = last.split(", ").next().unwrap_or(last);
    let has_extension = name.rsplit_once('.').is_some_and(|(_, end)| end.starts_with(char::is_alphabetic));
    if has_extension && !source.contains("://") { last } else { source }
}

#[cfg(test)]
mod tests {
    use super::without_folders;

    #[test]
    fn only_a_file_loses_its_folders() {
        assert_eq!(without_folders("/home/me/manual/mix.pdf, p. 3"), "mix.pdf, p. 3");
        for whole in ["ISO/IEC 2382.1", "https://example.org/mix.html"] {
            assert_eq!(without_folders(whole), whole);
        }
    }
}
