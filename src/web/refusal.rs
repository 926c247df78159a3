//! Why a request gets no answer: an HTTP status, and a message for the user.

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use deduce::Error;
use serde_json::{Value, json};

#[derive(Debug)]
pub(super) struct Refusal {
    pub(super) status: StatusCode,
    document: Value,
}

impl Refusal {
    pub(super) fn new(status: StatusCode, message: impl Into<String>) -> Self {
        Self { status, document: json!({ "error": message.into() }) }
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        let status = match error {
            Error::Backend(_) => StatusCode::INTERNAL_SERVER_ERROR,
            _ => StatusCode::UNPROCESSABLE_ENTITY,
        };
        let mut refusal = Self::new(status, error.to_string());
        if let Error::Parse(error) = error {
            let (line, fault) = error.excerpt();
            refusal.document["excerpt"] =
                json!([line[..fault.start], line[fault.clone()], line[fault.end..]]);
        }
        refusal
    }
}

impl From<serde_json::Error> for Refusal {
    fn from(error: serde_json::Error) -> Self {
        Self::new(StatusCode::BAD_REQUEST, format!("the request is malformed: {error}"))
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.status, Json(self.document)).into_response()
    }
}
