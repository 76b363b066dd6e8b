//! What a cluster's worker does with a step. Every pass that can run there is listed here.

use std::path::Path;

use termhood_lang::Language;

use crate::corpus::remote::{Annotated, Inputs, STEP, Step};
use crate::corpus::{Pass, SHARD};
use crate::error::{Error, Result};

/// Does one step that a [`Cluster`](crate::corpus::Cluster) was given, on the calling thread.
pub fn run_step(step: &[u8]) -> Result<()> {
    let step = STEP.decode(step, Path::new("the step")).map_err(|_| {
        let release = env!("CARGO_PKG_VERSION");
        Error::Cluster(format!(
            "a worker has termhood {release}; install the client's release on every worker"
        ))
    })?;
    let (Step::Annotate { output, .. } | Step::Add { output, .. }) = &step;
    if let Some(folder) = output.parent().filter(|folder| !folder.is_dir()) {
        return Err(Error::Cluster(format!(
            "a worker cannot see {}; choose a scratch folder that every machine has at the same path",
            folder.display()
        )));
    }
    match step {
        Step::Annotate { language, annotation, part, output } => {
            let language = Language::new(&language)?;
            let (mut shards, mut notices): Annotated = Default::default();
            let skipped = annotation.read(&part, |batch| {
                let (shard, left_out) = annotation.annotate(&language, batch, None)?;
                let path = output.with_extension(format!("{}.shard", shards.len()));
                SHARD.cache(&shard, &path)?;
                shards.push((path, shard.size()));
                notices.extend(left_out);
                Ok(())
            })?;
            notices.extend(skipped);
            STEP.cache(&(shards, notices), &output)
        }
        Step::Add { stage, pass, inputs, output } => dispatch(&stage, &pass, &inputs, &output),
    }
}

fn dispatch(stage: &str, pass: &Path, inputs: &Inputs, output: &Path) -> Result<()> {
    macro_rules! passes {
        ($($pass:ty),* $(,)?) => {
            $(if stage == <$pass>::STAGE {
                return STEP.cache(&add::<$pass>(&STEP.load(pass)?, inputs)?, output);
            })*
        };
    }
    passes!(
        crate::candidates::Census,
        crate::candidates::Tally,
        crate::candidates::Variants,
        crate::vectors::Contexts,
        crate::categories::Cooccurrence,
        crate::concordance::Search,
        crate::places::Placing,
        crate::counting::Counting,
        crate::quotes::Quoting,
        crate::vectors::Indexing,
        crate::statements::Statements,
        crate::synonyms::Meetings,
    );
    Err(Error::Cluster(format!("`{stage}` cannot run on a cluster")))
}

fn add<P: Pass>(pass: &P, inputs: &Inputs) -> Result<P::Sum> {
    let (Inputs::Shards(paths) | Inputs::Sums(paths)) = inputs;
    let mut parts = paths.iter().map(|path| match inputs {
        Inputs::Shards(_) => Ok(pass.scan(&SHARD.load(path)?)),
        Inputs::Sums(_) => STEP.load(path),
    });
    let mut sum = parts.next().transpose()?.unwrap_or_default();
    for part in parts {
        pass.merge(&mut sum, part?);
    }
    Ok(sum)
}
