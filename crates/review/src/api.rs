//! The page's requests. Each is a POST that is answered with JSON, a file, or a message for the user.

use std::error::Error;
use std::sync::Arc;

use axum::Router;
use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, State};
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodRouter, post};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::json;
use termhood::project::Selection;
use termhood::project::review::{Change, Filter};

use crate::session::Session;
use crate::upload;

/// How much of the queue the page is sent.
const QUEUE: usize = 14;
const MOST_LINES: usize = 1000;
const REQUEST_BYTES: usize = 32 << 20;
/// The page states the same limit before it sends anything.
const UPLOAD_BYTES: usize = 513 << 20;

pub type Answer = Result<Response, Box<dyn Error + Send + Sync>>;

pub fn reply(value: &impl Serialize) -> Answer {
    Ok(([(CONTENT_TYPE, "application/json")], serde_json::to_vec(value)?).into_response())
}

fn raw(
    work: impl Fn(&Session, &[u8]) -> Answer + Copy + Send + Sync + 'static,
    limit: usize,
) -> MethodRouter<Arc<Session>> {
    let handler =
        async move |State(session): State<Arc<Session>>, body: Bytes| match tokio::task::spawn_blocking(
            move || work(&session, &body),
        )
        .await
        {
            Ok(Ok(response)) => response,
            Ok(Err(error)) => (StatusCode::UNPROCESSABLE_ENTITY, error.to_string()).into_response(),
            Err(error) => (StatusCode::INTERNAL_SERVER_ERROR, error.to_string()).into_response(),
        };
    post(handler).layer(DefaultBodyLimit::max(limit))
}

fn typed<T: DeserializeOwned + 'static>(work: fn(&Session, T) -> Answer) -> MethodRouter<Arc<Session>> {
    raw(move |session, body| work(session, serde_json::from_slice(body)?), REQUEST_BYTES)
}

#[derive(Deserialize)]
struct Lookup {
    term: String,
    lines: usize,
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
}

fn change(session: &Session, change: Change) -> Answer {
    let review = session.review();
    let action = review.change(&change)?;
    session.wake();
    reply(&json!({ "action": action, "summary": review.summary(QUEUE) }))
}

fn export(session: &Session, Export { format, terms, length }: Export) -> Answer {
    let selection = match terms {
        Terms::Accepted => Selection::Accepted,
        Terms::Decided => Selection::Decided,
        Terms::Undecided => Selection::Undecided(length),
    };
    let (review, format, mut file) = (session.review(), format.parse()?, Vec::new());
    review.catch_up()?;
    review.export(selection, format)?.write(format, &mut file)?;
    Ok(file.into_response())
}

pub fn routes() -> Router<Arc<Session>> {
    let details = |session: &Session, Lookup { term, lines }| {
        reply(&session.review().details(&term, lines.min(MOST_LINES))?)
    };
    Router::new()
        .route("/api/summary", raw(|session, _| reply(&session.review().summary(QUEUE)), REQUEST_BYTES))
        .route("/api/progress", raw(|session, _| reply(&session.review().progress()), REQUEST_BYTES))
        .route("/api/table", typed(|session, filter: Filter| reply(&session.review().table(&filter))))
        .route("/api/details", typed(details))
        .route("/api/change", typed(change))
        .route("/api/export", typed(export))
        .route("/api/documents", raw(upload::documents, UPLOAD_BYTES))
        .route("/api/decisions", raw(upload::decisions, UPLOAD_BYTES))
}
