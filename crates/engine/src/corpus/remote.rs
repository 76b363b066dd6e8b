//! Runs the shard steps on other processes, through files on shared storage.
//!
//! This module only says which steps there are. Scheduling, transport and retries are the
//! [`Cluster`]'s business. Every step writes its result atomically and may be run again.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use termhood_lang::Language;
use termhood_read::Part;

use super::annotate::Annotation;
use super::gatherer::Gathered;
use super::pass::{Pass, Slot};
use super::shard::Size;
use crate::error::{Error, Result};
use crate::stored::Kind;

pub(crate) const STEP: Kind = Kind { name: concat!("step of ", env!("CARGO_PKG_VERSION")), version: 1 };
/// How many sums one merge step adds up.
const FAN_IN: usize = 4;
/// More steps than workers even out the load, and less is lost with a worker.
const STEPS_PER_WORKER: usize = 2;
const MOST_SHARDS_PER_STEP: usize = 64;

/// Something that can call [`run_step`](crate::worker::run_step) on other processes.
pub trait Cluster: Send + Sync {
    /// How many steps can run at once.
    fn workers(&self) -> usize;

    /// Calls `run_step` on each of these independent steps, and returns when all have succeeded.
    fn run(&self, stage: &str, steps: Vec<Vec<u8>>) -> Result<()>;
}

#[derive(Serialize, Deserialize)]
pub(crate) enum Step {
    Annotate { language: String, annotation: Annotation, part: Part, output: PathBuf },
    Add { stage: String, pass: PathBuf, inputs: Inputs, output: PathBuf },
}

#[derive(Serialize, Deserialize)]
pub(crate) enum Inputs {
    Shards(Vec<PathBuf>),
    Sums(Vec<PathBuf>),
}

/// What annotating a part gave: its shards and its notices.
pub(crate) type Annotated = (Vec<(PathBuf, Size)>, Vec<String>);

/// A cluster and the folder that one corpus uses on its shared storage.
pub(super) struct Remote {
    cluster: Arc<dyn Cluster>,
    folder: tempfile::TempDir,
}

fn folder_in(parent: &Path) -> Result<tempfile::TempDir> {
    let create = || tempfile::TempDir::with_prefix_in("termhood-", std::path::absolute(parent)?);
    create().map_err(Error::file(parent))
}

impl Remote {
    pub fn check(parts: &[Part]) -> Result<()> {
        let advice = "a cluster cannot read a pipe or standard input; save the text on its shared storage";
        if parts.iter().all(Part::is_on_disk) { Ok(()) } else { Err(Error::Setting(advice.into())) }
    }

    pub fn new(cluster: Arc<dyn Cluster>, scratch: &Path) -> Result<Self> {
        Ok(Self { cluster, folder: folder_in(scratch)? })
    }

    pub fn annotate(
        &self,
        language: &Language,
        annotation: &Annotation,
        parts: Vec<Part>,
    ) -> Result<Gathered> {
        let outputs: Vec<PathBuf> =
            (0..parts.len()).map(|number| self.folder.path().join(number.to_string())).collect();
        // Workers have working directories of their own. If this one is gone, every path is absolute.
        let here = std::env::current_dir().unwrap_or_default();
        let step = |(part, output): (Part, &PathBuf)| {
            let part = part.relative_to(&here);
            let (language, annotation) = (language.code().to_string(), annotation.clone());
            STEP.encode(&Step::Annotate { language, annotation, part, output: output.clone() })
        };
        self.cluster.run("Reading", parts.into_iter().zip(&outputs).map(step).collect())?;
        let mut gathered = Gathered::default();
        for output in &outputs {
            let (shards, notices): Annotated = STEP.load(output)?;
            shards.into_iter().for_each(|(path, size)| gathered.add(Slot::Stored(path), size));
            gathered.notices.extend(notices);
        }
        Ok(gathered)
    }

    /// Scans groups of shards, then adds their sums up a tree.
    pub fn run<P: Pass>(&self, pass: &P, shards: &[Slot]) -> Result<P::Sum> {
        let folder = folder_in(self.folder.path())?;
        let pass_file = folder.path().join("pass");
        STEP.cache(pass, &pass_file)?;
        let mut made = 0;
        let mut wave = |groups: Vec<Inputs>| -> Result<Vec<PathBuf>> {
            let outputs: Vec<PathBuf> =
                (made..made + groups.len()).map(|n| folder.path().join(n.to_string())).collect();
            made += groups.len();
            let step = |(inputs, output): (Inputs, &PathBuf)| {
                STEP.encode(&Step::Add {
                    stage: P::STAGE.into(),
                    pass: pass_file.clone(),
                    inputs,
                    output: output.clone(),
                })
            };
            self.cluster.run(P::STAGE, groups.into_iter().zip(&outputs).map(step).collect())?;
            Ok(outputs)
        };
        let paths: Vec<PathBuf> = shards.iter().filter_map(Slot::path).map(Path::to_path_buf).collect();
        let per_step = paths
            .len()
            .div_ceil(STEPS_PER_WORKER * self.cluster.workers().max(1))
            .clamp(1, MOST_SHARDS_PER_STEP);
        let mut sums = wave(paths.chunks(per_step).map(|group| Inputs::Shards(group.to_vec())).collect())?;
        while sums.len() > FAN_IN {
            let merged = wave(sums.chunks(FAN_IN).map(|group| Inputs::Sums(group.to_vec())).collect())?;
            // Only now, since a step that is run again needs its inputs. What stays goes with the folder.
            sums.iter().for_each(|path| _ = std::fs::remove_file(path));
            sums = merged;
        }
        let merge = |mut sum, other| {
            pass.merge(&mut sum, other);
            Ok(sum)
        };
        let total = sums.par_iter().map(|path| STEP.load(path)).try_reduce_with(merge);
        total.unwrap_or_else(|| Ok(P::Sum::default()))
    }
}
