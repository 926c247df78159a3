//! Reads a map from text, in either of two forms.

mod dimacs;
mod lists;

use super::Map;
use crate::{ParseError, Result, text};

impl Map {
    /// Reads `region: neighbours` lines, or a graph in DIMACS `.col` form.
    ///
    /// A border need be listed on one side only. `warn` hears of anything that is odd but readable.
    ///
    /// ```
    /// # use deduce::coloring::Map;
    /// let listed = Map::parse("1: 2 3\n2: 3\n4:", drop)?;
    /// let dimacs = Map::parse("p edge 4 3\ne 1 2\ne 1 3\ne 2 3", drop)?;
    /// assert_eq!(listed, dimacs);
    /// # Ok::<(), deduce::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a line makes no sense, a region is unknown or borders itself, or the map is too large.
    pub fn parse(text: &str, mut warn: impl FnMut(ParseError)) -> Result<Self> {
        if lines(text).any(dimacs::is_telltale) {
            dimacs::parse(text, &mut warn)
        } else {
            lists::parse(text, &mut warn)
        }
    }
}

/// The lines that say something, without their `#` comments.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    text::lines(text)
        .map(|line| text::uncommented(line).trim())
        .filter(|line| line.contains(|it: char| !it.is_whitespace() && !",;{}".contains(it)))
}
