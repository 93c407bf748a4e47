//! A named question of the page, from the bytes of its request to the JSON of its answer.

use std::ops::RangeInclusive;
use std::time::Duration;

use oddsmith::base::ErrorKind;
use oddsmith_ask::coach::Session;
use oddsmith_ask::{Context, Error, Question, Result, Span};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// One kind of question that the page asks.
#[derive(Debug)]
#[non_exhaustive]
pub struct Route {
    /// Its name, such as `ring/odds`.
    pub name: &'static str,
    /// The length of its longest request, in bytes.
    pub max_body: usize,
    /// How long a server, which has other clients, should work on it.
    pub time: Duration,
    /// Whether it is a search, which needs [`prepare`](Self::prepare) and still answers when it is
    /// cancelled. Any other work fails when it is cancelled.
    pub is_search: bool,
    handler: fn(&Request<'_>) -> Result<String>,
}

impl Route {
    pub(crate) const fn new(
        name: &'static str,
        handler: fn(&Request<'_>) -> Result<String>,
    ) -> Self {
        Self {
            name,
            max_body: 128 << 10,
            time: Duration::from_secs(8),
            is_search: false,
            handler,
        }
    }

    /// Solves the table of perfect play that a search needs on a small board, so that the first
    /// search does not spend its time limit on that.
    ///
    /// # Errors
    ///
    /// If the request is invalid, or the work is cancelled.
    pub fn prepare(&self, body: &[u8], session: &Session, context: &Context) -> Result<()> {
        let request = self.request(body, Some(session), context)?;
        let size = crate::game::table_needed(&request)?;
        size.map_or(Ok(()), |size| {
            session.perfect_table(size, context).map(drop)
        })
    }

    /// The answer as JSON. `body` is JSON, or the content of a file for a route that opens one. Only
    /// the routes of the 2048 tab need a `session`.
    ///
    /// # Errors
    ///
    /// If the request is invalid or over a limit, or the work is cancelled.
    pub fn answer(
        &self,
        body: &[u8],
        session: Option<&Session>,
        context: &Context,
    ) -> Result<String> {
        (self.handler)(&self.request(body, session, context)?)
    }

    fn request<'a>(
        &self,
        body: &'a [u8],
        session: Option<&'a Session>,
        context: &'a Context,
    ) -> Result<Request<'a>> {
        if body.len() > self.max_body {
            return Err(Error::over_limit(format!(
                "the request is larger than the limit of {} KiB",
                self.max_body >> 10
            )));
        }
        Ok(Request {
            body,
            session,
            context,
        })
    }
}

/// What the handler of a route gets.
pub(crate) struct Request<'a> {
    pub(crate) body: &'a [u8],
    pub(crate) context: &'a Context,
    session: Option<&'a Session>,
}

impl Request<'_> {
    pub(crate) fn read<T: DeserializeOwned>(&self) -> Result<T> {
        serde_json::from_slice(self.body).map_err(|error| Error::bad_input(error).at("bad JSON"))
    }

    pub(crate) fn session(&self) -> Result<&Session> {
        (self.session).ok_or_else(|| Error::bad_input("this route needs a 2048 session"))
    }

    /// The handler of a route that is just a question.
    pub(crate) fn ask<Q: Question + DeserializeOwned>(request: &Request<'_>) -> Result<String> {
        json(&request.read::<Q>()?.answer(request.context)?)
    }
}

pub(crate) fn json(answer: &impl Serialize) -> Result<String> {
    serde_json::to_string(answer).map_err(|error| Error::new(ErrorKind::Io, error))
}

/// Refuses a `count` of `what` that lies outside `range`.
pub(crate) fn within(what: &str, count: usize, range: RangeInclusive<usize>) -> Result<()> {
    let (least, most) = (range.start(), range.end());
    let refusal = || {
        Error::over_limit(format!(
            "the page takes {least} to {most} {what}, not {count}"
        ))
    };
    range.contains(&count).then_some(()).ok_or_else(refusal)
}

/// An error as the page gets it from either transport.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Refusal {
    message: String,
    /// The page shows the message at this field, and underlines the span.
    field: Option<&'static str>,
    span: Option<Span>,
    is_refusal: bool,
}

impl Refusal {
    /// Whether the request is to blame, so that asking again would not help.
    pub fn blames_request(&self) -> bool {
        self.is_refusal
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self {
            message: error.to_string(),
            field: error.field(),
            span: error.span(),
            is_refusal: matches!(error.kind(), ErrorKind::BadInput | ErrorKind::OverLimit),
        }
    }
}
