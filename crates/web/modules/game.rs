//! The WebAssembly module of the 2048 tab, which holds the default player's network.
#![cfg(target_family = "wasm")]

use std::sync::LazyLock;

use oddsmith::engine::Rules;
use oddsmith_ask::Context;
use oddsmith_ask::coach::{PlayerSettings, Session};
use oddsmith_web::{game, worker};
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = Math)]
    fn random() -> f64;
}

static SESSION: LazyLock<oddsmith_ask::Result<Session>> = LazyLock::new(|| {
    let (coach, seed) = (PlayerSettings::default(), random().to_bits());
    Session::new(&coach, Rules::STANDARD, seed, &Context::new())
});

/// The answer to one request, or else its refusal, as JSON.
#[wasm_bindgen]
pub fn answer(route: &str, body: &[u8]) -> Result<String, String> {
    worker::reply(game::ROUTES, route, |route| {
        let session = SESSION.as_ref().map_err(Clone::clone)?;
        if !route.is_search {
            return route.answer(body, Some(session), &worker::reporting());
        }
        route.prepare(body, session, &worker::reporting())?;
        // These players search to a fixed depth, which is quicker without a control.
        route.answer(body, Some(session), &Context::new())
    })
}
