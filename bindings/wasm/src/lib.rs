//! What the npm package's worker calls. Requests and answers are JSON text, whose types are in `js/index.d.ts`.

mod request;

use std::collections::BTreeMap;

use js_sys::Function;
use request::Request;
use serde_json::json;
use tengen::{Color, Proof, Stop, Verdict};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./stop.js")]
extern "C" {
    #[wasm_bindgen(js_name = isStopped)]
    fn is_stopped() -> bool;
}

/// An engine with one network.
#[wasm_bindgen]
pub struct Engine {
    engine: tengen::Engine,
    level: Option<u8>,
}

#[wasm_bindgen]
impl Engine {
    /// From the bytes of a weight file.
    #[wasm_bindgen(constructor)]
    pub fn new(weights: &[u8]) -> Result<Self, JsError> {
        Ok(Self { engine: tengen::Engine::with_weights(weights)?, level: None })
    }

    /// Searches, and calls `progress` after each iteration.
    #[wasm_bindgen(js_name = bestMove)]
    pub fn best_move(&mut self, request: &str, progress: &Function) -> Result<String, JsError> {
        let request = self.prepare(request)?;
        let report =
            self.engine.search(&request.position, &request.limits(), &Stop::when(is_stopped), |report| {
                drop(progress.call1(&JsValue::NULL, &json!(report).to_string().into()));
            })?;
        Ok(json!(report).to_string())
    }

    /// Looks for a forced win. None is claimed until its proof has been checked.
    pub fn solve(&mut self, request: &str) -> Result<String, JsError> {
        let request = self.prepare(request)?.for_solver();
        let solution = request.solve(&mut self.engine, &Stop::when(is_stopped))?;
        let mut answer = json!(solution);
        answer["proof"] = match solution.verdict {
            Verdict::Win(proof) => proof.check().map(|()| proof.to_json().into())?,
            _ => json!(null),
        };
        Ok(answer.to_string())
    }

    /// The network's value and policy.
    pub fn evaluate(&mut self, request: &str) -> Result<String, JsError> {
        let evaluation = self.engine.evaluate(&Request::parse(request)?.position)?;
        let policy = evaluation
            .policy
            .iter()
            .map(|prior| json!({ "move": prior.point, "probability": prior.probability }));
        let score = evaluation.score;
        Ok(json!({ "score": score.value(), "win_rate": score.win_rate(), "policy": Vec::from_iter(policy) })
            .to_string())
    }

    /// Forgets what earlier searches learned.
    pub fn clear(&mut self) {
        self.engine.clear();
    }

    fn prepare(&mut self, request: &str) -> Result<Request, JsError> {
        let request = Request::parse(request)?;
        let level = request.set_up(&mut self.engine)?;
        // What it learned at one level would make a lower one too strong.
        if self.level.replace(level) != Some(level) || request.should_repeat() {
            self.engine.clear();
        }
        Ok(request)
    }
}

/// The name of a request's rule, which tells the network to load.
#[wasm_bindgen(js_name = ruleOf)]
pub fn rule_of(request: &str) -> Result<String, JsError> {
    Ok(Request::parse(request)?.position.rule().to_string())
}

/// What the rules say of a position.
#[wasm_bindgen]
pub fn referee(request: &str) -> Result<String, JsError> {
    let position = Request::parse(request)?.position;
    let fouls =
        position.forbidden().into_iter().filter_map(|point| Some((point, position.foul(point)?.to_string())));
    let [black, white] = Color::BOTH.map(|color| Vec::from_iter(position.stones_of(color)));
    let answer = json!({
        "black": black,
        "white": white,
        "to_move": position.to_move(),
        "outcome": position.outcome(),
        "winning_line": position.winning_line(),
        "legal_moves": Vec::from_iter(position.legal_moves()),
        "fouls": BTreeMap::from_iter(fouls),
    });
    Ok(answer.to_string())
}

/// Fails unless the text is a sound proof.
#[wasm_bindgen(js_name = checkProof)]
pub fn check_proof(text: &str) -> Result<(), JsError> {
    Ok(Proof::from_json(text)?.check()?)
}
