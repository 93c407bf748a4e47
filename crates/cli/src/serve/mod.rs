//! `oddsmith serve`: the coach's page and its routes.

mod assets;
mod connections;
mod dice;
mod game;
mod jobs;
mod origin;
mod protocol;
mod record;
mod replay;
mod request;
mod ring;
mod server;

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::sync::Arc;

use axum::http::StatusCode;
use axum::routing::{get, post};
use axum::{Json, Router, middleware};
use serde_json::{Value, json};
use tokio::net::TcpListener;

use self::server::{Server, State};
use crate::context::Context;
use crate::error::{Error, Result};
use crate::output;
use crate::player::PlayerArgs;
use crate::rules::RuleArgs;

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// The port to listen on; 0 takes any free one
    #[arg(
        long,
        value_name = "P",
        default_value_t = 8080,
        allow_negative_numbers = true
    )]
    port: u16,
    /// The address to listen on. The server has no password: open it only to a network that you trust
    #[arg(long, value_name = "IP", default_value_t = Ipv4Addr::LOCALHOST.into())]
    host: IpAddr,
    #[command(flatten)]
    player: PlayerArgs,
    #[command(flatten)]
    rules: RuleArgs,
}

pub(crate) fn run(args: Args, context: &Context) -> Result {
    let coach = args.player.settings()?;
    let server = Server::new(&coach, args.rules.rules(), *context)?;
    // This thread only reads and writes: all the work is in jobs.
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build();
    runtime.map_err(Error::failure)?.block_on(async {
        let wanted = SocketAddr::new(args.host, args.port);
        let refused = |error| Error::failure(format!("cannot listen on {wanted}: {error}"));
        let listener = TcpListener::bind(wanted).await.map_err(refused)?;
        let url = format!("http://{}/", listener.local_addr().map_err(refused)?);
        if context.json {
            output::json(&json!({ "url": url }))?;
        }
        output::message(format_args!(
            "Open {url} in a browser. Ctrl+C stops the server."
        ));
        connections::accept(listener, routes(server)).await
    })
}

fn routes(server: Server) -> Router {
    Router::new()
        .route("/api/setup", get(setup))
        .route("/api/new", post(game::new))
        .route("/api/board", post(game::read))
        .route("/api/move", post(game::make_move))
        .route("/api/advise", post(game::advise))
        .route("/api/play", post(game::play))
        .route("/api/review", post(replay::review))
        .route("/api/paste", post(record::paste))
        .route("/api/game", post(record::position))
        .route("/api/game/open", post(record::open))
        .route("/api/game/save", post(record::save))
        .route("/api/game/review", post(replay::review_record))
        .route("/api/dice", post(dice::totals))
        .route("/api/ring/open", post(ring::open))
        .route("/api/ring/board", post(ring::board))
        .route("/api/ring/odds", post(ring::odds))
        .route_layer(middleware::from_fn(origin::only_own_page))
        .merge(assets::routes())
        .merge(protocol::routes())
        .fallback((StatusCode::NOT_FOUND, "there is no such page"))
        .with_state(Arc::new(server))
}

async fn setup(server: State) -> Json<Value> {
    Json(json!({
        "size": server.session.rules().size().to_string(),
        "players": server.session.menu(),
        "rings": Vec::from_iter(oddsmith::ring::Board::presets()),
    }))
}
