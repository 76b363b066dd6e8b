//! Rebuilds the network behind `--domain-model`: `train-reviser DATA LABELS MODELS`.
//!
//! It learns from short pieces of labelled text, each beside a language model that has not seen the piece.
//! Run it after `train-rankers`, since it revises the probabilities of `MODELS/ranker-full.bin`.

use std::collections::{BTreeSet, HashMap};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;
use termhood::lm::{self, Trainer, Unit};
use termhood::read::{Document, ListKind, Options, files, parts, read_list};
use termhood::{Corpus, Model};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

/// The words in a piece, and how much pieces of that size count.
const PIECES: [(usize, f32); 4] = [(300, 0.5), (1000, 1.0), (4000, 0.5), (20_000, 0.25)];
/// At most this many pieces of each size are taken from each half of a domain.
const MOST_PIECES: usize = 8;

struct Domain {
    texts: Vec<String>,
    terms: Vec<String>,
    /// Unlabelled texts, the most closely related first.
    related: Vec<String>,
}

fn documents(source: PathBuf) -> Result<Vec<Document>> {
    let mut documents = Vec::new();
    for part in parts(&files(&[source])?, u64::MAX)? {
        _ = part.read(&Options::default(), &mut |document| {
            documents.push(document);
            ControlFlow::Continue(())
        })?;
    }
    Ok(documents)
}

fn words(text: &str) -> usize {
    text.split_whitespace().count()
}

/// Runs of whole paragraphs with at least `size` words, and whatever is left.
fn pieces(texts: &[String], size: usize) -> Vec<String> {
    let (mut pieces, mut length) = (Vec::<String>::new(), size);
    for paragraph in texts.iter().flat_map(|text| text.split("\n\n")).filter(|text| words(text) > 0) {
        if length >= size {
            pieces.push(String::new());
            length = 0;
        }
        pieces.last_mut().into_iter().for_each(|piece| piece.extend([paragraph, "\n\n"]));
        length += words(paragraph);
    }
    pieces
}

/// Words with their weights, in alphabetical order.
type Vector = Vec<(String, f32)>;

/// Unlabelled texts, to be searched by the cosine of their tf-idf vectors.
struct Library {
    documents: Vec<(Document, Vector)>,
    spread: HashMap<String, f32>,
}

fn counts(text: &str) -> Vector {
    let text = text.to_lowercase();
    let mut words: Vec<&str> =
        text.split(|c: char| !c.is_alphabetic()).filter(|word| word.len() > 3).collect();
    words.sort_unstable();
    words.chunk_by(|a, b| a == b).map(|same| (same[0].to_string(), same.len() as f32)).collect()
}

impl Library {
    fn new(documents: Vec<Document>) -> Self {
        let vectors: Vec<Vector> = documents.par_iter().map(|document| counts(&document.text)).collect();
        let mut spread = HashMap::<String, f32>::new();
        vectors.iter().flatten().for_each(|(word, _)| *spread.entry(word.clone()).or_default() += 1.0);
        spread.values_mut().for_each(|count| *count /= documents.len() as f32);
        let mut library = Self { documents: Vec::new(), spread };
        library.documents =
            documents.into_iter().zip(vectors.into_iter().map(|v| library.weighted(v))).collect();
        library
    }

    fn weighted(&self, mut vector: Vector) -> Vector {
        for (word, value) in &mut vector {
            *value = value.ln_1p() * -self.spread.get(word).unwrap_or(&1.0).ln();
        }
        let length = vector.iter().map(|(_, value)| value * value).sum::<f32>().sqrt().max(1e-6);
        vector.iter_mut().for_each(|(_, value)| *value /= length);
        vector
    }

    /// The `labelled` documents as a domain, with the others that are most like `texts`.
    fn domain(&self, mut texts: Vec<String>, labelled: impl Fn(&str) -> bool, terms: Vec<String>) -> Domain {
        let (own, others): (Vec<_>, Vec<_>) = self.documents.iter().partition(|(d, _)| labelled(&d.id));
        texts.extend(own.into_iter().map(|(document, _)| document.text.clone()));
        let query: HashMap<String, f32> = self.weighted(counts(&texts.join(" "))).into_iter().collect();
        let likeness = |vector: &Vector| {
            vector.iter().filter_map(|(word, value)| Some(value * query.get(word)?)).sum::<f32>()
        };
        let mut ranked: Vec<(f32, &Document)> = others.into_iter().map(|(d, v)| (likeness(v), d)).collect();
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        Domain { texts, terms, related: ranked.iter().take(200).map(|(_, d)| d.text.clone()).collect() }
    }
}

