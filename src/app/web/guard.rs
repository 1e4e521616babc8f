//! Keeps the pages of other sites away from the server, and their scripts out of ours.

use std::net::IpAddr;
use std::str::FromStr;
use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::header::{CACHE_CONTROL, CONTENT_SECURITY_POLICY, HOST, ORIGIN, X_CONTENT_TYPE_OPTIONS};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, Method, StatusCode, Uri};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use tower_http::cors::{AllowHeaders, AllowOrigin, CorsLayer};

use super::{Refusal, Server};

const POLICY: &str = "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

/// A site as a browser names it, such as `https://club.example`. `*` is any, and `null` a page in a file.
#[derive(Clone)]
pub struct Origin(String);

impl FromStr for Origin {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let expected =
            "expected a site such as https://club.example or http://localhost:3000, with no path, or *";
        if ["*", "null"].contains(&text) {
            return Ok(Self(text.into()));
        }
        let uri: Uri = text.parse().map_err(|_| expected)?;
        let (scheme, host) =
            uri.scheme_str().zip(uri.host()).filter(|_| uri.path() == "/").ok_or(expected)?;
        let port = uri.port_u16().filter(|&port| !matches!((scheme, port), ("http", 80) | ("https", 443)));
        Ok(Self(format!("{scheme}://{host}{}", port.map(|port| format!(":{port}")).unwrap_or_default())))
    }
}

/// Lets a page read the answer. Which pages get this far is settled by [`check`].
pub fn cors() -> CorsLayer {
    CorsLayer::new()
        .allow_origin(AllowOrigin::mirror_request())
        .allow_methods([Method::POST])
        .allow_headers(AllowHeaders::mirror_request())
        .allow_private_network(true)
}

pub async fn check(State(server): State<Arc<Server>>, request: Request, next: Next) -> Response {
    let invited = if request.uri().path().starts_with("/api/") { &server.config.origins[..] } else { &[] };
    if let Err(cause) = check_headers(request.headers(), &server.config.hosts, invited) {
        return Refusal::new(StatusCode::FORBIDDEN, cause).into_response();
    }
    let headers =
        [(CONTENT_SECURITY_POLICY, POLICY), (X_CONTENT_TYPE_OPTIONS, "nosniff"), (CACHE_CONTROL, "no-cache")];
    (headers, next.run(request).await).into_response()
}

fn check_headers(headers: &HeaderMap, hosts: &[String], invited: &[Origin]) -> Result<(), String> {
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
    let is_invited = |origin: &[u8]| {
        invited.iter().any(|Origin(site)| site == "*" || origin.eq_ignore_ascii_case(site.as_bytes()))
    };
    match headers.get(ORIGIN).map(|origin| origin.as_bytes()) {
        Some(origin) if !is_own(origin) && !is_invited(origin) => {
            Err("requests from another site's pages are refused; --allow-origin lets one call /api/best"
                .into())
        }
        _ => Ok(()),
    }
}
