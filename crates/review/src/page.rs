//! The page's files, built into the program.

use axum::Router;
use axum::http::header::CONTENT_TYPE;
use axum::routing::get;

const HTML: &str = "text/html; charset=utf-8";
const STYLE: &str = "text/css; charset=utf-8";
const SCRIPT: &str = "text/javascript; charset=utf-8";

macro_rules! file {
    ($name:literal, $kind:expr) => {
        (concat!("/", $name), $kind, include_str!(concat!("../page/", $name)))
    };
}

const FILES: &[(&str, &str, &str)] = &[
    ("/", HTML, include_str!("../page/index.html")),
    file!("icon.svg", "image/svg+xml"),
    file!("base.css", STYLE),
    file!("views.css", STYLE),
    file!("api.js", SCRIPT),
    file!("categories.js", SCRIPT),
    file!("changes.js", SCRIPT),
    file!("concepts.js", SCRIPT),
    file!("documents.js", SCRIPT),
    file!("dom.js", SCRIPT),
    file!("entry.js", SCRIPT),
    file!("equivalents.js", SCRIPT),
    file!("evidence.js", SCRIPT),
    file!("export.js", SCRIPT),
    file!("fields.js", SCRIPT),
    file!("main.js", SCRIPT),
    file!("messages.js", SCRIPT),
    file!("names.js", SCRIPT),
    file!("outbox.js", SCRIPT),
    file!("progress.js", SCRIPT),
    file!("queue.js", SCRIPT),
    file!("review.js", SCRIPT),
    file!("store.js", SCRIPT),
    file!("table.js", SCRIPT),
    file!("verdict.js", SCRIPT),
];

pub fn routes<S: Clone + Send + Sync + 'static>() -> Router<S> {
    FILES.iter().fold(Router::new(), |routes, &(path, kind, text)| {
        routes.route(path, get(async move || ([(CONTENT_TYPE, kind)], text)))
    })
}
