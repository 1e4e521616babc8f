//! Reading a request's body, and saying why a request is refused.

use std::fmt::Display;

use axum::Json;
use axum::body::Bytes;
use axum::extract::{FromRequest, Request};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use encoding_rs::UTF_8;
use serde::de::DeserializeOwned;
use serde_json::json;

use crate::game::Error;

pub const MAX_BODY_MIB: usize = 1;

/// A status, and one line for the user. It is sent as `{"error": "..."}`.
#[derive(Debug)]
pub struct Refusal {
    status: StatusCode,
    pub cause: String,
}

impl Refusal {
    pub fn new(status: StatusCode, cause: impl Display) -> Self {
        Self { status, cause: format!("{cause:#}") }
    }

    pub fn bad(cause: impl Display) -> Self {
        Self::new(StatusCode::BAD_REQUEST, cause)
    }

    pub fn not_found(cause: &str) -> Self {
        Self::new(StatusCode::NOT_FOUND, cause)
    }

    pub fn wrong_method() -> Self {
        Self::new(StatusCode::METHOD_NOT_ALLOWED, "pages take GET, and /api takes POST")
    }

    /// For what may work later.
    pub fn unavailable(cause: impl Display) -> Self {
        Self::new(StatusCode::SERVICE_UNAVAILABLE, cause)
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self::bad(error)
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.status, Json(json!({ "error": self.cause }))).into_response()
    }
}

/// A body within the limit of size.
pub struct Upload(pub Bytes);

impl<S: Send + Sync> FromRequest<S> for Upload {
    type Rejection = Refusal;

    async fn from_request(request: Request, state: &S) -> Result<Self, Refusal> {
        Bytes::from_request(request, state).await.map(Self).map_err(|rejection| match rejection.status() {
            status @ StatusCode::PAYLOAD_TOO_LARGE => {
                Refusal::new(status, format_args!("a request has at most {MAX_BODY_MIB} MiB"))
            }
            status => Refusal::new(status, rejection),
        })
    }
}

/// A body in JSON. Its content type is not asked for, so that a plain `curl -d` works.
pub struct JsonBody<T>(pub T);

impl<S: Send + Sync, T: DeserializeOwned> FromRequest<S> for JsonBody<T> {
    type Rejection = Refusal;

    async fn from_request(request: Request, state: &S) -> Result<Self, Refusal> {
        let Upload(bytes) = Upload::from_request(request, state).await?;
        let asked = serde_json::from_str(&UTF_8.decode(&bytes).0);
        asked.map(Self).map_err(|error| Refusal::bad(format_args!("bad JSON: {error}")))
    }
}
