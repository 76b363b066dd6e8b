//! The same documents give the same bytes, however the work is divided.

use termhood::export::Format;
use termhood::read::Document;
use termhood::{Classifier, Corpus, Extractor, Knn, Listing, Measure, Method, Metric};

use crate::run::root;

fn paragraphs() -> Vec<Document> {
    let files = termhood::read::files(&[root().join("examples/brewing")]).unwrap();
    let text: Vec<String> = files.iter().map(|file| std::fs::read_to_string(file).unwrap()).collect();
    text.join("\n")
        .split("\n\n")
        .zip(0..)
        .map(|(paragraph, number)| Document::new(format!("{number}"), paragraph))
        .collect()
}

fn results(corpus: &Corpus) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut write = |listing: Listing| {
        listing.term_base(corpus, Format::JsonLines).unwrap().write(Format::JsonLines, &mut bytes).unwrap()
    };
    for measure in [Measure::NcValue, Measure::DomainConsensus, Measure::LmRatio] {
        let ranking = Extractor::new().measure(measure).min_frequency(2).extract(corpus).unwrap();
        write(Listing::new(&ranking, ranking.all()));
    }
    let ranking = Extractor::new().extract(corpus).unwrap();
    write(Listing::new(&ranking, ranking.all()));
    let seeds = [
        ("pale malt", "a"),
        ("ale yeast", "a"),
        ("mash tun", "b"),
        ("end of fermentation", "c"),
        ("hot water in the", "c"),
    ];
    let city_block = Knn::default().metric(Metric::CityBlock).dimensions(32);
    for method in [Method::Combined, Method::Knn(Knn::default().ordered(true)), Method::Knn(city_block)] {
        let classification = Classifier::new().method(method).classify(corpus, &ranking, &seeds).unwrap();
        write(Listing::classified(&ranking, &classification.best()));
    }
    bytes
}

#[test]
fn threads_shard_size_memory_and_order_change_nothing() {
    let mut documents = paragraphs();
    let expected = results(&Corpus::builder().documents(documents.clone()).unwrap());
    let mut random = fastrand::Rng::with_seed(1);
    for (threads, memory) in [(1, 1 << 30), (4, 1)] {
        random.shuffle(&mut documents);
        let builder = Corpus::builder().shard_bytes(random.usize(300..2500)).memory(memory);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        assert!(
            pool.install(|| results(&builder.documents(documents.clone()).unwrap())) == expected,
            "{threads} threads"
        );
    }
}

#[test]
fn a_document_in_pieces_is_one_document() {
    let mut pieces =
        ["The kiln is hot.\n\n", "The kiln is old.\n\n", "A kiln."].map(|text| Document::new("long", text));
    pieces[1..].iter_mut().for_each(|piece| piece.continued = true);
    let corpus = Corpus::builder().shard_bytes(1).documents(pieces).unwrap();
    let ranking = Extractor::new().extract(&corpus).unwrap();
    let kiln = ranking.find("kiln").unwrap();
    assert_eq!((corpus.documents(), kiln.frequency(), kiln.documents()), (1, 3, 1));
    assert_eq!(
        corpus.concordance("kiln", 5, 9).unwrap().iter().map(|found| found.offset).collect::<Vec<_>>(),
        [4, 22, 38]
    );
}

#[test]
fn no_text_causes_a_panic_or_a_score_that_is_not_finite() {
    let pieces: Vec<&str> = "kiln| | |The|A|.|-|\n|\r|\u{ad}|(|)|SS|'s|’|é|\u{301}|İ|ﬁ|温|🔥|1|,|+|/|\u{200b}|\0|of|\t|l'|www.|\u{1}|ß".split('|').collect();
    let mut random = fastrand::Rng::with_seed(2);
    for language in ["en", "fr", "de", "it"] {
        let mut text =
            || (0..random.usize(..60)).map(|_| pieces[random.usize(..pieces.len())]).collect::<String>();
        let (texts, list): (Vec<String>, Vec<String>) =
            (0..150).map(|_| (text(), text().chars().take(6).collect())).unzip();
        let corpus = Corpus::builder().language(language).texts(texts).unwrap();
        for extractor in [Extractor::new(), Extractor::new().terms(&list)] {
            let ranking = extractor.extract(&corpus).unwrap();
            assert!(ranking.len() > 10 && ranking.all().all(|term| term.score().is_finite()));
            let seeds: Vec<_> =
                list.iter().take(20).map(|seed| (seed.as_str(), "a")).chain([("kiln", "b")]).collect();
            let classification = Classifier::new().classify(&corpus, &ranking, &seeds).unwrap();
            let rows = classification.best();
            assert!(rows.iter().all(|row| row.score.is_finite()));
            Listing::classified(&ranking, &rows).term_base(&corpus, Format::Tbx2).unwrap();
        }
    }
}
