//! A small project in a temporary folder, and a page's way of talking to it.

use std::cell::Cell;
use std::fs;
use std::path::PathBuf;

use serde_json::{Value, json};
use termhood_engine::Result;
use termhood_project::review::{Conflicts, Loaded, Ordering, Outcome, Review};
use termhood_project::{Project, Reading, Selection};
use termhood_termbase::{Concept, Format, Terminology};

pub const KILN: &str = "The rotary kiln heats the raw meal. A rotary kiln is a long steel tube that turns slowly. \
    Rotary kilns burn coal. The cement kiln makes clinker, and fly ash is mixed with the clinker.";
pub const MILL: &str = "The ball mill grinds the clinker with gypsum. Fly ash goes to the ball mill too. \
    The conveyor belts are long.";

pub struct Desk {
    pub folder: tempfile::TempDir,
    pub project: Project,
    pub review: Review,
    requests: Cell<i64>,
}

impl Desk {
    pub fn new() -> Self {
        Self::of(&[KILN, MILL])
    }

    pub fn of(texts: &[&str]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let files: Vec<PathBuf> = (0..texts.len()).map(|n| folder.path().join(format!("{n}.txt"))).collect();
        files.iter().zip(texts).for_each(|(file, text)| fs::write(file, text).unwrap());
        let project = Project::open_or_create(folder.path().join("p")).unwrap();
        project.add(files, &Reading::default().language("en")).unwrap();
        Self { review: Review::open(&project).unwrap(), folder, project, requests: Cell::new(0) }
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.folder.path().join(name);
        fs::write(&path, content).unwrap();
        path
    }

    pub fn restart(&mut self) {
        self.review = Review::open(&self.project).unwrap();
    }

    pub fn add(&mut self, name: &str, text: &str) {
        self.project.add([self.write(name, text)], &Reading::default()).unwrap();
        self.restart();
    }

    pub fn summary(&self) -> Value {
        json!(self.review.summary(1000))
    }

    pub fn details(&self, form: &str) -> Value {
        json!(self.review.details(form, 1000).unwrap())
    }

    pub fn card(&self, form: &str) -> Value {
        self.details(form)["card"].take()
    }

    /// How a command names the concept that has this form.
    pub fn id(&self, form: &str) -> Value {
        json!({ "id": self.card(form)["id"] })
    }

    pub fn category(&self, name: &str) -> Value {
        let summary = self.summary();
        summary["categories"].as_array().unwrap().iter().find(|known| known["name"] == name).unwrap().clone()
    }

    pub fn request(&self, client: &str, seen: i64, confirmed: bool, command: Value) -> Value {
        self.requests.set(self.requests.get() + 1);
        json!({ "client": client, "number": self.requests.get(), "seen": seen, "confirmed": confirmed, "command": command })
    }

    pub fn send(&self, request: &Value) -> Result<Outcome> {
        self.review.submit(&serde_json::from_value(request.clone()).unwrap())
    }

    pub fn attempt(&self, command: Value) -> Result<Outcome> {
        self.send(&self.request("tab", self.summary()["action"].as_i64().unwrap(), false, command))
    }

    #[track_caller]
    pub fn run(&self, command: Value) -> i64 {
        match self.attempt(command).unwrap() {
            Outcome::Done(action) => action.unwrap(),
            Outcome::Question(question) => panic!("{question}"),
        }
    }

    #[track_caller]
    pub fn confirm(&self, command: Value) {
        assert!(matches!(self.attempt(command.clone()).unwrap(), Outcome::Question(_)));
        assert!(matches!(self.send(&self.request("tab", 0, true, command)).unwrap(), Outcome::Done(Some(_))));
    }

    #[track_caller]
    pub fn refusal(&self, command: Value) -> String {
        self.attempt(command).unwrap_err().to_string()
    }

    pub fn decide(&self, form: &str, decision: &str) -> i64 {
        self.run(json!({ "kind": "decide", "concepts": [{ "form": form }], "decision": decision }))
    }

    pub fn accept_as(&self, form: &str, category: &str) -> i64 {
        self.run(json!({ "kind": "decide", "concepts": [{ "form": form }], "decision": "accept", "category": { "name": category } }))
    }

    pub fn undo(&self, action: i64) {
        self.run(json!({ "kind": "undo", "action": action }));
    }

    pub fn terminology(&self, selection: Selection, format: Format) -> Terminology {
        self.review.terminology(selection, format, &Ordering::default()).unwrap()
    }

    pub fn exported(&self, headword: &str) -> Option<Concept> {
        self.terminology(Selection::Accepted, Format::Tbx2)
            .concepts
            .into_iter()
            .find(|concept| concept.terms[0].text == headword)
    }

    pub fn save(&self, terminology: &Terminology, format: Format, name: &str) -> PathBuf {
        let path = self.folder.path().join(name);
        terminology.save(format, &path).unwrap();
        path
    }

    pub fn offer(&self, file: &std::path::Path, conflicts: Conflicts) -> Outcome<Loaded> {
        self.review.load(&self.review.read_sheet(file).unwrap(), "file", conflicts).unwrap()
    }

    #[track_caller]
    pub fn load(&self, file: &std::path::Path) -> Loaded {
        let Outcome::Done(loaded) = self.offer(file, Conflicts::KeepNewer) else { panic!("a question") };
        loaded
    }
}

pub fn texts(concept: &Concept) -> Vec<&str> {
    concept.terms.iter().map(|term| term.text.as_str()).collect()
}

#[track_caller]
pub fn has(text: impl AsRef<str>, part: &str) {
    assert!(text.as_ref().contains(part), "{part:?} is not in {:?}", text.as_ref());
}
