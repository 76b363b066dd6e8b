//! The columns of a term base's table. To add one, add it here.

use std::borrow::Cow;
use std::collections::HashMap;

use crate::format::Format;
use crate::model::concept::{Concept, Passage, Standing};
use crate::model::id::ConceptId;
use crate::model::term::{Origin, Role, Term};
use crate::model::terminology::{Layout, Terminology};
use crate::remarks::confirmed_parts;
use crate::rows::{Column, ColumnType, LIST_SEPARATOR, Rows, Value};

/// Further columns that come last, so that no other moves for the scripts that count columns.
pub(crate) const TRAILING: [&str; 5] = ["headword", "kind", "preferred", "id", "revision"];

pub(crate) fn view(base: &Terminology, format: Format) -> Rows<'_> {
    let mut table = Builder { base, language: &base.language, columns: Vec::new() };
    match base.layout {
        Layout::Glossary if format == Format::Terminal => table.summary(),
        Layout::Glossary => table.glossary(format),
        Layout::Ranked { categories, quotes } => table.ranked(categories, quotes, format),
    }
    let is_styled = base.layout == Layout::Glossary;
    Rows { title: "Terms", columns: table.columns, len: base.concepts.len(), is_styled }
}

struct Builder<'a> {
    base: &'a Terminology,
    language: &'a str,
    columns: Vec<Column<'a>>,
}

/// A language of equivalents, and what its columns' names end in.
struct Target<'a> {
    language: &'a str,
    suffix: String,
}

impl Target<'_> {
    fn name(&self, column: &str) -> String {
        format!("{column}{}", self.suffix)
    }
}

/// The layouts.
impl<'a> Builder<'a> {
    fn glossary(&mut self, format: Format) {
        let language = self.language;
        self.term_and_figures();
        self.terms("variants", language, |term| term.is_allowed() && term.role != Role::Plain);
        self.text("kind", |concept| Some(concept.kind.name()));
        self.prose("definition", move |concept| concept.definition(language));
        self.prose("example", move |concept| concept.example(language));
        self.text("source", move |concept| {
            Some(&concept.definition(language).or(concept.example(language))?.source)
        });
        self.broader();
        self.equivalents();
        self.if_used(Self::category);
        self.extras(|name| !TRAILING.contains(&name));
        self.if_used(|table| {
            table.terms("synonyms", language, |term| term.is_allowed() && term.role == Role::Plain);
            table.text("part_of_speech", move |concept| Some(concept.lead(language)?.part_of_speech?.name()));
            table.text("gender", move |concept| Some(concept.lead(language)?.gender?.name()));
            table.text("example_source", move |concept| {
                concept.definition(language).and(Some(&concept.example(language)?.source))
            });
            table.details();
        });
        if format == Format::Xlsx {
            self.unless_given("preferred", move |concept| Some(&concept.headword(language)?.text));
            self.decision();
        } else {
            self.if_used(Self::decision);
        }
        self.unless_given("id", |concept| Some(concept.id.as_str()));
        self.extras(|name| TRAILING.contains(&name));
    }

    /// As much of a glossary as fits a screen.
    fn summary(&mut self) {
        let language = self.language;
        self.term_and_figures();
        self.columns.retain(|column| column.name != "documents");
        for target in self.targets() {
            self.equivalent(&target);
        }
        self.if_used(|table| {
            table.text("kind", |concept| Some(concept.kind.name()).filter(|&kind| kind != "term"));
            table.category();
            table.broader();
            table.prose("definition", move |concept| concept.definition(language));
        });
    }

    fn ranked(&mut self, categories: bool, quotes: bool, format: Format) {
        let language = self.language;
        self.term_and_figures();
        self.terms("variants", language, Term::is_allowed);
        if categories {
            self.category();
        }
        self.extras(|name| !TRAILING.contains(&name));
        if quotes {
            self.text("example", move |concept| Some(&concept.example(language)?.text));
            self.text("source", move |concept| Some(&concept.example(language)?.source));
            self.text("definition", move |concept| Some(&concept.definition(language)?.text));
        }
        if format == Format::Xlsx {
            self.decision();
        }
        self.if_used(Self::broader);
        self.equivalents();
        self.if_used(Self::details);
        self.extras(|name| TRAILING.contains(&name));
    }
}

