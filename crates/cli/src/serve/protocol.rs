//! The one-byte move protocol of macroxue/2048-clone.

use std::io::IsTerminal;
use std::sync::Arc;

use axum::Router;
use axum::extract::Query;
use axum::http::{HeaderMap, HeaderValue, StatusCode, Uri, header};
use axum::middleware::map_response;
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use oddsmith::engine::{Board, Direction};
use oddsmith_web::game::SEARCH_TIME;

use super::server::{Server, State};
use crate::error::{Error, Result};
use crate::output;

pub(super) fn routes() -> Router<Arc<Server>> {
    Router::new()
        .route("/move", get(best_move).options(preflight))
        .route("/analyze", post(analyze).options(preflight))
        .layer(map_response(open_to_any_page))
}

async fn open_to_any_page(mut response: Response) -> Response {
    let headers = response.headers_mut();
    headers.insert(
        header::ACCESS_CONTROL_ALLOW_ORIGIN,
        HeaderValue::from_static("*"),
    );
    response
}

/// A browser asks this first if the client adds a header, or is a public site that calls loopback.
async fn preflight(asked: HeaderMap) -> impl IntoResponse {
    let headers = asked.get(header::ACCESS_CONTROL_REQUEST_HEADERS).cloned();
    (
        StatusCode::NO_CONTENT,
        headers.map(|headers| [(header::ACCESS_CONTROL_ALLOW_HEADERS, headers)]),
        [
            ("access-control-allow-methods", "GET, POST, OPTIONS"),
            ("access-control-allow-private-network", "true"),
            ("access-control-max-age", "7200"),
        ],
    )
}

/// The client takes anything but one of four letters, even with a newline, as the end of the game.
async fn best_move(server: State, uri: Uri) -> Result<impl IntoResponse> {
    let (board, _) = query(&server, &uri)?;
    let letter = choose(&server, board)
        .await?
        .map_or("g", |best| &best.name()[..1]);
    Ok(([(header::CONTENT_TYPE, "text/plain")], letter))
}

/// Tells whoever watches the server's terminal when the coach would have moved otherwise.
async fn analyze(server: State, uri: Uri) -> Result {
    let (board, others) = query(&server, &uri)?;
    let missing = || Error::input("the query has no move: add NAME=u, d, l or r");
    let (_, played) = others.first().ok_or_else(missing)?;
    let played: Direction = played.parse().map_err(Error::input)?;
    if std::io::stderr().is_terminal()
        && let Some(best) = choose(&server, board).await?.filter(|&best| best != played)
    {
        output::message(format_args!(
            "{}: {best} is better than {played}",
            board.packed()
        ));
    }
    Ok(())
}

async fn choose(server: &Arc<Server>, board: Board) -> Result<Option<Direction>> {
    let job = server.run(SEARCH_TIME, move |session, context| {
        session.choose(board, context)
    });
    job.await
}

/// The board, and the other fields.
fn query(server: &Server, uri: &Uri) -> Result<(Board, Vec<(String, String)>)> {
    let Query(mut fields): Query<Vec<(String, String)>> =
        Query::try_from_uri(uri).map_err(Error::input)?;
    let place = fields.iter().position(|(name, _)| name == "board");
    let place = place.ok_or_else(|| Error::input("the query has no `board`"))?;
    let board = Board::from_packed(&fields.remove(place).1, server.session.rules().size())
        .map_err(Error::input)?;
    Ok((board, fields))
}
