//! What must hold of every parser, beside that it neither panics nor hangs.

use std::fmt::{Debug, Display};

use deduce::{Error, ParseError};

/// What was read from `text`, if anything. A refusal must blame the input.
pub fn accepted<T>(text: &str, result: deduce::Result<T>) -> Option<T> {
    match &result {
        Ok(_) | Err(Error::Invalid(_) | Error::TooLarge(_)) => {}
        Err(Error::Parse(fault)) => check_place(text, fault),
        Err(other) => panic!("bad input is not an internal failure: {other}"),
    }
    result.ok()
}

/// A fault must point at a place in `text`.
pub fn check_place(text: &str, fault: &ParseError) {
    let (excerpt, highlight) = fault.excerpt();
    assert!(excerpt.get(highlight).is_some(), "{fault:?}");
    let text = text.replace("\r\n", "\n");
    let line = text.split(['\n', '\r']).nth(fault.line() - 1);
    assert!(line.is_some_and(|line| fault.column() <= line.chars().count() + 1), "{fault:?}");
}

/// Whatever `parse` reads from `text` must print as something that it reads the same.
pub fn check_round_trip<T>(text: &str, parse: impl Fn(&str) -> deduce::Result<T>)
where
    T: Debug + Display + PartialEq,
{
    if let Some(read) = accepted(text, parse(text)) {
        assert_eq!(parse(&read.to_string()), Ok(read));
    }
}
