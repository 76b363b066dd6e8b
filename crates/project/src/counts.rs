//! How often each concept occurs, once people have merged, split and added forms.

use foldhash::HashMap;
use termhood_engine::Result;
use termhood_engine::corpus::Corpus;
use termhood_engine::places::{self, Found, Phrase};
use termhood_engine::ranking::Ranking;

use crate::id::ActionId;
use crate::ledger::{Ledger, Unit};

#[derive(Default)]
pub struct Counts {
    /// Of the entries whose count is not simply that of a candidate, with what was looked for.
    regrouped: HashMap<Unit, (Vec<Phrase>, Found)>,
    counted: Option<ActionId>,
}

impl Counts {
    /// Counts the entries whose forms have changed since the last time.
    pub fn follow(&mut self, ledger: &Ledger, corpus: &Corpus, ranking: &Ranking) -> Result<()> {
        if self.counted == Some(ledger.followed()) {
            return Ok(());
        }
        // An undo may renumber the units, so earlier counts are found again by their phrases.
        let mut earlier: HashMap<Vec<Phrase>, Found> =
            std::mem::take(&mut self.regrouped).into_values().collect();
        let (mut entries, mut sought) = (Vec::new(), Vec::new());
        for entry in ledger.grouping.regrouped() {
            let phrases = ledger.grouping.phrases(entry);
            if let Some(known) = earlier.remove_entry(&phrases) {
                self.regrouped.insert(entry, known);
            } else {
                entries.push(entry);
                sought.push(phrases);
            }
        }
        if !sought.is_empty() {
            let found = places::find(corpus, &ranking.candidates, &sought, 0, 0)?;
            self.regrouped.extend(entries.into_iter().zip(sought.into_iter().zip(found)));
        }
        self.counted = Some(ledger.followed());
        Ok(())
    }

    /// An entry's places, and the documents that they are in.
    pub fn of(&self, entry: Unit, ledger: &Ledger, ranking: &Ranking) -> (u64, u64) {
        match (self.regrouped.get(&entry), ledger.grouping.lead(entry)) {
            (Some((_, found)), _) => (found.frequency, found.documents),
            (None, Some(term)) => (ranking.term(term).frequency(), ranking.term(term).documents()),
            (None, None) => (0, 0),
        }
    }

    /// An entry's forms other than its main one, with those in which the text has what a person typed.
    pub fn variants(&self, entry: Unit, ledger: &Ledger) -> Vec<String> {
        ledger.variants(entry, self.regrouped.get(&entry).map_or(&[], |(_, found)| &found.spellings))
    }
}
