//! Reading a request within its limits, and refusing it with the cause.

use std::ops::RangeInclusive;
use std::time::Duration;

use axum::body::Body;
use axum::extract::{FromRequest, Request};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use http_body_util::BodyExt;
use serde::de::DeserializeOwned;

use crate::error::{Error, Result};

/// How long a client may take over its headers, and again over its body.
pub(super) const PATIENCE: Duration = Duration::from_secs(30);

pub(super) const MAX_JSON: usize = 128 << 10;

/// A JSON body, whatever its content type claims, of at most `LIMIT` bytes.
pub(super) struct Asked<T, const LIMIT: usize = MAX_JSON>(pub(super) T);

impl<T: DeserializeOwned, S: Sync, const LIMIT: usize> FromRequest<S> for Asked<T, LIMIT> {
    type Rejection = Error;

    async fn from_request(request: Request, _: &S) -> Result<Self> {
        let bytes = body(request.into_body(), LIMIT).await?;
        let value = serde_json::from_slice(&bytes);
        value
            .map(Self)
            .map_err(|error| Error::input(error).at("bad JSON"))
    }
}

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

/// Refuses a `count` of `what` that lies outside `range`.
pub(super) fn within(what: &str, count: usize, range: RangeInclusive<usize>) -> Result<usize> {
    let (least, most) = (range.start(), range.end());
    let refusal = || {
        Error::input(format!(
            "the server takes {least} to {most} {what}, not {count}"
        ))
    };
    range.contains(&count).then_some(count).ok_or_else(refusal)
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

/// An error, and the field of the question that caused it, if one did. The page shows it there.
pub(super) struct Refusal {
    field: Option<&'static str>,
    error: Error,
}

impl Refusal {
    /// Blames `field` for an error.
    pub(super) fn of<E: Into<Error>>(field: &'static str) -> impl Fn(E) -> Self {
        move |error| Self {
            field: Some(field),
            error: error.into(),
        }
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self { field: None, error }
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let field = self.field.map(|field| [("oddsmith-field", field)]);
        (field, self.error).into_response()
    }
}
