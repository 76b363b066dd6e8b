//! Term vectors in word2vec's text form: a line of sizes, then a key and its numbers on each line.

use std::collections::HashSet;
use std::io::Write;

use crate::error::Error;
use crate::text::one_line;
use crate::writers::delivery::Delivery;

pub(crate) fn write(delivery: &Delivery, out: &mut dyn Write) -> Result<(), Error> {
    // Readers count on distinct keys, so of "fly ash" and "fly_ash" only the better-ranked is written.
    let mut seen = HashSet::new();
    let vectors: Vec<_> = delivery
        .concepts
        .iter()
        .filter(|concept| !concept.vector.is_empty())
        .map(|concept| (one_line(delivery.label(concept)).replace(char::is_whitespace, "_"), &concept.vector))
        .filter(|(key, _)| seen.insert(key.clone()))
        .collect();
    let Some(dimensions) = vectors.first().map(|(_, vector)| vector.len()) else {
        return Err(Error::DoesNotFit("no term has a vector; choose another format".into()));
    };
    if let Some((key, vector)) = vectors.iter().find(|(_, vector)| vector.len() != dimensions) {
        let problem =
            format!("the vector of {key} has {} dimensions, and the first has {dimensions}", vector.len());
        return Err(Error::DoesNotFit(problem));
    }
    writeln!(out, "{} {dimensions}", vectors.len())?;
    for (key, vector) in vectors {
        out.write_all(key.as_bytes())?;
        vector.iter().try_for_each(|value| write!(out, " {value}"))?;
        writeln!(out)?;
    }
    Ok(())
}
