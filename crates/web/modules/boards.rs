//! The WebAssembly module of the Boards tab.
#![cfg(target_family = "wasm")]

use oddsmith_web::{boards, worker};
use wasm_bindgen::prelude::wasm_bindgen;

/// The answer to one request, or else its refusal, as JSON.
#[wasm_bindgen]
pub fn answer(route: &str, body: &[u8]) -> Result<String, String> {
    worker::reply(boards::ROUTES, route, |route| {
        route.answer(body, None, &worker::reporting())
    })
}
