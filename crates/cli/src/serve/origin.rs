//! Keeps other web sites away from the routes under `/api/`.
//!
//! A browser lets any page send a request to a local port, so the `Origin` must be this server's own.
//! A site can also point its own domain name at this machine (DNS rebinding), which makes the origins
//! equal, so the `Host` must be a name that no outside site can hold: `localhost`, or an IP address.

use std::net::IpAddr;

use axum::extract::Request;
use axum::http::uri::Authority;
use axum::http::{HeaderMap, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

pub(super) async fn only_own_page(request: Request, next: Next) -> Response {
    match check(request.headers()) {
        Ok(()) => next.run(request).await,
        Err(cause) => (StatusCode::FORBIDDEN, cause).into_response(),
    }
}

fn check(headers: &HeaderMap) -> Result<(), &'static str> {
    let host = (headers.get(header::HOST))
        .and_then(|host| Authority::try_from(host.as_bytes()).ok())
        .filter(is_own_name)
        .ok_or("unknown Host: open the page as localhost, or by the server's IP address")?;
    let own_origin = format!("http://{host}");
    let is_own_origin = (headers.get_all(header::ORIGIN).iter()).all(|origin| {
        origin
            .as_bytes()
            .eq_ignore_ascii_case(own_origin.as_bytes())
    });
    // A browser sends no `Origin` when a page loads a URL as an image or a script.
    let is_own_site =
        (headers.get("sec-fetch-site")).is_none_or(|site| site == "same-origin" || site == "none");
    if is_own_origin && is_own_site {
        Ok(())
    } else {
        Err("foreign Origin: only the server's own page may use this route")
    }
}

fn is_own_name(authority: &Authority) -> bool {
    let name = authority.host();
    name.eq_ignore_ascii_case("localhost")
        || name.trim_matches(['[', ']']).parse::<IpAddr>().is_ok()
}
