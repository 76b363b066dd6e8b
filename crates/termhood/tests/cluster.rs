//! A cluster gives the bytes that threads give, however its steps are ordered or repeated.

use std::fs;
use std::path::Path;
use std::sync::{Arc, Mutex};

use termhood::cluster::{Cluster, run_step};
use termhood::export::Format;
use termhood::{Classifier, Corpus, CorpusBuilder, Error, Extractor, Knn, Listing, Method, Result};

const PARTS: [&str; 4] = ["steam turbine", "rotor blade", "gear box", "drive shaft"];
const METALS: [&str; 4] = ["carbon steel", "cast iron", "nickel alloy", "titanium alloy"];

/// Runs the steps backwards and one of them twice, as after the loss of a worker.
#[derive(Default)]
struct Unruly {
    stages: Mutex<Vec<String>>,
}

impl Cluster for Unruly {
    fn workers(&self) -> usize {
        5
    }

    fn run(&self, stage: &str, steps: Vec<Vec<u8>>) -> Result<()> {
        self.stages.lock().unwrap().push(stage.into());
        steps.iter().rev().chain(steps.last()).try_for_each(|step| run_step(step))
    }
}

fn documents() -> tempfile::TempDir {
    let (folder, mut random) = (tempfile::tempdir().unwrap(), fastrand::Rng::with_seed(1));
    for number in 0..12 {
        let mut sentence = |_| {
            let (part, metal) = (PARTS[random.usize(..4)], METALS[random.usize(..4)]);
            match random.usize(..3) {
                0 => format!("The {part} is made of {metal}. "),
                1 => format!("We replaced the worn {part}s last year. "),
                _ => format!("They melt {metal} in a furnace. "),
            }
        };
        let text: String = (0..8).map(&mut sentence).collect();
        fs::write(folder.path().join(format!("{number}.txt")), text).unwrap();
    }
    folder
}

fn results(corpus: &Corpus) -> Vec<String> {
    let written = |listing: Listing| {
        let mut bytes = Vec::new();
        listing.with_quotes().term_base(corpus, Format::Tsv).unwrap().write(Format::Tsv, &mut bytes).unwrap();
        String::from_utf8(bytes).unwrap()
    };
    let ranking = Extractor::new().extract(corpus).unwrap();
    let seeds = [(PARTS[0], "part"), (PARTS[1], "part"), (METALS[0], "metal"), (METALS[1], "metal")];
    let mut results = vec![written(Listing::new(&ranking, ranking.all()))];
    for method in [Method::Combined, Method::Knn(Knn::default())] {
        let classification = Classifier::new().method(method).all(true).classify(corpus, &ranking, &seeds);
        results.push(written(Listing::classified(&ranking, &classification.unwrap().best())));
    }
    results.push(format!("{:?}", corpus.concordance("gear box", 20, 5).unwrap()));
    results
}

fn on(cluster: Arc<dyn Cluster>, scratch: &Path) -> CorpusBuilder {
    Corpus::builder().language("en").shard_bytes(300).cluster(cluster, scratch)
}

#[test]
fn a_cluster_gives_the_same_bytes_as_threads_and_leaves_nothing_behind() {
    let (documents, scratch, cluster) =
        (documents(), tempfile::tempdir().unwrap(), Arc::new(Unruly::default()));
    let threaded = results(&Corpus::builder().language("en").read([documents.path()]).unwrap());
    assert!(threaded.iter().all(|result| result.contains("gear box") && result.contains(".txt")));

    assert_eq!(results(&on(cluster.clone(), scratch.path()).read([documents.path()]).unwrap()), threaded);
    let stages = cluster.stages.lock().unwrap();
    assert!(stages.windows(2).any(|pair| pair[0] == pair[1]), "no sums were merged by a step: {stages:?}");
    assert_eq!(fs::read_dir(scratch.path()).unwrap().count(), 0);
}

#[test]
fn what_workers_could_not_do_is_refused_with_its_cause() {
    let scratch = tempfile::tempdir().unwrap();
    let piped = on(Arc::new(Unruly::default()), scratch.path()).read(["-"]);
    assert!(matches!(piped, Err(Error::Setting(message)) if message.contains("standard input")));
    let foreign = run_step(b"termhood step of 0.0.1 1\n");
    assert!(matches!(foreign, Err(Error::Cluster(message)) if message.contains("every worker")));
}
