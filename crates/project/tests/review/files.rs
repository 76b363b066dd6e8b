//! Workbooks and term bases that go out and come back, and uploaded documents.

use serde_json::json;
use termhood_project::Selection;
use termhood_project::review::{Conflicts, Namesakes, Outcome};
use termhood_termbase::{Cell, Concept, Format, Passage, Status, Terminology};

use crate::desk::{Desk, has, texts};

fn row<'a>(base: &'a mut Terminology, term: &str) -> &'a mut Concept {
    base.concepts.iter_mut().find(|concept| concept.terms[0].text == term).unwrap()
}

#[test]
fn an_older_workbook_does_not_overrule_a_newer_decision_unseen() {
    let desk = Desk::new();
    for term in ["coal", "clinker"] {
        desk.decide(term, "accept");
    }
    let mut base = desk.terminology(Selection::Decided, Format::Xlsx);
    row(&mut base, "clinker").extra[0] = "reject".into();
    let workbook = desk.save(&base, Format::Xlsx, "terms.xlsx");
    desk.decide("coal", "reject");

    let Outcome::Question(question) = desk.offer(&workbook, Conflicts::Ask) else { panic!("no question") };
    has(question, "`coal` has been rejected since the export");
    let loaded = desk.load(&workbook);
    assert_eq!(
        (loaded.decided.kept, loaded.decided.overruled),
        (vec!["coal".into()], vec!["clinker".into()])
    );
    assert_eq!(desk.summary()["accepted"], 0);
    desk.offer(&workbook, Conflicts::Overrule);
    assert_eq!(desk.card("coal")["decision"], "accept");
}

#[test]
fn every_edit_in_a_workbook_is_taken_or_named() {
    let desk = Desk::new();
    let mut base = desk.terminology(Selection::Undecided(1000), Format::Xlsx);
    assert_eq!(row(&mut base, "conveyor belts").extra[1], Cell::from("conveyor belt"));
    for term in ["fly ash", "conveyor belts", "ball mill", "kiln", "rotary kiln"] {
        row(&mut base, term).extra[0] = "accept".into();
    }
    row(&mut base, "gypsum").definitions = vec![Passage::new("en", "A sulphate.", "")];
    row(&mut base, "ball mill").broader = vec![row(&mut base, "kiln").id.clone()];
    row(&mut base, "fly ash").terms[0].text = "pulverised fuel ash".into();
    base.extra_columns.push("colour".into());
    row(&mut base, "kiln").extra.push("red".into());

    let notices = desk.load(&desk.save(&base, Format::Xlsx, "terms.xlsx")).notices;
    assert_eq!(notices.len(), 2, "{notices:?}");
    has(&notices[0], "no decision are left out: `gypsum`");
    assert!(notices[1].contains("colour") && !notices[1].contains("revision"), "{notices:?}");
    assert_eq!(texts(&desk.exported("pulverised fuel ash").unwrap()), ["pulverised fuel ash", "fly ash"]);
    assert!(desk.exported("conveyor belt").is_some());
    assert_eq!(desk.exported("ball mill").unwrap().broader, [desk.exported("kiln").unwrap().id]);
}

#[test]
fn an_export_that_comes_back_unchanged_changes_nothing() {
    let mut desk = Desk::new();
    for term in ["rotary kiln", "kiln", "conveyor belts", "turns slowly"] {
        desk.decide(term, "accept");
    }
    desk.run(json!({ "kind": "define", "concept": desk.id("kiln"), "text": "An oven.\nIt is large." }));
    let files =
        [(Format::Xlsx, "a.xlsx"), (Format::Csv, "a.csv"), (Format::Tbx2, "a.tbx"), (Format::Skos, "a.ttl")]
            .map(|(format, name)| {
                let selection = if format == Format::Csv { Selection::Decided } else { Selection::Accepted };
                desk.save(&desk.terminology(selection, format), format, name)
            });
    for file in &files {
        assert_eq!(desk.load(file).action, None, "{file:?}: {:?}", desk.project.history());
    }
    // The quotation stays one even when the documents no longer offer it.
    desk.project.remove([desk.folder.path().join("0.txt")]).unwrap();
    desk.restart();
    desk.load(&files[0]);
    assert_eq!(desk.card("rotary kiln")["definition"], json!(null));
}

#[test]
fn a_picked_definition_keeps_its_source() {
    let desk = Desk::new();
    desk.decide("rotary kiln", "accept");
    let offered = desk.details("rotary kiln")["definitions"][0].clone();
    desk.run(json!({ "kind": "define", "concept": desk.id("rotary kiln"), "text": offered["text"], "source": offered["source"] }));
    let definition = desk.exported("rotary kiln").unwrap().definitions.remove(0);
    assert!(definition.text.contains("long steel tube") && definition.source.ends_with("0.txt"));
}

