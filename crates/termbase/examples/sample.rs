//! Saves a list of awkward entries and a multilingual glossary in every format. `checks/test_exports.py` reads them.
//!
//! `cargo run -p termhood-termbase --example sample -- FOLDER [FURTHER_ENTRIES]`

use std::error::Error;
use std::path::PathBuf;
use std::time::Instant;

use termhood_termbase::{
    Category, Cell, Concept, ConceptId, Entry, Figures, Format, Gender, PartOfSpeech, Passage, Quote, Role,
    Standing, Status, Term, TermBase, Terminology,
};

const TERMS: [&str; 10] = [
    "fly ash",
    "AT&T protocol",
    "<110> direction",
    "3/4\" pipe",
    "=> operator",
    "-OH group",
    "OCT4",
    "1e5",
    "β-catenin",
    "C:\\new folder",
];

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let folder = PathBuf::from(arguments.next().ok_or("usage: sample FOLDER [FURTHER_ENTRIES]")?);
    let further: usize = arguments.next().map_or(Ok(0), |count| count.parse())?;

    let terms = TERMS.map(String::from).into_iter().chain((0..further).map(|n| format!("kiln number {n}")));
    let mut entries: Vec<Entry> = terms.map(Entry::new).collect();
    for (n, entry) in entries.iter_mut().enumerate() {
        (entry.score, entry.frequency, entry.documents) = ((2.0 - n as f64) / 3.0, 12, 3);
        entry.vector = vec![n as f32, -0.25, 1e-7];
    }
    entries[0].variants = vec!["fly-ash".into(), "FA".into()];
    entries[0].category = Some("binder".into());
    entries[0].example = Some(Quote::new("Add fly ash if a < b\u{b}& x[y[0]]> 1.", "mix.pdf, p. 3"));
    entries[0].definition = Some(Quote::new("Fly ash is a \"fine\" residue.", "glossary.docx"));
    entries[0].part_of_speech = Some("noun".into());
    entries[0].accepted = true;
    entries[0].extra = vec![Cell::Integer(1)];
    entries[1].category = Some("rules & methods".into());
    entries[1].definition = Some(Quote::new("=A user's\u{2}own words\u{ffff}.", ""));
    entries[1].part_of_speech = Some("particle".into());
    entries[1].extra = vec![Cell::Number(0.5)];

    let base = TermBase::new("en", entries)
        .with_categories()
        .category_parents(vec![("binder".into(), "material".into())])
        .extra_columns(vec!["termhood".into()])
        .with_quotes();
    for extension in ["tsv", "csv", "jsonl", "xlsx", "parquet", "tbx", "tbx3", "ttl", "vec"] {
        let (path, start) = (folder.join("terms").with_extension(extension), Instant::now());
        base.save(Format::from_path(&path)?, &path)?;
        println!("{extension:8} {:.2} s", start.elapsed().as_secs_f64());
    }
    let mut glossary = glossary();
    for extension in ["tsv", "xlsx", "parquet", "tbx", "tbx3", "ttl", "html"] {
        let path = folder.join("glossary").with_extension(extension);
        glossary.save(Format::from_path(&path)?, &path)?;
    }
    glossary.targets = vec!["de".into()];
    Ok(glossary.save(Format::Weblate, &folder.join("weblate.csv"))?)
}

/// A model-written glossary with every part of a concept.
fn glossary() -> Terminology {
    let noun = |language, text, gender| {
        let mut term = Term::new(language, text).with_status(Status::Preferred).confirmed();
        (term.part_of_speech, term.gender) = (Some(PartOfSpeech::Noun), gender);
        term
    };
    let mut binder = Concept::new("en", "binder");
    binder.id = ConceptId::new("7");
    binder.terms = vec![
        noun("en", "binder", None),
        noun("de", "Bindemittel", Some(Gender::Neuter)),
        noun("sv", "bindemedel", Some(Gender::Neuter)),
    ];
    let definition = "A binder is a material that holds the aggregate together as it hardens.";
    binder.definitions.push(Passage::new("en", definition, "handbook.pdf, p. 4").confirmed());

    let mut ash = Concept::new("en", "fly ash");
    ash.terms = vec![
        noun("en", "fly ash", None),
        Term::new("en", "FA").with_role(Role::Abbreviation),
        Term::new("en", "Fly Ashes").with_role(Role::Inflection),
        Term::new("en", "flue dust").with_status(Status::Deprecated).confirmed(),
        noun("de", "Flugasche", Some(Gender::Feminine)),
        noun("sv", "flygaska", Some(Gender::Common)),
    ];
    ash.definitions.push(Passage::new("en", "Fly ash is the fine residue of burnt coal.", "glossary.docx"));
    ash.examples.push(Passage::new(
        "en",
        "Replace <b>a fifth</b> of the cement with fly ash.",
        "mix.pdf, p. 3",
    ));
    ash.broader.push(binder.id.clone());
    for concept in [&mut binder, &mut ash] {
        (concept.standing, concept.categories) = (Standing::Accepted, vec!["material".into()]);
    }

    let mut product = Concept::new("en", "Éclair mixer");
    (product.do_not_translate, product.notes) = (true, vec!["A trade name.".into()]);
    let mut concepts = vec![ash, binder, product];
    concepts.iter_mut().for_each(|concept| concept.figures = Some(Figures::new(0.5, 12, 3)));
    let mut glossary = Terminology::new("en", concepts);
    (glossary.title, glossary.categories) =
        ("Concrete & mortar".into(), vec![Category::new("en", "process")]);
    glossary
}
