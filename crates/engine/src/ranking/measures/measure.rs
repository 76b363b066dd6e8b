//! The measures by name.

use std::fmt;
use std::str::FromStr;

use crate::error::{Error, Result};

/// How candidates are scored. `docs/termhood.md` gives the formulas.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Measure {
    /// The learned ranker, whose score is a probability.
    #[default]
    Learned,
    /// The number of occurrences.
    Frequency,
    /// Frequency times inverse document frequency.
    TfIdf,
    /// Frantzi, Ananiadou and Mima's C-value.
    CValue,
    /// C-value with the length factor log2(words + 0.1), which reproduces Zadeh's seeds.
    CValueOffset,
    /// C-value joined with the evidence of context words.
    NcValue,
    /// Bordea, Buitelaar and Polajnar's Basic.
    Basic,
    /// Astrakhantsev's ComboBasic.
    ComboBasic,
    /// Ahmad, Gillam and Tostevin's weirdness.
    Weirdness,
    /// Log-likelihood keyness.
    Keyness,
    /// TermExtractor's domain pertinence.
    DomainPertinence,
    /// TermExtractor's domain consensus.
    DomainConsensus,
    /// Foo's ratio of log probabilities under a general and a domain language model.
    LmRatio,
    /// How central a concept is to the documents: the order of a glossary.
    Importance,
}

/// Each measure's name, then other names that it is known by.
const NAMES: [(Measure, &[&str]); 14] = [
    (Measure::Learned, &["learned", "default"]),
    (Measure::Frequency, &["frequency"]),
    (Measure::TfIdf, &["tf-idf"]),
    (Measure::CValue, &["c-value"]),
    (Measure::CValueOffset, &["c-value-offset"]),
    (Measure::NcValue, &["nc-value"]),
    (Measure::Basic, &["basic"]),
    (Measure::ComboBasic, &["combo-basic"]),
    (Measure::Weirdness, &["weirdness"]),
    (Measure::Keyness, &["keyness", "log-likelihood"]),
    (Measure::DomainPertinence, &["domain-pertinence", "pertinence"]),
    (Measure::DomainConsensus, &["domain-consensus", "consensus"]),
    (Measure::LmRatio, &["lm-ratio"]),
    (Measure::Importance, &["importance"]),
];

impl FromStr for Measure {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        crate::error::choose("measure", name, &NAMES)
    }
}

impl fmt::Display for Measure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        NAMES.iter().filter(|(measure, _)| measure == self).try_for_each(|(_, names)| f.write_str(names[0]))
    }
}
