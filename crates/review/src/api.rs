//! The page's requests. Each is a POST that is answered with JSON, a file, or a message for the user.

use std::sync::Arc;

use axum::Router;
use axum::response::IntoResponse;
use serde::{Deserialize, Serialize};
use termhood::project::Selection;
use termhood::project::review::{
    ActionId, Change, ConceptId, ConceptRef, Filter, Ordering, Outcome, Request, Summary,
};

use crate::handler::{Answer, DECIDING, EXPORTING, LOOKING, UPLOADING, ask, raw, reply, typed};
use crate::session::Session;
use crate::upload;

const USUAL_QUEUE: usize = 14;
const LONGEST_QUEUE: usize = 1000;
const MOST_LINES: usize = 1000;

/// How much of the queue to send, and in which order.
#[derive(Default, Deserialize)]
struct Queue {
    #[serde(flatten)]
    ordering: Ordering,
    length: Option<usize>,
}

#[derive(Deserialize)]
struct Submission {
    request: Request,
    #[serde(default)]
    queue: Queue,
}

#[derive(Serialize)]
struct Recorded {
    action: Option<ActionId>,
    summary: Summary,
}

#[derive(Deserialize)]
struct Lookup {
    id: Option<ConceptId>,
    term: Option<String>,
    lines: usize,
}

#[derive(Deserialize)]
struct Concepts {
    ids: Vec<ConceptId>,
}

#[derive(Deserialize)]
struct File {
    id: i64,
    name: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Terms {
    Accepted,
    Decided,
    Undecided,
}

#[derive(Deserialize)]
struct Export {
    format: String,
    terms: Terms,
    #[serde(default)]
    length: usize,
    #[serde(default)]
    queue: Ordering,
}

fn summarise(session: &Session, Queue { ordering, length }: Queue) -> Summary {
    session.review().summary_by(&ordering, length.unwrap_or(USUAL_QUEUE).min(LONGEST_QUEUE))
}

/// The first release took any body here.
fn summary(session: &Session, body: &[u8]) -> Answer {
    reply(&summarise(session, serde_json::from_slice(body).unwrap_or_default()))
}

fn recorded(session: &Session, action: Option<ActionId>, queue: Queue) -> Answer {
    session.wake();
    reply(&Recorded { action, summary: summarise(session, queue) })
}

fn command(session: &Session, Submission { request, queue }: Submission) -> Answer {
    match session.edit(|review| review.submit(&request))? {
        Outcome::Done(action) => recorded(session, action, queue),
        Outcome::Question(question) => ask(question),
    }
}

fn change(session: &Session, change: Change) -> Answer {
    recorded(session, session.edit(|review| review.change(&change))?, Queue::default())
}

fn details(session: &Session, Lookup { id, term, lines }: Lookup) -> Answer {
    let concept = id.map(ConceptRef::Id).or(term.map(ConceptRef::Form)).ok_or("give an `id` or a `term`")?;
    reply(&session.review().details_of(&concept, lines.min(MOST_LINES))?)
}

fn remove(session: &Session, File { id, name }: File) -> Answer {
    let removed = session.project.remove_file(id, &name)?;
    session.reopen()?;
    reply(&removed)
}

fn export(session: &Session, Export { format, terms, length, queue }: Export) -> Answer {
    let selection = match terms {
        Terms::Accepted => Selection::Accepted,
        Terms::Decided => Selection::Decided,
        Terms::Undecided => Selection::Undecided(length),
    };
    let (review, format, mut file) = (session.review(), format.parse()?, Vec::new());
    review.catch_up()?;
    review.terminology(selection, format, &queue)?.write(format, &mut file)?;
    Ok(file.into_response())
}

pub fn routes() -> Router<Arc<Session>> {
    Router::new()
        .route("/api/summary", raw(&DECIDING, summary))
        .route("/api/command", typed(&DECIDING, command))
        .route("/api/change", typed(&DECIDING, change))
        .route("/api/progress", raw(&LOOKING, |session, _| reply(&session.review().progress())))
        .route(
            "/api/table",
            typed(&LOOKING, |session, filter: Filter| reply(&session.review().table(&filter))),
        )
        .route(
            "/api/listing",
            typed(&LOOKING, |session, filter: Filter| reply(&session.review().listing(&filter))),
        )
        .route(
            "/api/cards",
            typed(&LOOKING, |session, Concepts { ids }| reply(&session.review().cards(&ids))),
        )
        .route("/api/details", typed(&LOOKING, details))
        .route("/api/tree", raw(&LOOKING, |session, _| reply(&session.review().tree()?)))
        .route("/api/sources", raw(&LOOKING, |session, _| reply(&session.project.files()?)))
        .route("/api/export", typed(&EXPORTING, export))
        .route("/api/documents", raw(&UPLOADING, upload::documents))
        .route("/api/decisions", raw(&UPLOADING, upload::decisions))
        .route("/api/remove", typed(&UPLOADING, remove))
}
