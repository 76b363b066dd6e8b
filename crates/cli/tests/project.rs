//! Projects, through the command and through the library.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use termhood::export::{Entry, Format};
use termhood::project::review::{Change, Review};
use termhood::project::{Decision, Label, Project, Reading, Selection};

const KILN: &str = "The rotary kiln heats the raw meal. A rotary kiln is a long steel tube that turns slowly. \
    Rotary kilns burn coal. The cement kiln makes clinker, and fly ash is mixed with the clinker.";
const MILL: &str = "The ball mill grinds the clinker with gypsum. Fly ash goes to the ball mill too.";
const COOLER: &str =
    "The grate cooler takes clinker from the rotary kiln. Air enters the grate cooler from below.";

struct Desk(tempfile::TempDir);

impl Desk {
    /// A folder with `docs`, and the project `p` made from them.
    fn new() -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        desk.write("docs/kiln.txt", KILN);
        desk.write("docs/mill.txt", MILL);
        desk.notes("add p docs --lang en");
        desk
    }

    fn path(&self, name: &str) -> std::path::PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    fn run(&self, line: &str, succeeds: bool) -> Output {
        let mut command = Command::new(env!("CARGO_BIN_EXE_termhood"));
        let output = command.args(line.split(' ')).current_dir(self.0.path()).output().unwrap();
        assert_eq!(output.status.code(), Some(i32::from(!succeeds)), "{line}: {output:?}");
        output
    }

    fn out(&self, line: &str) -> String {
        String::from_utf8(self.run(line, true).stdout).unwrap()
    }

    fn notes(&self, line: &str) -> String {
        String::from_utf8(self.run(line, true).stderr).unwrap()
    }

    fn error(&self, line: &str) -> String {
        String::from_utf8(self.run(line, false).stderr).unwrap()
    }

    fn project(&self) -> Project {
        Project::open(self.path("p")).unwrap()
    }
}

#[track_caller]
fn has(text: String, part: &str) {
    assert!(text.contains(part), "{part:?} is not in {text:?}");
}

fn accept(term: &str) -> Change {
    Change::Decide {
        terms: vec![term.into()],
        decision: Some(Decision::Accept),
        category: None,
        undecided: true,
    }
}

fn entry(review: &Review, term: &str) -> Option<Entry> {
    let base = review.export(Selection::Accepted, Format::Tbx2).unwrap();
    base.entries().iter().find(|entry| entry.term == term).cloned()
}

#[test]
fn a_project_gives_what_its_documents_give() {
    let desk = Desk::new();
    let same = || {
        assert_eq!(
            desk.out("extract p --all --examples"),
            desk.out("extract docs --lang en --all --examples")
        )
    };
    same();
    desk.write("docs/cooler.txt", COOLER);
    desk.write("docs/mill.txt", &MILL.replace("gypsum", "limestone"));
    let notes = desk.notes("add p docs");
    has(notes.clone(), "1 new, 1 changed, 1 unchanged");
    has(notes.clone(), "grate cooler");
    assert!(!notes.contains("rotary kiln") && !notes.contains("ball mill"), "{notes}");
    has(desk.out("status p --new"), "grate cooler");
    same();

    let settings = fs::read_to_string(desk.path("p/termhood.toml")).unwrap();
    desk.write("p/termhood.toml", &settings.replace("# min-frequency", "min-frequency"));
    assert_eq!(desk.out("extract p --all"), desk.out("extract docs --lang en --all --min-frequency 2"));
    desk.write("p/termhood.toml", &settings.replace("# min-frequency", "minimum"));
    has(desk.error("extract p"), "unknown field `minimum`");
}

