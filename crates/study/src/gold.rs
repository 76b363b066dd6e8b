//! Terms with their categories: a user's list, or the annotation of the GENIA corpus.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::{BufReader, Read};
use std::path::Path;

use quick_xml::events::Event;
use termhood_engine::{Error, Result};
use termhood_read::Document;

/// GENIA's XML has 9 MB, and nests 7 terms deep at most.
const LARGEST_XML: u64 = 256 << 20;
const DEEPEST_TERM: usize = 32;

/// The right answers for a [`ClassificationStudy`](super::ClassificationStudy).
pub struct Gold {
    /// By their lower case.
    pub(super) entries: BTreeMap<String, Entry>,
}

#[derive(Default)]
pub(super) struct Entry {
    /// In lower case.
    pub categories: BTreeSet<String>,
    /// How often the corpus marks it with each `sem` attribute. Empty for a term of a list.
    pub mentions: BTreeMap<String, u64>,
}

fn tidy(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
}

/// The categories in a `sem` attribute such as `(AND G#protein_molecule G#cell_type)`. The kinds of
/// protein, DNA and RNA count as one each.
pub(super) fn categories(sem: &str) -> impl Iterator<Item = String> {
    sem.split([' ', '(', ')']).filter_map(|word| word.strip_prefix("G#")).map(|name| {
        ["protein", "DNA", "RNA"]
            .into_iter()
            .find(|&kind| name.starts_with(kind))
            .unwrap_or(name)
            .to_lowercase()
    })
}

impl Gold {
    /// From terms and their categories. A term may be given with several.
    pub fn new(terms: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<str>)>) -> Self {
        let mut entries = BTreeMap::<String, Entry>::new();
        for (term, category) in terms {
            let category = Some(tidy(category.as_ref())).filter(|category| !category.is_empty());
            entries.entry(tidy(term.as_ref())).or_default().categories.extend(category);
        }
        Self { entries }
    }

    /// Reads the abstracts and terms of GENIA's term corpus, from its release archive or the XML file in it.
    pub fn genia(path: impl AsRef<Path>) -> Result<(Vec<Document>, Gold)> {
        let path = path.as_ref();
        let file = File::open(path).map_err(Error::file(path))?;
        let is_xml = |path: &Path| path.extension().is_some_and(|end| end.eq_ignore_ascii_case("xml"));
        let read = || {
            if is_xml(path) {
                return parse(file);
            }
            let mut archive = tar::Archive::new(flate2::read::GzDecoder::new(file).take(LARGEST_XML));
            for member in archive.entries()? {
                let member = member?;
                if is_xml(&member.path()?) {
                    return parse(member);
                }
            }
            Err("it holds no XML file".into())
        };
        read().map_err(|cause| {
            Error::Examples(format!(
                "{}: this is not the GENIA term corpus ({cause}); give GENIAcorpus3.02.tgz, or name the terms of \
                 other documents with --gold",
                path.display()
            ))
        })
    }
}

fn parse(xml: impl Read) -> std::result::Result<(Vec<Document>, Gold), Box<dyn std::error::Error>> {
    let mut reader = quick_xml::Reader::from_reader(BufReader::new(xml.take(LARGEST_XML)));
    let (mut documents, mut entries) = (Vec::new(), BTreeMap::<String, Entry>::new());
    let (mut buffer, mut text, mut in_sentence, mut whole) = (Vec::new(), String::new(), false, false);
    // Where each open `cons` element starts in the text, and its `sem`.
    let mut open: Vec<(usize, Option<String>)> = Vec::new();
    loop {
        buffer.clear();
        match reader.read_event_into(&mut buffer)? {
            Event::Start(tag) => match tag.name().into_inner() {
                "sentence" => in_sentence = true,
                "cons" if open.len() == DEEPEST_TERM => return Err("its terms nest too deeply".into()),
                "cons" => {
                    open.push((text.len(), tag.try_get_attribute("sem")?.map(|sem| sem.value.to_string())))
                }
                _ => {}
            },
            Event::Text(part) if in_sentence => text += &part.into_inner(),
            Event::GeneralRef(name) if in_sentence => {
                text += &quick_xml::escape::unescape(&format!("&{};", &*name))?
            }
            Event::End(tag) => match tag.name().into_inner() {
                "cons" => {
                    if let Some((start, Some(sem))) = open.pop() {
                        let entry = entries.entry(tidy(&text[start..])).or_default();
                        entry.categories.extend(categories(&sem));
                        *entry.mentions.entry(sem).or_default() += 1;
                    }
                }
                // No window crosses a blank line.
                "sentence" => (in_sentence, text) = (false, text + "\n\n"),
                "article" if open.is_empty() => documents
                    .push(Document::new(format!("{:04}", documents.len()), std::mem::take(&mut text))),
                "set" => whole = true,
                _ => {}
            },
            Event::Eof if entries.is_empty() => return Err("it marks no terms".into()),
            Event::Eof if !whole => return Err("it is cut short".into()),
            Event::Eof => return Ok((documents, Gold { entries })),
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const XML: &str = r#"<set><article><bibliomisc>1</bibliomisc><title><sentence><cons sem="G#DNA_N/A"><cons
        sem="G#protein_molecule">Abc-1</cons> gene</cons> &lt; <cons sem="(AND G#cell_type G#protein_complex)"
        ><cons lex="a*">A</cons> and B</cons>.</sentence></title><sentence><cons sem="G#protein_molecule"
        >ABC-1</cons></sentence></article></set>"#;

    #[test]
    fn nested_and_coordinated_mentions_become_entries() {
        let (documents, gold) = parse(XML.as_bytes()).unwrap();
        assert_eq!(documents[0].text, "Abc-1 gene < A and B.\n\nABC-1\n\n");
        assert_eq!(gold.entries.keys().collect::<Vec<_>>(), ["a and b", "abc-1", "abc-1 gene"]);
        assert_eq!(gold.entries["abc-1"].mentions["G#protein_molecule"], 2);
        assert_eq!(gold.entries["a and b"].categories.iter().collect::<Vec<_>>(), ["cell_type", "protein"]);
    }

    #[test]
    fn a_file_cut_anywhere_is_refused() {
        assert!((0..XML.len()).all(|end| parse(&XML.as_bytes()[..end]).is_err()));
    }
}