const BASE: &str = r#"<martif type="TBX" xml:lang="en"><text><body><termEntry id="1">
<note>Never a furnace.</note>
<langSet xml:lang="en">
<tig><term>rotary kiln</term><termNote type="administrativeStatus">preferredTerm-admn-sts</termNote></tig>
<tig><term>turning oven</term><termNote type="administrativeStatus">deprecatedTerm-admn-sts</termNote></tig></langSet>
<langSet xml:lang="de"><descrip type="definition">Ein Ofen.</descrip>
<tig><term>Drehrohrofen</term><termNote type="administrativeStatus">preferredTerm-admn-sts</termNote>
<termNote type="grammaticalGender">masculine</termNote></tig>
<tig><term>Drehofen</term><termNote type="administrativeStatus">deprecatedTerm-admn-sts</termNote></tig></langSet>
<langSet xml:lang="fr"><tig><term>four rotatif</term></tig></langSet>
</termEntry></body></text></martif>"#;

#[test]
fn a_concept_keeps_its_languages_statuses_notes_and_marks() {
    let desk = Desk::new();
    desk.load(&desk.write("base.tbx", BASE));
    let kiln = desk.id("rotary kiln");
    desk.run(json!({ "kind": "do-not-translate", "concept": kiln, "on": true }));
    desk.run(json!({ "kind": "mark-term", "concept": kiln, "language": "fr", "text": "four tournant", "status": "preferred" }));
    for (format, name) in [(Format::Tbx2, "out.tbx"), (Format::Xlsx, "out.xlsx")] {
        let own = desk.save(&desk.terminology(Selection::Accepted, format), format, name);
        assert_eq!(desk.load(&own).action, None, "{name}: {:?}", desk.project.history());
        let other = Desk::new();
        other.load(&own);
        let concept = other.exported("rotary kiln").unwrap();
        let status = |text| concept.terms.iter().find(|term| term.text == text).map(|term| term.status);
        assert_eq!(
            ["turning oven", "Drehofen", "four rotatif"].map(status),
            [Status::Deprecated, Status::Deprecated, Status::Admitted].map(Some),
            "{name}"
        );
        assert_eq!(
            ["de", "fr"].map(|language| &*concept.headword(language).unwrap().text),
            ["Drehrohrofen", "four tournant"]
        );
        assert!(concept.do_not_translate && concept.headword("de").unwrap().gender.is_some(), "{name}");
        assert_eq!(
            (&*concept.notes[0], &*concept.definition("de").unwrap().text),
            ("Never a furnace.", "Ein Ofen.")
        );
    }
}

#[test]
fn each_uploaded_file_has_its_own_outcome() {
    let desk = Desk::new();
    let files = [
        ("good.txt", "The grate cooler is cold."),
        ("empty.txt", ""),
        ("broken.jsonl", "{\"text\": \"The preheater tower is tall.\"}\n{broken\n"),
        ("marks.csv", "term,decision\ncoal,accept\n"),
    ];
    let uploads = files.map(|(name, text)| (name.to_string(), desk.write(name, text)));
    let uploaded = desk.project.upload(uploads.to_vec(), Namesakes::KeepBoth).unwrap();
    for (outcome, said) in uploaded.outcomes.iter().zip(["1 new", "not added", "line 2", "decisions"]) {
        has(&outcome.said, said);
        assert_eq!(outcome.added, outcome.name == "good.txt");
    }
    assert_eq!(
        (
            uploaded.outcomes.len(),
            desk.project.files().unwrap().len(),
            desk.project.status().unwrap().documents
        ),
        (4, 3, 3)
    );
}

#[test]
fn a_namesake_that_holds_other_documents_is_kept_and_can_be_removed() {
    let desk = Desk::new();
    for text in ["The grate cooler is cold.", "The preheater tower is tall."] {
        let file = desk.write("upload.jsonl", json!({ "text": text }).to_string());
        assert_eq!(desk.project.add_uploads(vec![("all.jsonl".into(), file)]).unwrap().new, 1);
    }
    let second = desk.project.files().unwrap().into_iter().find(|file| file.name == "all (2).jsonl").unwrap();
    assert_eq!(desk.project.remove_file(second.id, &second.name).unwrap(), 1);
    assert!(desk.project.remove_file(second.id, &second.name).is_err());
    assert_eq!(desk.project.status().unwrap().documents, 3);
}