#[test]
fn records_are_added_changed_and_removed_one_by_one() {
    let desk = Desk::new();
    let lines = |records: &[(u8, &str)]| {
        let line = |(id, text): &(u8, &str)| format!("{{\"id\": {id}, \"text\": \"{text}\"}}\n");
        desk.write("all.jsonl", &records.iter().map(line).collect::<String>());
    };
    lines(&[(1, KILN), (2, MILL)]);
    desk.notes("add q all.jsonl --lang en");
    lines(&[(1, KILN), (2, MILL), (3, COOLER)]);
    has(desk.notes("add q ./all.jsonl"), "1 new, 0 changed, 2 unchanged");
    lines(&[(1, MILL), (3, COOLER)]);
    has(desk.notes("add q all.jsonl"), "0 new, 1 changed, 1 unchanged, 1 removed");
    let before = desk.out("extract q --all");
    assert_eq!(before, desk.out("extract all.jsonl --lang en --all"));

    desk.write("all.jsonl", &format!("{{\"text\": \"{KILN}\"}}\n{{broken\n"));
    has(desk.error("add q all.jsonl"), "line 2");
    assert_eq!(desk.out("extract q --all"), before);
}

#[test]
fn what_a_project_cannot_take_is_reported() {
    let desk = Desk::new();
    let french = "Le four rotatif chauffe la farine crue, et les cendres sont mélangées avec le clinker dans un \
        broyeur. Nous avons mesuré la température de la flamme pendant toute la durée de la cuisson.";
    desk.write("docs/four.txt", french);
    has(desk.notes("add p docs"), "1 of them left out");
    desk.write("twice.csv", "term,decision,category\nclinker,accept,material\nclinker,accept,product\n");
    has(desk.notes("decide p --from twice.csv"), "overrule");
    has(desk.out("export p"), "product");
}

#[test]
fn a_damaged_cache_is_rebuilt_without_the_original_files() {
    let desk = Desk::new();
    let before = desk.out("extract p --all");
    fs::rename(desk.path("docs"), desk.path("moved")).unwrap();
    for shard in fs::read_dir(desk.path("p/cache")).unwrap() {
        let path = shard.unwrap().path();
        let mut bytes = fs::read(&path).unwrap();
        bytes[100] ^= 1;
        fs::write(path, bytes).unwrap();
    }
    has(desk.notes("extract p"), "has been rebuilt");
    assert_eq!(desk.notes("extract p"), "");
    fs::remove_dir_all(desk.path("p/cache")).unwrap();
    assert_eq!(desk.out("extract p --all"), before);
    has(desk.notes("add p moved"), "0 new, 0 changed, 2 unchanged");
}

#[test]
fn a_deleted_file_stays_until_it_is_removed() {
    let desk = Desk::new();
    fs::remove_file(desk.path("docs/mill.txt")).unwrap();
    desk.notes("add p docs");
    has(desk.out("extract p --all"), "ball mill");
    has(desk.error("remove p docs/kiln.txt docs/mil.txt"), "is not in the project");
    has(desk.notes("remove p ./docs/mill.txt"), "1 removed");
    assert_eq!(desk.out("extract p --all"), desk.out("extract docs --lang en --all"));
}

#[test]
fn an_accepted_term_survives_being_joined_to_a_rejected_one() {
    let desk = Desk::new();
    let project = desk.project();
    project
        .decide(&[Label::new("rotary kiln", Decision::Accept), Label::new("RK", Decision::Reject)])
        .unwrap();
    desk.write("docs/short.txt", "The rotary kiln (RK) is hot. Nobody enters the RK.");
    desk.notes("add p docs");
    let kiln = || entry(&Review::open(&project).unwrap(), "rotary kiln");
    assert!(kiln().unwrap().variants.contains(&"RK".to_string()));
    project.decide(&[Label::new("RK", Decision::Reject)]).unwrap();
    assert_eq!(kiln(), None);
}

