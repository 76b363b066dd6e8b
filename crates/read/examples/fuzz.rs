//! A seeded mutation fuzzer for every parser: `fuzz PARSER SECONDS [FIRST_SEED] [LAST_SEED]`, or `fuzz list`.
//!
//! Each input depends on its parser and seed alone. A panic, a broken promise about offsets or a slow input
//! ends the run with the seed, and leaves the input in the folder that is named. `checks/fuzz.sh` runs it
//! for each parser under a memory cap.

use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

#[path = "../tests/read/mutation.rs"]
mod mutation;

/// An input of a few kilobytes that takes longer than this counts as a hang.
const HANG: Duration = Duration::from_secs(60);

static SEED: AtomicU64 = AtomicU64::new(0);

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let Some(parser) = arguments.first().filter(|parser| *parser != "list") else {
        return mutation::PARSERS.iter().for_each(|(parser, _)| println!("{parser}"));
    };
    let number = |at: usize| arguments.get(at).map(|number| number.parse::<u64>().expect("a number"));
    let (time, first) = (Duration::from_secs(number(1).unwrap_or(10)), number(2).unwrap_or(0));
    let (samples, folder) =
        (mutation::samples(parser), tempfile::tempdir().expect("a temporary folder").keep());
    eprintln!("{parser}: the current input is in {}", folder.display());
    std::thread::spawn(watch);
    let (started, mut count, mut slowest) = (Instant::now(), 0, (Duration::ZERO, first));
    for seed in (first..=number(3).unwrap_or(u64::MAX)).take_while(|_| started.elapsed() < time) {
        SEED.store(seed, Ordering::Relaxed);
        let began = Instant::now();
        run(&samples, seed, &folder);
        (count, slowest) = (count + 1, slowest.max((began.elapsed(), seed)));
    }
    std::fs::remove_dir_all(folder).expect("the folder can be removed");
    println!("{parser}\t{count} inputs\tslowest {:.2} s (seed {})", slowest.0.as_secs_f64(), slowest.1);
}

fn run(samples: &[mutation::Sample], seed: u64, folder: &Path) {
    if std::panic::catch_unwind(|| mutation::check(samples, seed, folder)).is_err() {
        fail("failed", seed);
    }
}

fn watch() {
    loop {
        let seed = SEED.load(Ordering::Relaxed);
        std::thread::sleep(HANG);
        if SEED.load(Ordering::Relaxed) == seed {
            fail("hangs", seed);
        }
    }
}

fn fail(how: &str, seed: u64) {
    eprintln!("seed {seed} {how}");
    std::process::exit(1);
}
