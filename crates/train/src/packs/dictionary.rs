//! Packs the inflection dictionary, and learns from it what the endings of other words show.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use termhood_lang::models::ENDING_MARK;

const LONGEST_ENDING: usize = 6;
/// An ending must have been seen in this many words, and this share of them must agree.
const FEWEST_WORDS: usize = 6;
const SURE_SHARE: f64 = 0.75;
/// The share of the nouns with an ending that must have one gender for it to be guessed.
const SURE_GENDER_SHARE: f64 = 0.85;

/// A line of the list, with its citation forms reduced to how they differ from the form.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Reading<'a> {
    kind: &'a str,
    gender: &'a str,
    cells: &'a str,
    cut: usize,
    endings: Vec<&'a str>,
}

impl<'a> Reading<'a> {
    /// From `form, kind, gender, cells, citation forms`, with tabs between them.
    fn parse(line: &'a str) -> Option<(&'a str, Self)> {
        let [form, kind, gender, cells, citations] = line.split('\t').collect::<Vec<_>>()[..] else {
            return None;
        };
        let shared = |citation: &str| -> usize {
            form.chars().zip(citation.chars()).take_while(|(a, b)| a == b).map(|(c, _)| c.len_utf8()).sum()
        };
        let stem = citations.split(',').map(shared).min()?;
        let endings = citations.split(',').map(|citation| &citation[stem..]).collect();
        Some((form, Self { kind, gender, cells, cut: form[stem..].chars().count(), endings }))
    }

    fn line(&self) -> String {
        format!("{}\t{}\t{}\t{}\t{}\n", self.kind, self.gender, self.cells, self.cut, self.endings.join(","))
    }

    /// What matters to a fold. A verb's forms fold to themselves.
    fn change(&self) -> (&'a str, usize, &'a str) {
        if self.kind == "V" { ("V", 0, "") } else { (self.kind, self.cut, self.endings[0]) }
    }
}

fn commonest<T: Ord>(items: impl Iterator<Item = T>) -> Option<(T, usize)> {
    let mut counts = BTreeMap::<T, usize>::new();
    items.for_each(|item| *counts.entry(item).or_default() += 1);
    counts.into_iter().max_by_key(|&(_, count)| count)
}

/// The record for the words with an ending of this length, which is empty if they disagree.
fn guess(readings: &[&Reading], length: usize) -> Option<String> {
    let (change, agreeing) = commonest(readings.iter().map(|reading| reading.change()))?;
    let alike = || readings.iter().filter(|reading| reading.change() == change);
    let mut typical = (*commonest(alike().copied())?.0).clone();
    if (agreeing as f64) < SURE_SHARE * readings.len() as f64 || typical.cut > length {
        return Some(String::new());
    }
    if (alike().filter(|reading| reading.gender == typical.gender).count() as f64)
        < SURE_GENDER_SHARE * agreeing as f64
    {
        typical.gender = "";
    }
    Some(typical.line())
}

/// The record of each ending that says more than the ending one letter shorter.
fn endings(forms: &BTreeMap<&str, Vec<Reading>>) -> BTreeMap<String, String> {
    let mut by_ending = BTreeMap::<String, Vec<&Reading>>::new();
    for (form, readings) in forms.iter().filter(|(_, readings)| readings[0].kind != "R") {
        let mut key = String::from(ENDING_MARK);
        for letter in form.chars().rev().take(LONGEST_ENDING.min(form.chars().count().saturating_sub(2))) {
            key.push(letter);
            by_ending.entry(key.clone()).or_default().push(&readings[0]);
        }
    }
    let mut records = BTreeMap::<String, String>::new();
    for (key, readings) in by_ending.into_iter().filter(|(_, readings)| readings.len() >= FEWEST_WORDS) {
        let record = guess(&readings, key.chars().count() - 1).unwrap_or_default();
        let inherited = key.char_indices().rev().find_map(|(end, _)| records.get(&key[..end]));
        if inherited.map_or("", String::as_str) != record {
            records.insert(key, record);
        }
    }
    records
}

pub(super) fn build(list: &str) -> Result<Vec<u8>, fst::Error> {
    let mut forms = BTreeMap::<&str, Vec<Reading>>::new();
    for (form, reading) in
        list.lines().filter_map(Reading::parse).filter(|(form, _)| !form.starts_with(ENDING_MARK))
    {
        forms.entry(form).or_default().push(reading);
    }
    let mut entries = endings(&forms);
    entries.extend(
        forms.iter().map(|(form, readings)| (form.to_string(), readings.iter().map(Reading::line).collect())),
    );

    // The commonest records come first, since small numbers take less room in the transducer.
    let mut uses = BTreeMap::<&str, usize>::new();
    entries.values().for_each(|record| *uses.entry(record).or_default() += 1);
    let mut by_use: Vec<_> = uses.into_iter().collect();
    by_use.sort_by_key(|&(_, count)| Reverse(count));
    let (mut records, mut places) = (Vec::new(), BTreeMap::new());
    for (record, _) in by_use {
        places.insert(record, records.len() as u64);
        records.extend(record.bytes().chain([0]));
    }
    let transducer = fst::Map::from_iter(entries.iter().map(|(key, record)| (key, places[record.as_str()])))?;
    Ok([&(records.len() as u32).to_le_bytes()[..], &records, transducer.as_fst().as_bytes()].concat())
}

#[cfg(test)]
mod tests {
    use termhood_lang::{Language, Tag};

    #[test]
    fn listed_words_are_read_and_others_are_guessed_by_their_ending() {
        let stems = ["bar", "cor", "dur", "fer", "gir", "har", "jor"];
        let list: String = stems.iter().map(|stem| format!("{stem}aux\tN\tm\t8\t{stem}al\n")).collect();
        let files = [("dictionary.bin", &*super::build(&list).unwrap().leak())];
        let language = Language::from_files("xx", &files).unwrap();
        assert_eq!(language.lemma("Coraux", Tag::Noun), "coral");
        assert_eq!([language.fold("miraux", false), language.fold("mirez", false)], ["miral", "mirez"]);
    }
}