#[test]
fn projects_and_documents_are_kept_apart() {
    let desk = Desk::new();
    has(desk.error("extract p docs"), "cannot be read together");
    has(desk.error("add docs p"), "this is a project");
    has(desk.error("lm train p --tokenised -o model.arpa"), "this is a project");
    has(desk.error("add docs docs/kiln.txt"), "neither a project nor an empty folder");
    has(desk.error("add q mistyped"), "no such file");
    assert!(!desk.path("q").exists());
    has(desk.error("add kilm.txt docs/mill.txt"), "named like a document");
    has(desk.error("export docs"), "is not a project");
    has(desk.error("extract p --lang fr"), "language is en");

    let before = desk.out("extract docs --lang en --all");
    desk.notes("add docs/inner docs --lang en");
    desk.write("docs/inner/notes.txt", COOLER);
    assert_eq!(desk.out("extract docs --lang en --all"), before);
}

#[test]
fn lost_decisions_never_pass_for_none() {
    let desk = Desk::new();
    desk.project().decide(&[Label::new("clinker", Decision::Accept)]).unwrap();
    fs::remove_file(desk.path("p/termhood.toml")).unwrap();
    desk.notes("add p docs --lang en");
    has(desk.out("export p"), "clinker");

    desk.write("p/decisions.sqlite", "");
    has(desk.error("export p"), "restore it");
    fs::remove_file(desk.path("p/decisions.sqlite")).unwrap();
    has(desk.error("status p"), "restore it");
    desk.write("p/termhood.toml", "format = 3\nnovelty = true");
    has(desk.error("status p"), "later release");
}

#[test]
fn decisions_outlive_additions_and_come_back_from_a_workbook() {
    let desk = Desk::new();
    let list = "term;decision;category\nRotary Kilns;accept;machine\ngrate cooler;yes;Machine\ncoal;reject;\ntube;;x\n";
    desk.write("list.csv", list);
    has(desk.notes("decide p --from list.csv"), "not found as written in the documents: `grate cooler`");
    desk.write("docs/cooler.txt", COOLER);
    desk.notes("add p docs");
    let base = desk.project().export(Selection::Accepted, Format::Tsv).unwrap();
    let mut rows: Vec<_> =
        base.entries().iter().map(|e| (&*e.term, e.frequency, e.category.as_deref())).collect();
    rows.sort();
    assert_eq!(rows, [("grate cooler", 2, Some("machine")), ("rotary kiln", 4, Some("machine"))]);

    desk.notes("export p --rejected -o terms.xlsx");
    has(desk.notes("decide p --from terms.xlsx"), "2 accepted and 1 rejected; 0 changed");
    has(desk.error("export p --rejected -o terms.tbx"), "cannot mark a term as rejected");
    desk.write("torn.tsv", "term\tdecision\nclinker\taccept\ngypsum\taccept\nclinker\treject\n");
    has(desk.error("decide p --from torn.tsv"), "lines 2 and 4");
    assert_eq!(desk.project().labels().unwrap().len(), 3);
}

#[test]
fn synonyms_travel_from_one_project_to_another() {
    let desk = Desk::new();
    let rows =
        "term,decision,variants\nrotary kiln,accept,cement kiln | Drehofen | coal\ncoal,reject,gypsum\n";
    desk.write("list.csv", rows);
    has(desk.notes("decide p --from list.csv"), "were split off: `coal`");
    let review = Review::open(&desk.project()).unwrap();
    let kiln = entry(&review, "rotary kiln").unwrap();
    assert_eq!((kiln.frequency, kiln.variants.join("|")), (4, "Rotary kilns|cement kiln|Drehofen".into()));

    desk.notes("export p -o terms.tbx");
    desk.notes("add q docs --lang en");
    desk.notes("decide q --from terms.tbx");
    assert_eq!(desk.out("export q"), desk.out("export p"));
    has(desk.notes("decide q --from terms.tbx"), "0 changed");

    // An older export does not undo what was parted since.
    for form in ["cement kiln", "Rotary kilns"] {
        review.change(&Change::Split { form: form.into() }).unwrap();
    }
    has(desk.notes("decide p --from terms.tbx"), "`Rotary kilns`, `cement kiln`");
    assert_eq!(entry(&Review::open(&desk.project()).unwrap(), "rotary kiln").unwrap().variants, ["Drehofen"]);
}

