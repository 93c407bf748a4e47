//! Reading a request within its limits, and refusing it with the cause.

use std::time::Duration;

use axum::body::Body;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use http_body_util::BodyExt;

use crate::error::{Error, Result};

/// How long a client may take over its headers, and again over its body.
pub(super) const PATIENCE: Duration = Duration::from_secs(30);

pub(super) async fn body(mut body: Body, limit: usize) -> Result<Vec<u8>> {
    let (mut bytes, mut length) = (Vec::new(), 0usize);
    // The excess is read and dropped: a client that is still sending would not hear the refusal.
    let read = async {
        while let Some(frame) = body.frame().await {
            let data = frame.map_err(Error::input)?.into_data().unwrap_or_default();
            length = length.saturating_add(data.len());
            if length <= limit {
                bytes.extend_from_slice(&data);
            }
        }
        Ok(())
    };
    let outcome = tokio::time::timeout(PATIENCE, read).await;
    if length > limit {
        return Err(Error::input(format!(
            "the request is larger than the limit of {} KiB",
            limit >> 10
        )));
    }
    outcome.unwrap_or_else(|_| Err(Error::input("the request took too long to arrive")))?;
    Ok(bytes)
}

impl IntoResponse for Error {
    fn into_response(self) -> Response {
        let status = match self {
            Self::Input(_) => StatusCode::BAD_REQUEST,
            _ => StatusCode::INTERNAL_SERVER_ERROR,
        };
        // The cause may quote the request, so no browser may take it for a page.
        (
            status,
            [(header::X_CONTENT_TYPE_OPTIONS, "nosniff")],
            self.to_string(),
        )
            .into_response()
    }
}
