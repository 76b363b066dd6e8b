//! Ids, forms, counts, categories, conflicts and undoing.

use serde_json::{Value, json};
use termhood_project::Selection;
use termhood_project::review::Outcome;
use termhood_termbase::Format;

use crate::desk::{Desk, has, texts};

fn prefer(desk: &Desk, term: &str, form: &str) -> Value {
    json!({ "kind": "prefer", "concept": desk.id(term), "form": form })
}

fn merge(desk: &Desk, term: &str, into: &str) -> Value {
    json!({ "kind": "merge", "concepts": [{ "form": term }], "into": desk.id(into) })
}

fn split(desk: &Desk, form: &str) -> Value {
    json!({ "kind": "split", "concept": desk.id(form), "form": form })
}

fn rename(desk: &Desk, name: &str, to: &str) -> Value {
    json!({ "kind": "rename-category", "category": { "id": desk.category(name)["id"] }, "to": to })
}

fn nest(desk: &Desk, name: &str, parent: Option<&str>) -> i64 {
    desk.run(json!({ "kind": "nest-category", "category": { "name": name }, "parent": parent.map(|name| json!({ "name": name })) }))
}

#[test]
fn ids_outlast_restarts_additions_renames_and_exports() {
    let mut desk = Desk::new();
    let shown = desk.card("rotary kiln")["id"].clone();
    desk.accept_as("Rotary Kilns", "machine");
    let ids = |desk: &Desk| {
        let base = desk.terminology(Selection::Accepted, Format::Skos);
        (base.concepts[0].id.to_string(), base.categories[0].id.clone())
    };
    let first = ids(&desk);
    assert_eq!(first.0, shown);
    desk.add("more.txt", &"The rotary kilns are hot. ".repeat(9));
    assert_eq!(
        (desk.card("rotary kiln")["term"].as_str(), ids(&desk)),
        (Some("rotary kilns"), first.clone())
    );
    desk.run(prefer(&desk, "rotary kiln", "turning furnace"));
    desk.run(rename(&desk, "machine", "plant"));
    desk.restart();
    assert_eq!(ids(&desk), first);
}

#[test]
fn a_mistyped_preferred_form_goes_when_it_is_undone_or_corrected() {
    let mut desk = Desk::new();
    let typed = desk.run(prefer(&desk, "fly ash", "fule ash"));
    desk.undo(typed);
    assert!(!desk.summary().to_string().contains("fule"));
    desk.run(prefer(&desk, "fly ash", "fule ash"));
    desk.run(prefer(&desk, "fly ash", "fuel ash"));
    desk.decide("fuel ash", "accept");
    assert_eq!(texts(&desk.exported("fuel ash").unwrap()), ["fuel ash", "fly ash"]);
    assert!(desk.review.details("fule ash", 0).is_err());

    desk.add("later.txt", "The fuel ash is grey. We sell fuel ash.");
    assert_eq!(desk.card("fuel ash")["frequency"], 4);
    assert_eq!(desk.id("fuel ash"), desk.id("fly ash"));
}

#[test]
fn merges_that_undo_a_decision_are_asked_about_and_nonsense_is_refused() {
    let desk = Desk::new();
    for term in ["rotary kiln", "cement kiln", "clinker"] {
        desk.decide(term, "accept");
    }
    desk.decide("coal", "reject");
    has(desk.refusal(merge(&desk, "qqq zzz", "clinker")), "not among the terms");
    let released = json!({ "kind": "merge", "terms": ["clinker"], "into": "coal" });
    assert!(desk.review.change(&serde_json::from_value(released).unwrap()).is_err());
    desk.confirm(prefer(&desk, "rotary kiln", "cement kiln"));
    desk.confirm(merge(&desk, "clinker", "coal"));
    assert_eq!(desk.summary()["accepted"], 1);
}

#[test]
fn splitting_a_merged_term_off_puts_both_back_as_they_were() {
    let desk = Desk::new();
    desk.accept_as("rotary kiln", "machine");
    desk.run(json!({ "kind": "define", "concept": desk.id("rotary kiln"), "text": "A furnace." }));
    desk.run(merge(&desk, "cement kiln", "rotary kiln"));
    let cards = || {
        ["rotary kiln", "ball mill"].map(|term| {
            let mut card = desk.card(term);
            card["seen"].take();
            card
        })
    };
    let before = cards();
    desk.run(merge(&desk, "rotary kiln", "ball mill"));
    assert_eq!(desk.card("ball mill")["definition"], "A furnace.");
    desk.run(split(&desk, "rotary kiln"));
    assert_eq!(cards(), before);
}

#[test]
fn each_place_is_counted_once_before_and_after_a_restart() {
    let mut desk = Desk::of(&[
        "The wind turbine rotor turns. The rotor of a wind turbine is heavy. Two wind turbines stand here.",
        "In vitro tests are cheap. We grew cells in vitro. Patients with A-T lack it, as a T cell does. A-T is rare.",
    ]);
    desk.run(merge(&desk, "wind turbine rotor", "rotor"));
    desk.run(split(&desk, "wind turbines"));
    let shown = desk.card("A-T")["frequency"].as_u64().unwrap();
    for term in ["in vitro", "A-T", "turns"] {
        desk.decide(term, "accept");
    }
    for _ in 0..2 {
        for (term, count) in
            [("rotor", 2), ("wind turbine", 2), ("wind turbines", 1), ("in vitro", 2), ("A-T", shown)]
        {
            let details = desk.details(term);
            let lines = details["concordance"].as_array().unwrap().len() as u64;
            assert_eq!(
                (details["card"]["term"].as_str(), details["card"]["frequency"].as_u64(), lines),
                (Some(term), Some(count), count)
            );
        }
        desk.restart();
    }
}