#[test]
fn a_list_names_headwords_that_the_text_lacks() {
    let desk = Desk::new();
    desk.write(
        "list.csv",
        "term,decision,preferred\nfly ash,accept,pulverised fuel ash\nclinker,accept,Clinkers\n",
    );
    desk.notes("decide p --from list.csv");
    let review = Review::open(&desk.project()).unwrap();
    let forms = |term| entry(&review, term).map(|entry| (entry.frequency, entry.variants.join("|")));
    assert_eq!(forms("pulverised fuel ash"), Some((2, "fly ash".into())));
    assert_eq!(forms("Clinkers"), Some((3, "clinker".into())));
    has(desk.notes("decide p --from list.csv"), "0 changed");

    desk.notes("export p -o terms.tbx");
    desk.notes("add q docs --lang en");
    desk.notes("decide q --from terms.tbx");
    assert_eq!(desk.out("export q"), desk.out("export p"));
}

#[test]
fn an_export_replaces_a_list_only_once_its_decisions_are_recorded() {
    let desk = Desk::new();
    desk.write("marked.csv", "term,score,decision\nRotary kilns,1,accept\ncoal,1,reject\ntube,1,\n");
    for command in ["export p --undecided 5 -o marked.csv", "extract docs -o marked.csv"] {
        has(desk.error(command), "decisions filled in");
    }
    desk.notes("decide p --from marked.csv");
    desk.notes("export p --rejected -o marked.csv");
    desk.notes("export p --rejected -o terms.xlsx");
    desk.project().decide(&[Label::new("coal", Decision::Accept)]).unwrap();
    desk.notes("export p -o terms.xlsx");
    has(desk.error("extract docs -o terms.xlsx"), "decisions filled in");
}

#[test]
fn forms_are_merged_split_and_preferred() {
    let desk = Desk::new();
    let review = Review::open(&desk.project()).unwrap();
    let change = |change: Change| review.change(&change).unwrap().unwrap();
    let counts = |term: &str| {
        entry(&review, term).map(|entry| (entry.frequency, entry.documents, entry.variants.join("|")))
    };
    change(accept("rotary kiln"));
    assert_eq!(counts("rotary kiln"), Some((3, 1, "Rotary kilns".into())));

    change(Change::Merge { terms: vec!["ball mill".into()], into: "rotary kiln".into() });
    change(Change::Prefer { form: "ball mill".into(), term: None });
    assert_eq!(counts("ball mill"), Some((5, 2, "rotary kiln|Rotary kilns".into())));
    change(Change::Split { form: "ball mill".into() });
    assert_eq!((counts("ball mill"), counts("rotary kiln").unwrap().0), (None, 3));

    let split = change(Change::Split { form: "Rotary kilns".into() });
    assert_eq!(counts("rotary kiln"), Some((2, 1, String::new())));
    change(accept("Rotary kilns"));
    assert_eq!(counts("Rotary kilns"), Some((1, 1, String::new())));
    change(Change::Undo { action: split });
    assert_eq!(counts("rotary kiln").unwrap().0, 3);
    assert_eq!(review.change(&Change::Undo { action: split }).unwrap(), None);

    change(accept("turns slowly"));
    assert_eq!(counts("turns slowly").unwrap().0, 1);
}

#[test]
fn categories_are_renamed_nested_and_removed() {
    let desk = Desk::new();
    desk.project().decide(&[Label::new("rotary kiln", Decision::Accept).category("kiln")]).unwrap();
    let review = Review::open(&desk.project()).unwrap();
    let nest = |name: &str, parent: &str| {
        review.change(&Change::NestCategory { name: name.into(), parent: parent.into() })
    };
    nest("machine", "").unwrap();
    nest("kiln", "machine").unwrap();
    assert!(nest("Machine", "kiln").is_err());
    review.change(&Change::RenameCategory { name: "kiln".into(), to: "furnace".into() }).unwrap();
    assert_eq!(entry(&review, "rotary kiln").unwrap().category.unwrap(), "furnace");
    assert_eq!(desk.out("export p --format skos").matches("skos:broader").count(), 2);
    review.change(&Change::RemoveCategory { name: "furnace".into() }).unwrap();
    assert_eq!(entry(&review, "rotary kiln").unwrap().category.unwrap(), "machine");
}

