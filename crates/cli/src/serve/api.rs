//! The routes of the page, which `oddsmith-web` defines, as jobs of the server.

use std::sync::Arc;
use std::time::Duration;

use axum::Json;
use axum::body::{Body, Bytes};
use axum::extract::Path;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use oddsmith::base::ErrorKind;
use oddsmith_ask::Context;
use oddsmith_web::{Refusal, Route};

use super::request;
use super::server::{Server, State};
use crate::error::{Error, Result};

/// Solving the largest small board takes about two seconds of one core.
const SOLVE_TIME: Duration = Duration::from_secs(120);

pub(super) async fn reply(server: State, Path(name): Path<String>, body: Body) -> Response {
    let Some(route) = oddsmith_web::route(&name) else {
        return (StatusCode::NOT_FOUND, "there is no such route").into_response();
    };
    let refusal = match answer(&server, route, body).await {
        Ok(Ok(json)) => {
            return ([(header::CONTENT_TYPE, "application/json")], json).into_response();
        }
        Ok(Err(error)) => Refusal::from(error),
        Err(Error::Input(cause)) => oddsmith_ask::Error::bad_input(cause).into(),
        Err(error) => oddsmith_ask::Error::new(ErrorKind::Io, error).into(),
    };
    let status = match refusal.blames_request() {
        true => StatusCode::BAD_REQUEST,
        false => StatusCode::INTERNAL_SERVER_ERROR,
    };
    (status, Json(refusal)).into_response()
}

/// The outer error is the server's own, and the inner one is the route's.
async fn answer(
    server: &Arc<Server>,
    route: &'static Route,
    body: Body,
) -> Result<oddsmith_ask::Result<String>> {
    let body = Bytes::from(request::body(body, route.max_body).await?);
    if route.is_search {
        let (shared, body) = (server.clone(), body.clone());
        // The solve goes on if its client leaves: it is short, and the next hint needs it too.
        let solve =
            move |_| Ok(route.prepare(&body, &shared.session, &(&shared.context).into())?);
        server.jobs.run(SOLVE_TIME, solve).await?;
    }
    let work = move |session: &_, context: &Context| {
        match route.answer(&body, Some(session), context) {
            // The job says why it was cancelled.
            Err(error) if context.control().is_cancelled() => Err(error),
            answer => Ok(answer),
        }
    };
    server.run(route.time, work).await
}
