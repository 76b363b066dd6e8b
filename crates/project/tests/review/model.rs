//! Random edits, undos, repeated and lost requests, two clients and restarts, against a simple model.

use std::collections::BTreeMap;

use fastrand::Rng;
use serde_json::{Value, json};
use termhood_project::Selection;
use termhood_project::review::Outcome;
use termhood_termbase::{Format, Standing};

use crate::desk::Desk;

/// With how often each occurs.
const TERMS: [(&str, u64); 6] =
    [("coal", 1), ("clinker", 3), ("gypsum", 1), ("fly ash", 2), ("ball mill", 2), ("raw meal", 1)];
const CATEGORIES: usize = 2;
const STEPS: usize = 150;

/// Terms and categories are known by their places.
#[derive(Clone, Debug)]
enum Step {
    Decide(usize, Option<&'static str>),
    Define(usize, String),
    Categorise(usize, usize),
    Prefer(usize, String),
    Merge(usize, usize),
    Split(usize, usize),
    Rename(usize, String),
}

impl Step {
    /// The terms that it is about, and after them the categories.
    fn touches(&self) -> Vec<usize> {
        match *self {
            Self::Decide(term, _)
            | Self::Define(term, _)
            | Self::Prefer(term, _)
            | Self::Categorise(term, _) => vec![term],
            Self::Merge(term, host) | Self::Split(term, host) => vec![term, host],
            Self::Rename(category, _) => vec![TERMS.len() + category],
        }
    }
}

/// Each value with the term from which it was inherited, if it was.
#[derive(Clone, Debug, Default, PartialEq)]
struct Term {
    decision: Option<(&'static str, Option<usize>)>,
    definition: Option<(String, Option<usize>)>,
    category: Option<(usize, Option<usize>)>,
    preferred: Option<String>,
    host: Option<usize>,
}

#[derive(Clone, Debug, Default, PartialEq)]
struct Model {
    terms: [Term; TERMS.len()],
    names: [String; CATEGORIES],
}

impl Model {
    fn replay<'a>(steps: impl Iterator<Item = &'a Step>) -> Self {
        let mut model = Self { names: ["first", "second"].map(String::from), ..Self::default() };
        steps.for_each(|step| model.apply(step.clone()));
        model
    }

    fn apply(&mut self, step: Step) {
        match step {
            Step::Decide(term, decision) => {
                self.terms[term].decision = decision.map(|decision| (decision, None))
            }
            Step::Define(term, text) => self.terms[term].definition = Some((text, None)),
            Step::Categorise(term, category) => self.terms[term].category = Some((category, None)),
            Step::Prefer(term, form) => self.terms[term].preferred = Some(form),
            Step::Rename(category, name) => self.names[category] = name,
            Step::Merge(term, host) => {
                self.terms[term].host = Some(host);
                let (brought, own, from) = (self.terms[term].clone(), &mut self.terms[host], Some(term));
                let accepted = brought.decision.filter(|&(decision, _)| decision == "accept");
                own.decision = own.decision.or(accepted.map(|(decision, _)| (decision, from)));
                own.definition = own.definition.take().or(brought.definition.map(|(text, _)| (text, from)));
                own.category = own.category.or(brought.category.map(|(category, _)| (category, from)));
            }
            Step::Split(term, host) => {
                self.terms[term].host = None;
                let own = &mut self.terms[host];
                own.decision.take_if(|(_, from)| *from == Some(term));
                own.definition.take_if(|(_, from)| *from == Some(term));
                own.category.take_if(|(_, from)| *from == Some(term));
            }
        }
    }

    fn top(&self, term: usize) -> usize {
        self.terms[term].host.map_or(term, |host| self.top(host))
    }

    fn decision(&self, term: usize) -> Option<&'static str> {
        self.terms[term].decision.map(|(decision, _)| decision)
    }

    /// What a card says of a term that is not merged.
    fn card(&self, term: usize) -> Value {
        let own = &self.terms[term];
        let frequency: u64 =
            (0..TERMS.len()).filter(|&other| self.top(other) == term).map(|other| TERMS[other].1).sum();
        json!([
            own.preferred.as_deref().unwrap_or(TERMS[term].0),
            frequency,
            self.decision(term),
            own.category.map(|(category, _)| &self.names[category]),
            own.definition.as_ref().map(|(text, _)| text),
        ])
    }

