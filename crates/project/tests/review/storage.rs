//! Damaged journals, and projects of every format.

use std::fs;
use std::path::Path;

use serde_json::json;
use termhood_project::{Decision, Label, Project, Selection};
use termhood_termbase::Format;

use crate::desk::{Desk, has};

const SECTOR: usize = 512;

#[test]
fn damage_to_any_sector_is_noticed_and_the_copy_recovers_everything() {
    let desk = Desk::new();
    for round in 0..12 {
        let concepts: Vec<_> = (0..12).map(|n| json!({ "form": format!("term {round} {n}") })).collect();
        desk.run(json!({ "kind": "decide", "concepts": concepts, "decision": "accept" }));
    }
    let (project, labels) = (desk.project.clone(), desk.project.labels().unwrap());
    drop(desk.review);
    let journal = project.folder().join("decisions.sqlite");
    let sound = fs::read(&journal).unwrap();
    let mut refusals = 0;
    for start in (0..sound.len()).step_by(SECTOR) {
        let mut bytes = sound.clone();
        bytes[start..start + SECTOR].fill(0);
        fs::write(&journal, bytes).unwrap();
        match project.labels() {
            Ok(read) => assert_eq!(read, labels, "the sector at {start} held no data"),
            Err(error) => {
                has(error.to_string(), "damaged");
                refusals += 1;
            }
        }
    }
    assert!(refusals > 15);
    fs::write(&journal, &sound[..sound.len() - 1]).unwrap();
    has(
        project.labels().unwrap_err().to_string(),
        "decisions.copy.sqlite is sound, and goes up to change 12",
    );
    fs::copy(project.folder().join("decisions.copy.sqlite"), &journal).unwrap();
    assert_eq!(project.labels().unwrap(), labels);
}

#[test]
fn a_copy_that_is_newer_than_a_restored_journal_is_set_aside() {
    let mut desk = Desk::new();
    let journal = desk.project.folder().join("decisions.sqlite");
    desk.decide("coal", "accept");
    let backup = fs::read(&journal).unwrap();
    desk.decide("gypsum", "accept");
    fs::write(&journal, backup).unwrap();
    desk.restart();
    desk.decide("clinker", "accept");
    fs::copy(desk.project.folder().join("decisions.copy-1.sqlite"), &journal).unwrap();
    assert_eq!(desk.project.labels().unwrap()[1].term, "gypsum");
}

fn fixture(name: &str) -> (tempfile::TempDir, Project) {
    let folder = tempfile::tempdir().unwrap();
    for file in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)).unwrap()
    {
        let file = file.unwrap();
        fs::copy(file.path(), folder.path().join(file.file_name())).unwrap();
    }
    let project = Project::open(folder.path()).unwrap();
    (folder, project)
}

/// Each decided concept on a line: its id, decision, terms, category, definition and the rest.
fn content(project: &Project) -> Vec<String> {
    let base = project.export(Selection::Decided, Format::Tsv).unwrap().to_terminology();
    let line = |concept: &termhood_termbase::Concept| {
        let terms: Vec<&str> = crate::desk::texts(concept);
        let definitions: Vec<&str> =
            concept.definitions.iter().map(|passage| passage.text.as_str()).collect();
        let (id, standing, categories, notes) =
            (&concept.id, concept.standing, &concept.categories, &concept.notes);
        format!(
            "{terms:?} {standing:?} {categories:?} {definitions:?} {notes:?} {} {} {id}",
            concept.broader.len(),
            concept.do_not_translate
        )
    };
    let mut lines: Vec<String> = base.concepts.iter().map(line).collect();
    lines.extend(
        base.categories
            .iter()
            .map(|category| format!("{} in {:?} {}", category.name, category.broader, category.id)),
    );
    lines.sort();
    lines
}

/// Each fixture was written by the release that brought its format, with every kind of edit that it had, and
/// must never be written again.
#[test]
fn projects_of_every_format_open_whole_and_take_changes() {
    for name in ["project-1", "project-2"] {
        let (folder, project) = fixture(name);
        let expected = fs::read_to_string(folder.path().join("expected.txt")).unwrap();
        let untouched = fs::read(folder.path().join("decisions.sqlite")).unwrap();
        assert_eq!(content(&project).join("\n"), expected.trim_end(), "{name}");
        assert_eq!(fs::read(folder.path().join("decisions.sqlite")).unwrap(), untouched);

        project.decide(&[Label::new("steel tube", Decision::Accept)]).unwrap();
        fs::write(folder.path().join("new.txt"), "The grate cooler is cold.").unwrap();
        project.add([folder.path().join("new.txt")], &Default::default()).unwrap();
        let mut migrated = content(&project);
        assert_eq!(migrated.extract_if(.., |line| line.contains("steel tube\"]")).count(), 1);
        assert_eq!(migrated.join("\n"), expected.trim_end(), "{name}");
        has(fs::read_to_string(folder.path().join("termhood.toml")).unwrap(), "format = 2");
    }
}
