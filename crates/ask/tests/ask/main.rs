//! Requests as a program sends them, in JSON.

mod coach;