#[test]
fn two_reviewers_see_each_other() {
    let desk = Desk::new();
    let [first, second] = [(); 2].map(|()| Review::open(&desk.project()).unwrap());
    desk.project().decide(&[Label::new("coal", Decision::Reject)]).unwrap();
    has(first.change(&accept("coal")).unwrap_err().to_string(), "rejected in another tab or program");
    first.change(&accept("clinker")).unwrap();
    second.change(&accept("fly ash")).unwrap();
    assert!(entry(&second, "clinker").is_some() && entry(&second, "coal").is_none());

    desk.write("cooler.txt", COOLER);
    assert!(!first.is_stale().unwrap());
    desk.project().add([desk.path("cooler.txt")], &Reading::default()).unwrap();
    assert!(first.is_stale().unwrap());
}

#[test]
fn a_glossary_respects_the_decisions() {
    let desk = Desk::new();
    let rows = "term,decision,preferred,definition,variants\nclinker,reject,,,\nrotary kiln,accept,turning kiln,A furnace.,cement kiln\nslag,accept,,,\n";
    desk.write("list.csv", rows);
    desk.notes("decide p --from list.csv");
    let glossary = desk.out("glossary p");
    let row = |term: &str| glossary.lines().find(|line| line.starts_with(&format!("{term}\t")));
    assert_eq!([row("clinker"), row("cement kiln"), row("rotary kiln")], [None; 3]);
    assert!(
        row("turning kiln").unwrap().contains("A furnace.")
            && row("slag").is_some()
            && row("ball mill").is_some()
    );
    assert_eq!(desk.out("glossary p --top 3").lines().count(), 4);
}

#[test]
fn a_project_keeps_its_translations_and_proposes_equivalents() {
    let desk = Desk::new();
    desk.write(
        "en/brakes.txt",
        "Check the brake fluid. The brake fluid is old. Check the chain. The chain is old.",
    );
    desk.write("de/brakes.txt", "Prüfen Sie die Bremsflüssigkeit. Die Bremsflüssigkeit ist alt. Prüfen Sie die Kette. Die Kette ist alt.");
    has(desk.error("add q en --lang en --translation de"), "--to");
    has(desk.notes("add q en --lang en --to de --translation de"), "segment pairs in de: 4");
    fs::remove_dir_all(desk.path("de")).unwrap();
    desk.write("list.csv", "term,decision\nbrake fluid,accept\n");
    desk.notes("decide q --from list.csv");
    has(desk.out("glossary q"), "Kette");
    desk.notes("export q -o terms.xlsx");
    has(desk.notes("decide q --from terms.xlsx"), "0 changed");
    has(desk.out("export q --format tbx2"), "<term>Bremsflüssigkeit</term>");
    desk.notes("remove q de");
    assert!(!desk.out("export q").contains("Bremsflüssigkeit"));
}

/// The fixture was written by the release that brought format 1, and must never be written again.
#[test]
fn a_project_of_format_1_opens() {
    let folder = tempfile::tempdir().unwrap();
    for file in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/project-1")).unwrap()
    {
        let file = file.unwrap();
        fs::copy(file.path(), folder.path().join(file.file_name())).unwrap();
    }
    let project = Project::open(folder.path()).unwrap();
    let status = project.status().unwrap();
    assert_eq!((status.documents, status.accepted, status.rejected), (2, 2, 1));
    let kiln = entry(&Review::open(&project).unwrap(), "rotary kiln").unwrap();
    assert_eq!(
        (kiln.category.unwrap(), kiln.definition.unwrap().text),
        ("machine".into(), "A turning furnace.".into())
    );
}
