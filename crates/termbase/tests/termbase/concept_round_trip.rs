//! A multilingual term base must come back from each format as it was written.

use fastrand::Rng;
use termhood_read::Options;
use termhood_termbase::list::{ListKind, read_base};
use termhood_termbase::{
    Concept, ConceptId, Figures, Format, Gender, Kind, Origin, Passage, Standing, Status, Term, Terminology,
};

const PIECES: [&str; 16] =
    ["=", "-", "'", "\"", ",", ";", "#", "\\", "&amp;", "<", "]]>", "1e5", "(note)", "é", "窯", "ash"];
const LANGUAGES: [&str; 3] = ["en", "de", "pt-BR"];

/// Awkward text, which a number at its end keeps distinct.
fn phrase(random: &mut Rng) -> String {
    let pieces: Vec<_> = (0..random.usize(1..4)).map(|_| random.choice(PIECES).unwrap()).collect();
    format!("{}{}", pieces.join(random.choice(["", " "]).unwrap()), random.u32(..))
}

fn sometimes<T>(random: &mut Rng, make: impl FnOnce(&mut Rng) -> T) -> Option<T> {
    random.bool().then(|| make(random))
}

fn concept(random: &mut Rng, earlier: &[Concept]) -> Concept {
    let mut concept = Concept::new("en", phrase(random));
    concept.id = sometimes(random, phrase).map_or(concept.id, ConceptId::new);
    concept.figures = Some(Figures::new(f64::from(random.u8(..)) / 4.0, random.u64(..99), 1));
    concept.kind = random.choice([Kind::Term, Kind::Name]).unwrap();
    concept.do_not_translate = random.bool();
    if random.bool() {
        (concept.standing, concept.terms[0].origin) = (Standing::Accepted, Origin::Confirmed);
    }
    for language in LANGUAGES {
        if language != "en" {
            let mut equivalent = Term::new(language, phrase(random)).with_status(Status::Preferred);
            equivalent.gender = random.choice([None, Some(Gender::Feminine), Some(Gender::Common)]).unwrap();
            equivalent.origin = random.choice([Origin::Proposed, Origin::Confirmed]).unwrap();
            equivalent.confidence = sometimes(random, |_| 0.75);
            equivalent.notes.extend(sometimes(random, phrase));
            concept.terms.push(equivalent);
        }
        for status in [Status::Admitted, Status::Deprecated] {
            concept
                .terms
                .extend(sometimes(random, phrase).map(|text| Term::new(language, text).with_status(status)));
        }
        let source = if language == "en" { phrase(random) } else { String::new() };
        concept
            .definitions
            .extend(sometimes(random, phrase).map(|text| Passage::new(language, text, source)));
    }
    concept.examples.extend(sometimes(random, |random| Passage::new("en", phrase(random), phrase(random))));
    concept.categories.extend(sometimes(random, phrase));
    if !concept.categories.is_empty() && random.bool() {
        concept.category_origin = Origin::Confirmed;
    }
    concept.notes.extend(sometimes(random, phrase));
    concept.broader.extend(random.choice(earlier).map(|above| above.id.clone()));
    concept
}

/// Leaves what the format is meant to keep.
fn comparable(mut concept: Concept, format: Format) -> Concept {
    concept.terms.sort_by_key(|term| (term.language.clone(), term.status));
    // TBX states the status only of a confirmed term, and shows the headword by its place.
    let mut language = String::new();
    for term in &mut concept.terms {
        if std::mem::replace(&mut language, term.language.clone()) != term.language {
            term.status = Status::Preferred;
        } else {
            term.origin = Origin::Proposed;
        }
        if format == Format::Skos {
            (term.origin, term.gender, term.confidence) = (Origin::Proposed, None, None);
        }
    }
    if format == Format::Skos {
        concept.standing = Standing::Proposed;
    }
    concept
}

#[test]
fn every_part_of_a_concept_comes_back() {
    let folder = tempfile::tempdir().unwrap();
    for seed in 0..40 {
        let (mut random, mut concepts) = (Rng::with_seed(seed), Vec::new());
        for _ in 0..random.usize(1..6) {
            concepts.push(concept(&mut random, &concepts));
        }
        let base = Terminology::new("en", concepts);
        for extension in ["tsv", "csv", "xlsx", "tbx", "tbx3", "ttl"] {
            let path = folder.path().join("base").with_extension(extension);
            let format = Format::from_path(&path).unwrap();
            base.save(format, &path).unwrap();
            let listed = read_base(&path, ListKind::Base, &Options::default().language("en")).unwrap();
            assert_eq!(listed.ignored, [""; 0], "seed {seed}, {extension}");
            let found = listed.into_terminology().concepts;
            assert_eq!(found.len(), base.concepts.len(), "seed {seed}, {extension}");
            for (found, written) in found.into_iter().zip(&base.concepts) {
                assert_eq!(
                    comparable(found, format),
                    comparable(written.clone(), format),
                    "seed {seed}, {extension}"
                );
            }
        }
    }
}
