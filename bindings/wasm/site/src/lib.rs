//! The server's backend inside a browser. This is one of our own programs and no binding, so it uses `internal`.

mod jobs;
mod tables;

use js_sys::Uint8Array;
use serde_json::Value;
use tengen::internal::backend::study::{analysis, files};
use tengen::internal::backend::{request, small_games, view};
use wasm_bindgen::prelude::*;

/// The JSON that the server gives on a route that needs no engine and no store. The query is JSON too.
#[wasm_bindgen]
pub fn answer(route: &str, query: &[u8], body: Vec<u8>) -> Result<String, JsError> {
    let answer: Value = match route {
        "board" => analysis::board(request(&body)?)?,
        "refute" => analysis::refute(request(&body)?)?,
        "open" => files::open(body, &request(query)?)?,
        "problems" => files::problems(body, &request(query)?)?,
        "flip" => small_games::flip(&body, request(query)?)?,
        "tictactoe" => small_games::tictactoe(request(&body)?)?,
        _ => return Err(JsError::new("there is no such page")),
    };
    Ok(answer.to_string())
}

/// The bytes of a file of this name that holds the games, and what it has no place for.
#[wasm_bindgen(unchecked_return_type = "[Uint8Array<ArrayBuffer>, string]")]
pub fn save(file: &str, games: &[u8]) -> Result<Vec<JsValue>, JsError> {
    let (bytes, left_out) = files::save(request(games)?, file)?;
    Ok(vec![Uint8Array::from(&bytes[..]).into(), left_out.into()])
}

/// The lobby's list of opening rules, for the script that writes the pages.
#[wasm_bindgen(js_name = openingOptions)]
pub fn opening_options() -> String {
    view::opening_options()
}
