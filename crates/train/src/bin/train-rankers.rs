//! Rebuilds the built-in rankers: `train-rankers DATA LABELS OUT`. See `models/README.md`.

use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};

use termhood::read::{Document, ListKind, Options, files, parts, read_list};
use termhood::{Corpus, Model};

type Lessons = Vec<(Corpus, Vec<String>, f32)>;
type Samples = Vec<(Corpus, Vec<(String, bool)>, f32)>;

/// A sample's share of the training, against 1 for a domain whose terms are all listed.
const SAMPLE_SHARE: f32 = 1.0;

fn documents(source: PathBuf) -> Result<Vec<Document>, Box<dyn Error>> {
    let mut documents = Vec::new();
    for part in parts(&files(&[source])?, u64::MAX)? {
        _ = part.read(&Options::default(), &mut |document| {
            documents.push(document);
            std::ops::ControlFlow::Continue(())
        })?;
    }
    Ok(documents)
}

fn gold_sets(data: &Path) -> Result<Lessons, Box<dyn Error>> {
    let mut lessons = Lessons::new();
    // GENIA is also cut to smaller sizes, so that the ranker does not take size for domain.
    for (set, range, share) in [
        ("genia", 0..60, 1.2),
        ("genia", 60..300, 2.1),
        ("genia", 300..2000, 2.7),
        ("materials", 0..230, 1.5),
    ] {
        let folder = data.join("sets").join(set);
        let terms = read_list(&folder.join("terms.txt"), ListKind::Terms, &Options::default())?;
        let corpus =
            Corpus::builder().language("en").documents(documents(folder.join("docs"))?.drain(range))?;
        lessons.push((corpus, terms.into_iter().map(|row| row.term).collect(), share));
    }
    Ok(lessons)
}

fn labelled_sets(data: &Path, labels: &Path) -> Result<Lessons, Box<dyn Error>> {
    let mut articles = std::collections::HashMap::new();
    for file in files(&[data.join("wikipedia")])? {
        for article in fs::read_to_string(file)?.split("<doc id=\"").skip(1) {
            let (id, rest) = article.split_once('"').ok_or("an article has no id")?;
            let text = rest.split_once('\n').map_or("", |(_, text)| text);
            // WikiExtractor leaves some tags, and `formula_1` where a formula was.
            let untagged: String = text
                .split('<')
                .enumerate()
                .map(|(n, part)| part.split_once('>').filter(|_| n > 0).map_or(part, |(_, t)| t))
                .collect();
            articles.insert(id.to_string(), untagged.replace("formula_", "").replace('\n', "\n\n"));
        }
    }
    let mut lessons = Lessons::new();
    for file in files(&[labels.to_path_buf()])?
        .into_iter()
        .filter(|file| file.extension().is_some_and(|e| e == "txt"))
    {
        let list = fs::read_to_string(file)?;
        let (source, ids) =
            list.lines().next().and_then(|line| line.split_once(':')).ok_or("a list names no texts")?;
        let mut texts = Vec::new();
        for id in ids.split_whitespace() {
            match source {
                "# wikipedia" => {
                    texts.push(Document::new(id, articles.get(id).ok_or("an article is missing")?))
                }
                "# sofc-exp" => texts.extend(documents(data.join("sofc-exp/texts").join(id))?),
                _ => texts.extend(documents(data.join("patents").join(id).join("patent.md"))?),
            }
        }
        let terms: Vec<String> =
            list.lines().filter(|line| !line.starts_with('#')).map(str::to_string).collect();
        // Short pieces too, since in a short text the same counts mean something else.
        let whole = &texts[0].text;
        for (start, length) in [(0, 2_000), (2_000, 8_000)] {
            let piece = &whole[whole.floor_char_boundary(start)..whole.floor_char_boundary(start + length)];
            if piece.len() * 2 > length {
                lessons.push((
                    Corpus::builder().language("en").texts([piece])?,
                    terms.clone(),
                    length as f32 / 50_000.0,
                ));
            }
        }
        lessons.push((Corpus::builder().language("en").documents(texts)?, terms, 1.0));
    }
    Ok(lessons)
}

/// The samples of `models/samples`, whose texts `models/texts.py` has written out.
fn samples(data: &Path, folder: PathBuf) -> Result<Samples, Box<dyn Error>> {
    let mut samples = Samples::new();
    for file in files(&[folder])?.into_iter().filter(|file| file.extension().is_some_and(|e| e == "txt")) {
        let list = fs::read_to_string(&file)?;
        let language =
            list.lines().find_map(|line| line.strip_prefix("# language: ")).ok_or("no language")?;
        let (terms, others) = list.split_once("# others\n").ok_or("a sample has no other phrases")?;
        let labels = [(terms, true), (others, false)].into_iter().flat_map(|(lines, is_term)| {
            lines.lines().filter(|line| !line.starts_with('#')).map(move |line| (line.to_string(), is_term))
        });
        let texts = documents(data.join("samples").join(file.file_stem().ok_or("no name")?))?;
        samples.push((
            Corpus::builder().language(language).documents(texts)?,
            labels.collect(),
            SAMPLE_SHARE,
        ));
    }
    Ok(samples)
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let [data, labels, out] = &arguments[..] else {
        return Err("usage: train-rankers DATA LABELS OUT".into());
    };
    let mut lessons = gold_sets(data)?;
    lessons.extend(labelled_sets(data, labels)?);
    let [plain, full] =
        Model::built_in_with_samples(&lessons, &samples(data, labels.with_file_name("samples"))?)?;
    plain.save(out.join("ranker-plain.bin"))?;
    Ok(full.save(out.join("ranker-full.bin"))?)
}
