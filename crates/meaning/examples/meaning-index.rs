//! Builds the table's index from sorted lines of a key, a row and a cost: `meaning-index KEYS OUT`.

use std::error::Error;
use std::fs;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [keys, out] = &arguments[..] else { return Err("usage: meaning-index KEYS OUT".into()) };
    let mut index = fst::MapBuilder::memory();
    for line in fs::read_to_string(keys)?.lines() {
        let [key, row, cost] = line.split('\t').collect::<Vec<_>>()[..] else {
            return Err(format!("`{line}` is not a key, a row and a cost").into());
        };
        index.insert(key, row.parse::<u64>()? << u8::BITS | u64::from(cost.parse::<u8>()?))?;
    }
    Ok(fs::write(out, index.into_inner()?)?)
}