    /// A step that the page could ask for in this state.
    fn choose(&self, random: &mut Rng, serial: usize) -> Step {
        let tops: Vec<usize> = (0..TERMS.len()).filter(|&term| self.top(term) == term).collect();
        let (term, other) = (random.choice(tops.clone()).unwrap(), random.choice(tops).unwrap());
        let member = (0..TERMS.len()).find(|&member| self.terms[member].host == Some(term));
        match (random.u8(0..10), member) {
            (0, _) => Step::Define(term, format!("Definition {serial}.")),
            (1, _) => Step::Categorise(term, random.usize(0..CATEGORIES)),
            (2, _) => Step::Prefer(term, format!("headword {serial}")),
            (3, _) => Step::Rename(random.usize(0..CATEGORIES), format!("name {serial}")),
            (4, _) if term != other => Step::Merge(other, term),
            (5 | 6, Some(member)) => Step::Split(member, term),
            _ => Step::Decide(term, random.choice([Some("accept"), Some("reject"), None]).unwrap()),
        }
    }
}

struct Trial {
    desk: Desk,
    ids: [Value; TERMS.len()],
    categories: [Value; CATEGORIES],
    /// By action: the step, and whether it stands.
    history: BTreeMap<i64, (Step, bool)>,
    last: i64,
    /// The requests that became actions, to be sent again.
    answered: Vec<(Value, Outcome)>,
}

impl Trial {
    fn new() -> Self {
        let desk = Desk::new();
        let categories = ["first", "second"].map(|name| {
            desk.run(json!({ "kind": "create-category", "name": name }));
            json!({ "id": desk.category(name)["id"] })
        });
        Self {
            ids: TERMS.map(|(term, _)| desk.id(term)),
            categories,
            desk,
            history: BTreeMap::new(),
            last: 2,
            answered: Vec::new(),
        }
    }

    fn model(&self) -> Model {
        Model::replay(self.history.values().filter(|(_, stands)| *stands).map(|(step, _)| step))
    }

    fn command(&self, step: &Step) -> Value {
        let (ids, categories) = (&self.ids, &self.categories);
        match step {
            Step::Decide(term, decision) => {
                json!({ "kind": "decide", "concepts": [ids[*term]], "decision": decision })
            }
            Step::Define(term, text) => json!({ "kind": "define", "concept": ids[*term], "text": text }),
            Step::Categorise(term, category) => {
                json!({ "kind": "categorise", "concepts": [ids[*term]], "category": categories[*category] })
            }
            Step::Prefer(term, form) => json!({ "kind": "prefer", "concept": ids[*term], "form": form }),
            Step::Merge(term, host) => {
                json!({ "kind": "merge", "concepts": [ids[*term]], "into": ids[*host] })
            }
            Step::Split(term, host) => {
                json!({ "kind": "split", "concept": ids[*host], "form": TERMS[*term].0 })
            }
            Step::Rename(category, name) => {
                json!({ "kind": "rename-category", "category": categories[*category], "to": name })
            }
        }
    }

    /// Returns whether the request became an action.
    fn send(&mut self, request: Value, random: &mut Rng) -> Result<bool, String> {
        let outcome = self.desk.send(&request).map_err(|error| error.to_string())?;
        if outcome != Outcome::Done(Some(self.last + 1)) {
            assert!(matches!(outcome, Outcome::Question(_)), "{request}: {outcome:?}");
            return Ok(false);
        }
        self.last += 1;
        // The reply is lost, perhaps with the server, and the page asks again.
        if random.u8(0..8) == 0 {
            self.desk.restart();
            assert_eq!(self.desk.send(&request).unwrap(), outcome);
        }
        self.answered.push((request, outcome));
        Ok(true)
    }

    fn edit(&mut self, client: &str, (seen, view): &(i64, Model), random: &mut Rng, serial: usize) {
        let (step, now) = (view.choose(random, serial), self.model());
        let is_possible = match step {
            Step::Split(term, host) if now.top(host) == host && now.terms[term].host != Some(host) => return,
            Step::Split(_, host) => now.top(host) == host,
            Step::Rename(..) => true,
            _ => step.touches().iter().all(|&term| now.top(term) == term),
        };
        let is_unseen = matches!(step, Step::Decide(term, wanted) if ![None, wanted, view.decision(term)].contains(&now.decision(term)));
        let Ok(mut is_done) = self.send(self.desk.request(client, *seen, false, self.command(&step)), random)
        else {
            return assert!(!is_possible, "{step:?} was refused");
        };
        assert!(is_possible && !(is_done && is_unseen), "{step:?} was carried out");
        assert!(
            is_done || *seen < self.last || matches!(step, Step::Merge(..)),
            "{step:?} raised a question"
        );
        if !is_done && random.bool() {
            is_done = self.send(self.desk.request(client, *seen, true, self.command(&step)), random).unwrap();
            assert!(is_done);
        }
        self.history.extend(is_done.then_some((self.last, (step, true))));
    }

