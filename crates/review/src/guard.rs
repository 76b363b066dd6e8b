//! Keeps other sites out: a page elsewhere must neither read the documents nor make a decision.

use axum::extract::Request;
use axum::http::{HeaderValue, Method, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
    base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

fn refusal(request: &Request) -> Option<&'static str> {
    let header = |name: &str| request.headers().get(name).map(|value| value.to_str().unwrap_or_default());
    // Any port is allowed, so that a tunnel works. A name that someone else controls could be rebound to us.
    let host = header("host").unwrap_or_default();
    let (name, port) = host.split_once(':').unwrap_or((host, "80"));
    if !matches!(name, "127.0.0.1" | "localhost") || port.parse::<u16>().is_err() {
        return Some("termhood answers only at 127.0.0.1 and localhost");
    }
    let follows_link = request.method() == Method::GET
        && request.uri().path() == "/"
        && header("sec-fetch-dest") == Some("document");
    let foreign = header("origin").is_some_and(|origin| origin.strip_prefix("http://") != Some(host))
        || header("sec-fetch-site").is_some_and(|site| !matches!(site, "same-origin" | "none"))
            && !follows_link;
    if foreign {
        return Some("termhood answers only its own page");
    }
    // No browser sends these types to another origin without asking first.
    let kind = header("content-type").and_then(|kind| kind.split(';').next());
    let plain = request.method() == Method::POST
        && !matches!(kind, Some("application/json" | "application/octet-stream"));
    plain.then_some("send application/json")
}

pub async fn guard(request: Request, next: Next) -> Response {
    let mut response = match refusal(&request) {
        Some(reason) => (StatusCode::FORBIDDEN, reason).into_response(),
        None => next.run(request).await,
    };
    for (name, value) in [
        ("content-security-policy", POLICY),
        ("x-content-type-options", "nosniff"),
        ("cross-origin-resource-policy", "same-origin"),
        ("referrer-policy", "same-origin"),
        ("cache-control", "no-store"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}
