//! The DIMACS form: `c` comments, `p edge VERTICES EDGES`, and `e A B` for each edge.

use itertools::Itertools;

use super::lines;
use crate::coloring::Map;
use crate::coloring::map::{borders_itself, check_region_count};
use crate::{Error, ParseError, Result};

const HEADER: &str = "expected `p edge VERTICES EDGES`";

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|it: char| it.is_whitespace() || ",;".contains(it)).filter(|word| !word.is_empty())
}

/// Whether `line` is a header or an edge, which the other form never has.
pub(super) fn is_telltale(line: &str) -> bool {
    let is_number = |word: &str| word.parse::<usize>().is_ok();
    !line.contains(':')
        && matches!(words(line).next(), Some("p" | "P" | "e" | "E"))
        && words(line).filter(|word| is_number(word)).count() >= 2
}

pub(super) fn parse(text: &str, warn: &mut impl FnMut(ParseError)) -> Result<Map> {
    let fault = |part, message: &str| Error::at(text, part, message);
    let is_comment = |line: &str| line.starts_with(['c', 'C', '%']);
    let mut lines =
        lines(text).filter(|line| !is_comment(line)).skip_while(|line| !is_telltale(line));
    let header = lines.next().unwrap_or_default();
    let (vertices, declared) = counts(header).ok_or_else(|| fault(header, HEADER))?;
    check_region_count(vertices)?;

    let names = (1..=vertices).map(|vertex| vertex.to_string()).collect_vec();
    let name = |word| {
        let known = str::parse::<usize>(word).ok().and_then(|it| names.get(it.checked_sub(1)?));
        let unknown = || fault(word, &format!("expected a region from 1 to {vertices}"));
        known.map(String::as_str).ok_or_else(unknown)
    };
    let mut borders = Vec::new();
    for line in lines {
        let border = match words(line).collect_array() {
            Some(["e" | "E", a, b]) => [name(a)?, name(b)?],
            // A vertex's weight has no bearing on its colour.
            Some(["n" | "N", _, _]) => continue,
            _ => return Err(fault(line, "expected an edge, such as `e 1 2`")),
        };
        if border[0] == border[1] {
            return Err(fault(line, &borders_itself(border[0])));
        }
        borders.push(border);
    }
    // Published files count each edge once or twice, and list it once or twice.
    let listed = borders.len();
    if listed != declared && 2 * listed != declared && Some(listed) != declared.checked_mul(2) {
        let message = format!("the header promises {declared} edges, but the file has {listed}");
        warn(ParseError::new(text, header, message));
    }
    Map::new(names.iter().map(String::as_str), borders)
}

fn counts(header: &str) -> Option<(usize, usize)> {
    let header = header.to_lowercase();
    let ["p", "edge" | "edges" | "col", vertices, edges] = words(&header).collect_array()? else {
        return None;
    };
    Some((vertices.parse().ok()?, edges.parse().ok()?))
}
