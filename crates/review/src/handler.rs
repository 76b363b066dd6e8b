//! Runs a request's work off the network thread, only so many at a time, and words its answer.

use std::error::Error;
use std::sync::Arc;

use axum::body::to_bytes;
use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodRouter, post};
use serde::Serialize;
use serde::de::DeserializeOwned;
use tokio::sync::Semaphore;

use crate::session::Session;

/// Names the project that a page was loaded for.
const PROJECT_HEADER: &str = "termhood-project";
const OTHER_PROJECT: &str =
    "Another project is open at this address. Start this page's project again, or reload to see the other.";

/// Requests of one kind wait their turn before their bodies are read, which bounds the memory that they take.
/// Each kind has a lane of its own, so that a decision never waits for an export or an upload.
pub struct Lane {
    turns: Semaphore,
    most_bytes: usize,
}

impl Lane {
    const fn new(turns: usize, most_bytes: usize) -> Self {
        Self { turns: Semaphore::const_new(turns), most_bytes }
    }
}

const REQUEST_BYTES: usize = 32 << 20;
/// The page states the same limit before it sends anything.
const UPLOAD_BYTES: usize = 513 << 20;
pub static DECIDING: Lane = Lane::new(2, REQUEST_BYTES);
pub static LOOKING: Lane = Lane::new(2, REQUEST_BYTES);
pub static EXPORTING: Lane = Lane::new(1, REQUEST_BYTES);
pub static UPLOADING: Lane = Lane::new(1, UPLOAD_BYTES);
/// The turns of all lanes together.
pub const WORKERS: usize = 6;

pub type Answer = Result<Response, Box<dyn Error + Send + Sync>>;

pub fn reply(value: &impl Serialize) -> Answer {
    Ok(([(CONTENT_TYPE, "application/json")], serde_json::to_vec(value)?).into_response())
}

/// Nothing was done, and will be only if the request comes again with an answer.
pub fn ask(question: String) -> Answer {
    Ok((StatusCode::CONFLICT, question).into_response())
}

pub fn raw(
    lane: &'static Lane,
    work: impl Fn(&Session, &[u8]) -> Answer + Copy + Send + Sync + 'static,
) -> MethodRouter<Arc<Session>> {
    post(async move |State(session): State<Arc<Session>>, request: Request| {
        if request.headers().get(PROJECT_HEADER).is_some_and(|project| *project != session.fingerprint) {
            return (StatusCode::PRECONDITION_FAILED, OTHER_PROJECT).into_response();
        }
        let turn = lane.turns.acquire().await;
        let Ok(body) = to_bytes(request.into_body(), lane.most_bytes).await else {
            let message =
                format!("the request was cut short, or is larger than {} MB", lane.most_bytes >> 20);
            return (StatusCode::PAYLOAD_TOO_LARGE, message).into_response();
        };
        // The turn ends with the work, even if the page has stopped waiting for it.
        let outcome = tokio::task::spawn_blocking(move || {
            let _turn = turn;
            work(&session, &body)
        });
        match outcome.await {
            Ok(Ok(response)) => response,
            Ok(Err(error)) => (StatusCode::UNPROCESSABLE_ENTITY, error.to_string()).into_response(),
            Err(error) => (StatusCode::INTERNAL_SERVER_ERROR, error.to_string()).into_response(),
        }
    })
}

pub fn typed<T: DeserializeOwned + 'static>(
    lane: &'static Lane,
    work: fn(&Session, T) -> Answer,
) -> MethodRouter<Arc<Session>> {
    raw(lane, move |session, body| work(session, serde_json::from_slice(body)?))
}