fn domains(data: &Path, labels: &Path) -> Result<Vec<Domain>> {
    let wikipedia = Library::new(documents(data.join("wikipedia"))?);
    let mut patents = documents(data.join("patents"))?;
    patents.retain(|document| document.id.ends_with("patent.md"));
    let patents = Library::new(patents);
    let papers = Library::new(documents(data.join("sofc-exp/texts"))?);
    let set = |name: &str| -> Result<(Vec<String>, Vec<String>)> {
        let folder = data.join("sets").join(name);
        let terms = read_list(&folder.join("terms.txt"), ListKind::Terms, &Options::default())?;
        let texts = documents(folder.join("docs"))?.into_iter().map(|document| document.text).collect();
        Ok((texts, terms.into_iter().map(|row| row.term).collect()))
    };
    let ((mut texts, terms), (syntheses, materials)) = (set("genia")?, set("materials")?);
    let related = texts.split_off(300);
    let mut domains = vec![Domain { texts, terms, related }, patents.domain(syntheses, |_| false, materials)];
    for file in files(&[labels.to_path_buf()])? {
        let list = std::fs::read_to_string(&file)?;
        let Some((source, ids)) = list.lines().next().and_then(|line| line.split_once(':')) else { continue };
        let terms = list.lines().filter(|line| !line.starts_with('#')).map(str::to_string).collect();
        let labelled =
            |id: &str| ids.split_whitespace().any(|own| id.split(['/', '\\']).any(|part| part == own));
        let library = match source {
            "# wikipedia" => &wikipedia,
            "# sofc-exp" => &papers,
            _ => &patents,
        };
        let domain = library.domain(Vec::new(), labelled, terms);
        if domain.texts.len() != ids.split_whitespace().count() {
            return Err(format!("{}: some of its texts are missing", file.display()).into());
        }
        domains.push(domain);
    }
    Ok(domains)
}

/// A model of `own` and of as many related texts as make up `size` words.
fn collection(own: &[String], related: &[String], size: usize) -> Result<Arc<lm::Model>> {
    let mut taken = 0;
    let texts = own.iter().chain(related).take_while(|text| {
        let more = taken < size;
        taken += words(text);
        more
    });
    let corpus = Corpus::builder().language("en").texts(texts)?;
    Ok(Arc::new(corpus.language_model(Trainer::new(3)?, Unit::Lemmas)?.into_model()))
}

fn main() -> Result<()> {
    let arguments: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let [data, labels, models] = &arguments[..] else {
        return Err("usage: train-reviser DATA LABELS MODELS".into());
    };
    let domains = domains(data, labels)?;
    let lessons = |number: usize| {
        let (domain, mut lessons) = (&domains[number], Vec::new());
        let stranger = collection(&[], &domains[(number + 5) % domains.len()].related, 100_000)?;
        let sections = pieces(&domain.texts, 2000);
        let halves = [0, 1].map(|half| sections.iter().skip(half).step_by(2).cloned().collect::<Vec<_>>());
        for (texts, rest) in [(&halves[0], &halves[1]), (&halves[1], &halves[0])] {
            // Patents repeat themselves, and a paragraph must not be judged by a model of itself.
            let own: BTreeSet<&str> = texts.iter().flat_map(|text| text.split("\n\n")).collect();
            let mut rest = pieces(rest, 1);
            rest.retain(|paragraph| !own.contains(paragraph.trim_end()));
            // The stranger teaches it to pass over a model of the wrong domain.
            let collections = [
                (collection(&rest, &domain.related, 40_000)?, 1.0),
                (collection(&rest, &domain.related, 300_000)?, 1.0),
                (stranger.clone(), 0.3),
            ];
            for (size, weight) in PIECES {
                let pieces = pieces(texts, size);
                let chosen = pieces.iter().step_by(pieces.len().div_ceil(MOST_PIECES));
                let share = weight / chosen.len() as f32;
                for piece in chosen {
                    let models = collections.iter().map(|(model, weight)| (model.clone(), share * weight));
                    let corpus = Corpus::builder().language("en").texts([piece])?;
                    lessons.push((corpus, &domain.terms[..], models.collect()));
                }
            }
        }
        Ok(lessons)
    };
    let lessons = (0..domains.len()).into_par_iter().map(lessons).collect::<Result<Vec<Vec<_>>>>()?;
    let lessons: Vec<_> = lessons.into_iter().flatten().collect();
    Ok(Model::open(models.join("ranker-full.bin"))?.save_reviser(&lessons, &models.join("reviser.bin"))?)
}
