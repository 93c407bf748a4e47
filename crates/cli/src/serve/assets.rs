//! The page's files, which are inside the binary, so that it needs no build step and no folder.

use axum::Router;
use axum::http::header;
use axum::routing::get;

macro_rules! files {
    ($($name:literal),* $(,)?) => {
        &[
            ("/", include_str!("page/index.html")),
            $((concat!("/page/", $name), include_str!(concat!("page/", $name)))),*
        ]
    };
}

/// Each with its route.
const FILES: &[(&str, &str)] = files![
    "base.css",
    "game.css",
    "boards.css",
    "main.js",
    "charts.js",
    "dice.js",
    "dom.js",
    "server.js",
    "store.js",
    "words.js",
    "boards/advice.js",
    "boards/drawing.js",
    "boards/form.js",
    "boards/layout.js",
    "boards/question.js",
    "boards/rules.js",
    "boards/tab.js",
    "game/actions.js",
    "game/hints.js",
    "game/input.js",
    "game/review.js",
    "game/run.js",
    "game/state.js",
    "game/tab.js",
    "game/tiles.js",
];

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src data:; \
    connect-src 'self'; base-uri 'none'; form-action 'none'";

pub(super) fn routes<S: Clone + Send + Sync + 'static>() -> Router<S> {
    FILES.iter().fold(Router::new(), |routes, &(path, text)| {
        let kind = match path.rsplit('.').next() {
            Some("js") => "text/javascript; charset=utf-8",
            Some("css") => "text/css; charset=utf-8",
            _ => "text/html; charset=utf-8",
        };
        let headers = [
            (header::CONTENT_TYPE, kind),
            (header::CONTENT_SECURITY_POLICY, POLICY),
            // Modules of two versions of the binary must never meet.
            (header::CACHE_CONTROL, "no-cache"),
        ];
        routes.route(path, get(move || async move { (headers, text) }))
    })
}
