//! Reading a request's body, and saying why a request is refused.

use std::fmt::Display;

use axum::Json;
use axum::body::{Bytes, to_bytes};
use axum::extract::{FromRequest, Request};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde::de::DeserializeOwned;
use serde_json::json;

use crate::backend;
use crate::game::Error;

/// The limit of a request that carries a study, or a file to be opened as one. Any other has 1 MiB.
pub const STUDY_MIB: usize = 32;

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

/// A body within a limit of size.
pub struct Upload<const MIB: usize = 1>(pub Bytes);

impl<S: Send + Sync, const MIB: usize> FromRequest<S> for Upload<MIB> {
    type Rejection = Refusal;

    async fn from_request(request: Request, _: &S) -> Result<Self, Refusal> {
        // The only other failure is a connection that broke, which hears no answer.
        let too_large =
            |_| Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, format_args!("a request has at most {MIB} MiB"));
        to_bytes(request.into_body(), MIB << 20).await.map(Self).map_err(too_large)
    }
}

/// A body in JSON. Its content type is not asked for, so that a plain `curl -d` works.
pub struct JsonBody<T, const MIB: usize = 1>(pub T);

impl<S: Send + Sync, T: DeserializeOwned, const MIB: usize> FromRequest<S> for JsonBody<T, MIB> {
    type Rejection = Refusal;

    async fn from_request(request: Request, state: &S) -> Result<Self, Refusal> {
        let Upload(bytes) = Upload::<MIB>::from_request(request, state).await?;
        Ok(Self(backend::request(&bytes)?))
    }
}

/// Runs work that would hold up other requests on a thread of its own.
pub async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
) -> Result<T, Refusal> {
    tokio::task::spawn_blocking(work).await.map_err(Refusal::unavailable)?
}