#[test]
fn a_request_is_carried_out_once_and_never_over_an_unseen_change() {
    let mut desk = Desk::new();
    let (coal, clinker) = (desk.id("coal"), desk.id("clinker"));
    let rejection =
        desk.request("one", 0, false, json!({ "kind": "decide", "concepts": [coal], "decision": "reject" }));
    let outcome = desk.send(&rejection).unwrap();
    desk.restart();
    assert_eq!((desk.send(&rejection).unwrap(), &desk.summary()["action"]), (outcome, &json!(1)));

    let both = json!({ "kind": "decide", "concepts": [clinker, coal], "decision": "accept" });
    let Outcome::Question(question) = desk.send(&desk.request("two", 0, false, both.clone())).unwrap() else {
        panic!()
    };
    has(question, "`coal` has been rejected in another tab");
    assert_eq!(desk.summary()["accepted"], 0);
    assert_eq!(desk.send(&desk.request("two", 1, false, both)).unwrap(), Outcome::Done(Some(2)));

    desk.run(merge(&desk, "coal", "clinker"));
    has(
        desk.refusal(json!({ "kind": "decide", "concepts": [coal], "decision": "reject" })),
        "has been merged",
    );
}

#[test]
fn a_renamed_category_keeps_its_place_and_is_renamed_back_whole() {
    let desk = Desk::new();
    desk.accept_as("rotary kiln", "kiln");
    let renaming = desk.run(rename(&desk, "kiln", "furnace"));
    nest(&desk, "machine", None);
    nest(&desk, "furnace", Some("machine"));
    desk.accept_as("cement kiln", "furnace");
    desk.undo(renaming);
    assert_eq!(desk.summary()["categories"].as_array().unwrap().len(), 2);
    assert_eq!((&desk.category("kiln")["terms"], &desk.category("machine")["total"]), (&json!(2), &json!(2)));

    nest(&desk, "plant", None);
    desk.confirm(rename(&desk, "machine", "Plant"));
    assert_eq!(desk.category("kiln")["parent"], "plant");

    nest(&desk, "empty", None);
    let mut skos = Vec::new();
    desk.terminology(Selection::Accepted, Format::Skos).write(Format::Skos, &mut skos).unwrap();
    has(String::from_utf8(skos).unwrap(), "\"empty\"");
}

#[test]
fn an_undo_that_would_be_wrong_is_refused_with_the_reason() {
    let desk = Desk::new();
    let undoing = |action: i64| json!({ "kind": "undo", "action": action });
    let (accepted, rejected) = (desk.decide("coal", "accept"), desk.decide("coal", "reject"));
    has(desk.refusal(undoing(accepted)), "Rejected “coal”");
    desk.undo(rejected);
    desk.undo(accepted);
    has(desk.refusal(json!({ "kind": "redo", "action": rejected })), "Accepted “coal”");
    for action in [accepted, rejected] {
        desk.run(json!({ "kind": "redo", "action": action }));
    }
    assert_eq!(desk.card("coal")["decision"], "reject");

    let parted = desk.run(split(&desk, "Rotary kilns"));
    desk.decide("Rotary kilns", "reject");
    has(desk.refusal(undoing(parted)), "Rejected “Rotary kilns”");

    desk.accept_as("clinker", "product");
    let renaming = desk.run(rename(&desk, "product", "material"));
    desk.accept_as("gypsum", "product");
    has(desk.refusal(undoing(renaming)), "share a name");
}

#[test]
fn the_history_names_its_terms_and_search_ignores_hyphens() {
    let desk = Desk::new();
    let concepts = ["coal", "clinker", "gypsum", "fly ash", "ball mill"].map(|term| desk.id(term));
    desk.run(json!({ "kind": "decide", "concepts": concepts, "decision": "accept" }));
    assert_eq!(
        json!(desk.review.progress())["steps"][0]["said"],
        "Accepted “coal”, “clinker”, “gypsum” and 2 more"
    );
    let page = desk.review.table(&serde_json::from_value(json!({ "search": "y-ASH", "limit": 9 })).unwrap());
    assert_eq!(json!(page)["rows"][0]["term"], "fly ash");
}

#[test]
fn the_dictionary_form_is_offered_and_taken_only_as_shown() {
    let desk = Desk::new();
    let card = desk.card("conveyor belts");
    assert_eq!(
        (&card["term"], &card["dictionary_form"]),
        (&json!("conveyor belts"), &json!("conveyor belt"))
    );
    let headwords = json!({ card["id"].as_str().unwrap(): "conveyor belt" });
    desk.run(json!({ "kind": "decide", "concepts": [{ "id": card["id"] }], "decision": "accept", "headwords": headwords }));
    assert_eq!(texts(&desk.exported("conveyor belt").unwrap()), ["conveyor belt", "conveyor belts"]);
}

#[test]
fn concepts_are_placed_without_circles() {
    let desk = Desk::new();
    for term in ["kiln", "rotary kiln", "ball mill"] {
        desk.decide(term, "accept");
    }
    let place =
        |term, broader: &[Value]| json!({ "kind": "place", "concept": desk.id(term), "broader": broader });
    let above = |term| {
        desk.exported(term).unwrap().broader.iter().map(|id| json!({ "id": id.as_str() })).collect::<Vec<_>>()
    };
    assert_eq!(above("rotary kiln"), [desk.id("kiln")]);
    desk.run(place("kiln", &[desk.id("rotary kiln")]));
    assert_eq!((above("kiln"), above("rotary kiln")), (vec![desk.id("rotary kiln")], vec![]));
    has(desk.refusal(place("rotary kiln", &[desk.id("kiln")])), "under it");
}