/// Groups of columns.
impl<'a> Builder<'a> {
    fn term_and_figures(&mut self) {
        let language = self.language;
        let count = |count: u64| Value::Integer(count as i64);
        self.text("term", move |concept| Some(&concept.lead(language)?.text));
        self.add("score", ColumnType::Number, |concept| Some(Value::Number(concept.figures?.score)));
        self.add("frequency", ColumnType::Integer, move |concept| Some(count(concept.figures?.frequency)));
        self.add("documents", ColumnType::Integer, move |concept| Some(count(concept.figures?.documents)));
    }

    fn category(&mut self) {
        self.add("category", ColumnType::Text, |concept| {
            let names = concept.categories.join(LIST_SEPARATOR);
            (!names.is_empty()).then(|| Value::Text(names.into()))
        });
    }

    fn broader(&mut self) {
        let concepts = &self.base.concepts;
        let mut labels = HashMap::<&ConceptId, &str>::new();
        if concepts.iter().any(|concept| !concept.broader.is_empty()) {
            let label =
                |concept: &'a Concept| Some((&concept.id, concept.lead(self.language)?.text.as_str()));
            labels.extend(concepts.iter().filter_map(label));
        }
        self.add("broader", ColumnType::List, move |concept| {
            let others = concept.broader.iter().filter(|&id| *id != concept.id);
            Some(Value::of_texts(others.filter_map(|id| labels.get(id).copied())))
        });
    }

    fn targets(&self) -> Vec<Target<'a>> {
        let target = |(n, language)| Target {
            language,
            suffix: if n == 0 { String::new() } else { format!("_{language}") },
        };
        self.base.languages().into_iter().skip(1).enumerate().map(target).collect()
    }

    fn equivalent(&mut self, target: &Target<'a>) {
        let language = target.language;
        self.text(target.name("equivalent"), move |concept| Some(&concept.headword(language)?.text));
    }

    fn equivalents(&mut self) {
        for target in self.targets() {
            let language = target.language;
            self.equivalent(&target);
            self.add(target.name("equivalent_confidence"), ColumnType::Number, move |concept| {
                Some(Value::Number(concept.headword(language)?.confidence?))
            });
            self.add(target.name("other_equivalents"), ColumnType::List, move |concept| {
                let others =
                    concept.listed_terms(language).into_iter().filter(|term| term.is_allowed()).skip(1);
                Some(Value::of_texts(others.map(with_count)))
            });
        }
    }

    /// What only some term bases have.
    fn details(&mut self) {
        let source = self.language;
        let targets = self.targets();
        self.deprecated("deprecated".to_owned(), source);
        for target in &targets {
            let language = target.language;
            self.deprecated(target.name("deprecated_equivalents"), language);
            self.text(target.name("equivalent_gender"), move |concept| {
                Some(concept.headword(language)?.gender?.name())
            });
            self.prose(target.name("equivalent_definition"), move |concept| concept.definition(language));
            self.prose(target.name("equivalent_example"), move |concept| concept.example(language));
        }
        // The first language's columns do not name it, and a reader of the table must know it.
        let first = targets.first().map(|target| target.language);
        self.text("equivalent_language", move |_| first);
        self.text("do_not_translate", |concept| concept.do_not_translate.then_some("yes"));
        self.add("notes", ColumnType::List, |concept| {
            let on_terms = concept.terms.iter().flat_map(|term| {
                term.notes.iter().map(move |note| Cow::from(format!("{}: {note}", term.text)))
            });
            Some(Value::of_texts(concept.notes.iter().map(Cow::from).chain(on_terms)))
        });
        // Scripts expect a ranked list in one language to end with its definitions.
        if targets.is_empty() && self.base.layout != Layout::Glossary {
            return;
        }
        self.add("confirmed", ColumnType::List, move |concept| {
            let is_confirmed = |target: &&Target| {
                concept.headword(target.language).is_some_and(|term| term.origin == Origin::Confirmed)
            };
            let equivalents =
                targets.iter().filter(is_confirmed).map(|target| Cow::from(target.name("equivalent")));
            Some(Value::of_texts(confirmed_parts(concept).into_iter().map(Cow::from).chain(equivalents)))
        });
    }

    fn deprecated(&mut self, name: String, language: &'a str) {
        self.add(name, ColumnType::List, move |concept| {
            let deprecated = concept.terms_in(language).filter(|term| !term.is_allowed());
            Some(Value::of_texts(deprecated.map(|term| &term.text)))
        });
    }

    fn decision(&mut self) {
        self.unless_given("decision", |concept| match concept.standing {
            Standing::Proposed => None,
            Standing::Accepted => Some("accept"),
            Standing::Rejected => Some("reject"),
        });
        for column in self.columns.iter_mut().filter(|column| column.name == "decision") {
            column.choices = &["accept", "reject"];
        }
    }

    fn extras(&mut self, is_wanted: impl Fn(&str) -> bool) {
        let concepts = &self.base.concepts;
        for (n, name) in self.base.extra_columns.iter().enumerate().filter(|(_, name)| is_wanted(name)) {
            self.columns.push(Column::of_cells(name, concepts.len(), move |row| concepts[row].extra.get(n)));
        }
    }
}

