//! What every request passes: only the playground's own page may use the server.

use std::net::IpAddr;
use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::header::{CACHE_CONTROL, HOST, ORIGIN, X_CONTENT_TYPE_OPTIONS};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::{MOST_PROGRAM_BYTES, Server};
use crate::render::Lang;
use crate::render::playground::Refusal;

pub(super) async fn guard(State(server): State<Arc<Server>>, lang: Lang, request: Request, next: Next) -> Response {
    let mut response = match admit(request.headers(), &server.settings.host) {
        Ok(()) => next.run(request).await,
        Err(refusal) => refusal.into_response(),
    };
    // axum's own refusal of a long body is in English.
    let too_large = Refusal::TooLarge { limit: MOST_PROGRAM_BYTES };
    let too_large = (response.status() == StatusCode::PAYLOAD_TOO_LARGE).then_some(too_large);
    if let Some(refusal) = response.extensions_mut().remove::<Refusal>().or(too_large) {
        response = (response.status(), refusal.word(lang)).into_response();
    }
    ([(CACHE_CONTROL, "no-store"), (X_CONTENT_TYPE_OPTIONS, "nosniff")], response).into_response()
}

/// Another site can point its own name at this machine, so the only names trusted are `localhost` and `--host`.
/// And it can post to our address, which its `Origin` gives away.
fn admit(headers: &HeaderMap, own_name: &str) -> Result<(), Refusal> {
    let host = headers.get(HOST).and_then(|host| Authority::try_from(host.as_bytes()).ok());
    let host = host.ok_or(Refusal::ForeignHost)?;
    let is_address = host.host().trim_matches(['[', ']']).parse::<IpAddr>().is_ok();
    if !is_address && !["localhost", own_name].iter().any(|name| name.eq_ignore_ascii_case(host.host())) {
        return Err(Refusal::ForeignHost);
    }
    match headers.get(ORIGIN) {
        Some(origin) if *origin != format!("http://{host}") => Err(Refusal::ForeignOrigin),
        _ => Ok(()),
    }
}