    fn reverse(&mut self, client: &str, random: &mut Rng) {
        let Some(action) = random.choice(self.history.keys().rev().take(8).copied().collect::<Vec<_>>())
        else {
            return;
        };
        let (step, stands) = self.history[&action].clone();
        let command = json!({ "kind": if stands { "undo" } else { "redo" }, "action": action });
        let is_related = |other: &Step| other.touches().iter().any(|part| step.touches().contains(part));
        let is_followed =
            self.history.range(action + 1..).any(|(_, (later, stands))| *stands && is_related(later));
        match self.send(self.desk.request(client, self.last, false, command), random) {
            Ok(is_done) => self.history.get_mut(&action).unwrap().1 ^= is_done,
            Err(reason) => assert!(
                reason.contains("stands in the way") && (is_followed || !stands),
                "{step:?}: {reason}"
            ),
        }
    }

    fn check(&self, context: &str) {
        let (model, summary) = (self.model(), self.desk.summary());
        let ids = self.ids.each_ref().map(|id| serde_json::from_value(id["id"].clone()).unwrap());
        let cards = json!(self.desk.review.cards(&ids));
        let base = self.desk.terminology(Selection::Decided, Format::Tsv);
        for term in 0..TERMS.len() {
            let (card, expected) = (&cards[term], (model.top(term) == term).then(|| model.card(term)));
            let shown = card.is_object().then(|| {
                json!(["term", "frequency", "decision", "category", "definition"].map(|key| &card[key]))
            });
            assert_eq!(shown, expected, "{context}");
            let exported = base
                .concepts
                .iter()
                .find(|concept| self.ids[term]["id"] == concept.id.as_str())
                .map(|concept| {
                    let decision = if concept.standing == Standing::Accepted { "accept" } else { "reject" };
                    let definition = concept.definitions.first().map(|definition| &definition.text);
                    json!([
                        concept.terms[0].text,
                        concept.figures.unwrap().frequency,
                        decision,
                        concept.categories.first(),
                        definition
                    ])
                });
            assert_eq!(exported, expected.filter(|_| model.decision(term).is_some()), "{context}");
        }
        let count = |decision| {
            (0..TERMS.len())
                .filter(|&term| model.top(term) == term && model.decision(term) == Some(decision))
                .count()
        };
        let counts =
            json!([summary["accepted"], summary["rejected"], base.concepts.len(), summary["action"]]);
        assert_eq!(
            counts,
            json!([count("accept"), count("reject"), count("accept") + count("reject"), self.last]),
            "{context}"
        );
    }
}

#[test]
fn state_counts_and_export_agree_with_the_model_at_every_step() {
    for seed in 0..8 {
        let (mut random, mut trial) = (Rng::with_seed(seed), Trial::new());
        let mut views = [(); 2].map(|()| (trial.last, trial.model()));
        for serial in 0..STEPS {
            let client = random.usize(0..2);
            let (name, before) = (["one", "two"][client], trial.last);
            match random.u8(0..12) {
                0 => trial.desk.restart(),
                1 => {
                    if let Some((request, outcome)) = random.choice(&trial.answered) {
                        assert_eq!(&trial.desk.send(request).unwrap(), outcome);
                    }
                }
                // A request is lost on its way, and its number is never seen.
                2 => drop(trial.desk.request(name, 0, false, Value::Null)),
                3..=5 => trial.reverse(name, &mut random),
                _ => trial.edit(name, &views[client], &mut random, serial),
            }
            if trial.last > before || random.bool() {
                views[client] = (trial.last, trial.model());
            }
            trial.check(&format!(
                "seed {seed}, step {serial}, after {:?}",
                trial.history.iter().rev().take(8).collect::<Vec<_>>()
            ));
        }
    }
}
