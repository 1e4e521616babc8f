//! What the analysis board and the puzzle trainer ask of the server. `assets/backend.js` is the pages' side of it.

mod analysis;
mod files;
mod game_json;
mod problems;
mod shelf;

use std::sync::Arc;

use axum::Router;
use axum::routing::post;
pub use files::write;
pub use shelf::Shelf;

use super::Server;

pub(super) fn routes() -> Router<Arc<Server>> {
    Router::new()
        .route("/app/board", post(analysis::board))
        .route("/app/lines", post(analysis::lines))
        .route("/app/solve", post(analysis::solve))
        .route("/app/refute", post(analysis::refute))
        .route("/app/review", post(analysis::review))
        .route("/app/explore", post(analysis::explore))
        .route("/app/open", post(files::open))
        .route("/app/save/{file}", post(files::save))
        .route("/app/problems", post(files::problems))
        .route("/app/attempt", post(problems::attempt))
        .route("/app/studies", post(shelf::list))
        .route("/app/studies/{id}", post(shelf::load))
        .route("/app/studies/{id}/save", post(shelf::save))
        .route("/app/studies/{id}/delete", post(shelf::delete))
}
