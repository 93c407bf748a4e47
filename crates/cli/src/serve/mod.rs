//! `oddsmith serve`: the page, its routes, and the move protocol.

mod api;
mod assets;
mod connections;
mod jobs;
mod origin;
mod protocol;
mod request;
mod server;

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::sync::Arc;

use axum::http::StatusCode;
use axum::routing::get;
use axum::{Router, middleware};
use serde_json::json;
use tokio::net::TcpListener;

use self::server::Server;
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
        .route("/api/{*route}", get(api::reply).post(api::reply))
        .route_layer(middleware::from_fn(origin::only_own_page))
        .merge(assets::routes())
        .merge(protocol::routes())
        .fallback((StatusCode::NOT_FOUND, "there is no such page"))
        .with_state(Arc::new(server))
}
