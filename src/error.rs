//! What can go wrong. A contradiction and a time-out are not errors: see [`Outcome`](crate::Outcome).

use deduce_encodings::{ParseError, TooManyClauses};

/// Bad input, or a backend that failed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A text could not be read.
    #[error(transparent)]
    Parse(#[from] ParseError),
    /// An argument makes no sense, such as more mines than cells.
    #[error("{0}")]
    Invalid(String),
    /// The input is past a stated limit.
    #[error("{0}")]
    TooLarge(String),
    /// A backend failed, or gave an answer that cannot be right.
    #[error("{0}")]
    Backend(String),
}

impl Error {
    /// A fault at `part`, which is a slice of `text`.
    pub(crate) fn at(text: &str, part: &str, message: impl Into<String>) -> Self {
        ParseError::new(text, part, message).into()
    }
}

impl From<TooManyClauses> for Error {
    fn from(error: TooManyClauses) -> Self {
        Self::TooLarge(error.to_string())
    }
}

/// The result of anything in this crate that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;
