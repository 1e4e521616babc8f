//! The pages, scripts and styles, which are part of the program.

use std::sync::Arc;

use axum::Router;
use axum::http::header::{ACCEPT, CONTENT_TYPE};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::get;

use super::{Refusal, Server};
use crate::app::page::with_steps;
use crate::backend::view::opening_options;

/// A file's address is its path under `src/app/`, so an import means the same to the browser and the type checker.
macro_rules! files {
    ($($path:literal),* $(,)?) => { [$(($path, include_str!(concat!("..", $path)))),*] };
}

const FILES: [(&str, &str); 28] = files![
    "/page/board.css",
    "/page/board.js",
    "/page/dom.js",
    "/page/graph.js",
    "/web/assets/analysis.js",
    "/web/assets/app.css",
    "/web/assets/app.js",
    "/web/assets/backend.js",
    "/web/assets/chat.js",
    "/web/assets/editor.js",
    "/web/assets/explorer.js",
    "/web/assets/flip.js",
    "/web/assets/game.js",
    "/web/assets/goban.js",
    "/web/assets/host.js",
    "/web/assets/icon.svg",
    "/web/assets/insight.js",
    "/web/assets/link.js",
    "/web/assets/lobby.js",
    "/web/assets/moves.js",
    "/web/assets/pages.css",
    "/web/assets/puzzles.js",
    "/web/assets/puzzles.txt",
    "/web/assets/review.js",
    "/web/assets/seats.js",
    "/web/assets/study.js",
    "/web/assets/table.js",
    "/web/assets/tictactoe.js",
];

const PAGES: [(&str, &str); 7] = [
    ("/", include_str!("assets/lobby.html")),
    ("/table/{id}", include_str!("assets/table.html")),
    ("/analysis", include_str!("assets/analysis.html")),
    ("/analysis/{id}", include_str!("assets/analysis.html")),
    ("/puzzles", include_str!("assets/puzzles.html")),
    ("/flip", include_str!("assets/flip.html")),
    ("/tictactoe", include_str!("assets/tictactoe.html")),
];

pub fn routes() -> Router<Arc<Server>> {
    let mut routes = Router::new();
    for (path, text) in FILES {
        let kind = match path.rsplit('.').next() {
            Some("css") => "text/css; charset=utf-8",
            Some("txt") => "text/plain; charset=utf-8",
            Some("svg") => "image/svg+xml",
            _ => "text/javascript; charset=utf-8",
        };
        routes = routes.route(path, get(([(CONTENT_TYPE, kind)], text)));
    }
    for (path, markup) in PAGES {
        routes = routes.route(path, get(page(markup)));
    }
    routes
}

/// A page for a person who mistyped an address, and JSON for a program.
pub async fn not_found(headers: HeaderMap) -> Response {
    if headers.get(ACCEPT).is_some_and(|kinds| kinds.as_bytes().starts_with(b"text/html")) {
        return (StatusCode::NOT_FOUND, page(include_str!("assets/missing.html"))).into_response();
    }
    Refusal::not_found("there is no such page").into_response()
}

fn page(markup: &str) -> Html<String> {
    let markup = with_steps(markup).replace("<!-- opening rules -->", &opening_options());
    Html(include_str!("assets/frame.html").to_owned() + &markup)
}