/// Single columns.
impl<'a> Builder<'a> {
    fn add(
        &mut self,
        name: impl Into<Cow<'a, str>>,
        kind: ColumnType,
        value: impl Fn(&'a Concept) -> Option<Value<'a>> + 'a,
    ) -> &mut Column<'a> {
        let concepts = &self.base.concepts;
        self.columns
            .push_mut(Column::new(name, kind, move |row| value(&concepts[row]).unwrap_or(Value::Empty)))
    }

    fn text(
        &mut self,
        name: impl Into<Cow<'a, str>>,
        text: impl Fn(&'a Concept) -> Option<&'a str> + 'a,
    ) -> &mut Column<'a> {
        self.add(name, ColumnType::Text, move |concept| Some(Value::of_text(text(concept))))
    }

    fn prose(
        &mut self,
        name: impl Into<Cow<'a, str>>,
        passage: impl Fn(&'a Concept) -> Option<&'a Passage> + 'a,
    ) {
        self.text(name, move |concept| Some(&passage(concept)?.text)).is_prose = true;
    }

    /// Some of the terms that the `term` column does not show.
    fn terms(&mut self, name: &'a str, language: &'a str, is_wanted: fn(&Term) -> bool) {
        self.add(name, ColumnType::List, move |concept| {
            let lead = concept.lead(language);
            let is_other = |&term: &&Term| !lead.is_some_and(|lead| std::ptr::eq(lead, term));
            let terms = concept.terms_in(language).filter(is_other).filter(|term| is_wanted(term));
            Some(Value::of_texts(terms.map(|term| &term.text)))
        });
    }

    /// A column that the caller may have filled in instead, as one of the further ones.
    fn unless_given(&mut self, name: &'a str, text: impl Fn(&'a Concept) -> Option<&'a str> + 'a) {
        if !self.base.extra_columns.iter().any(|given| given == name) {
            self.text(name, text);
        }
    }

    /// Keeps those of the columns that `add` makes in which some concept has a value.
    fn if_used(&mut self, add: impl FnOnce(&mut Self)) {
        let before = self.columns.len();
        add(self);
        let (added, base) = (self.columns.split_off(before), self.base);
        let is_used = |column: &Column| {
            !base.extra_columns.iter().any(|given| *given == column.name)
                && (0..base.concepts.len()).any(|row| !column.get(row).is_blank())
        };
        self.columns.extend(added.into_iter().filter(is_used));
    }
}

fn with_count(term: &Term) -> Cow<'_, str> {
    match term.count {
        Some(count) => format!("{} ({count})", term.text).into(),
        None => term.text.as_str().into(),
    }
}
