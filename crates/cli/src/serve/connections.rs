//! Accepting connections. `axum::serve` would bound neither their number nor their idle time.

use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpListener;
use tokio::sync::Semaphore;

use super::request::PATIENCE;
use crate::error::{Error, Result};

const MAX_CONNECTIONS: usize = 512;

/// Serves until the process ends.
pub(super) async fn accept(listener: TcpListener, routes: Router) -> Result {
    let places = Arc::new(Semaphore::new(MAX_CONNECTIONS));
    loop {
        let place = places
            .clone()
            .acquire_owned()
            .await
            .map_err(Error::failure)?;
        let Ok((stream, _)) = listener.accept().await else {
            // Out of file descriptors, most likely, until a connection closes.
            tokio::time::sleep(Duration::from_millis(50)).await;
            continue;
        };
        let _ = stream.set_nodelay(true);
        let connection = http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(PATIENCE)
            .title_case_headers(true)
            .serve_connection(
                TokioIo::new(stream),
                TowerToHyperService::new(routes.clone()),
            );
        tokio::spawn(async move {
            // A connection that breaks concerns its own client only.
            let _ = connection.await;
            drop(place);
        });
    }
}
