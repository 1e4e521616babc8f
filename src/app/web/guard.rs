//! Keeps the pages of other sites away from the server, and their scripts out of ours.

use std::net::IpAddr;
use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::header::{CACHE_CONTROL, CONTENT_SECURITY_POLICY, HOST, ORIGIN, X_CONTENT_TYPE_OPTIONS};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::{Refusal, Server};

const POLICY: &str = "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

pub async fn check(State(server): State<Arc<Server>>, request: Request, next: Next) -> Response {
    if let Err(cause) = check_headers(request.headers(), &server.config.hosts) {
        return Refusal::new(StatusCode::FORBIDDEN, cause).into_response();
    }
    let headers =
        [(CONTENT_SECURITY_POLICY, POLICY), (X_CONTENT_TYPE_OPTIONS, "nosniff"), (CACHE_CONTROL, "no-cache")];
    (headers, next.run(request).await).into_response()
}

fn check_headers(headers: &HeaderMap, hosts: &[String]) -> Result<(), String> {
    let host = headers.get(HOST).and_then(|host| Authority::try_from(host.as_bytes()).ok());
    let host = host.ok_or("the request names no Host")?;
    // Another site can point its own name at this machine, but a bare address is nobody's name.
    let name = host.host();
    let is_address = name.trim_matches(['[', ']']).parse::<IpAddr>().is_ok();
    if !is_address
        && !hosts.iter().map(String::as_str).chain(["localhost"]).any(|own| own.eq_ignore_ascii_case(name))
    {
        return Err(format!("this server is not known as {name}; --allow-host {name} would let it be"));
    }
    let is_own = |origin: &[u8]| {
        ["http", "https"]
            .iter()
            .any(|scheme| origin.eq_ignore_ascii_case(format!("{scheme}://{host}").as_bytes()))
    };
    match headers.get(ORIGIN) {
        Some(origin) if !is_own(origin.as_bytes()) => {
            Err("requests from another site's pages are refused".into())
        }
        _ => Ok(()),
    }
}
