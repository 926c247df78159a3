//! The form with a line for each region: `SA: WA NT Q`, or `New Mexico: Arizona, Utah`.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::lines;
use crate::coloring::map::{borders_itself, check_region_count};
use crate::coloring::{Map, names};
use crate::{Error, ParseError, Result};

const SEPARATORS: [char; 4] = [',', ';', '\t', '|'];
const EXPECTED: &str = "expected a region, a colon and its neighbours, such as `A: B C`";

/// A region and the text of its neighbours. Both are slices of the file, so they know their place.
type Entry<'a> = (&'a str, &'a str);

struct Reader<'a> {
    text: &'a str,
    /// The regions that have a line of their own.
    heads: FxHashSet<&'a str>,
    /// The first spelling of each name, by its lower case.
    spellings: FxHashMap<String, &'a str>,
    /// Whether spaces may be part of a name, going by the rest of the file.
    has_long_names: bool,
}

pub(super) fn parse(text: &str, warn: &mut impl FnMut(ParseError)) -> Result<Map> {
    let entries = entries(text, warn)?;
    let mut reader = Reader::new(text, &entries)?;
    // Each border as listed, and the neighbour as it stands in the text.
    let mut listed = Vec::new();
    for &(region, list) in &entries {
        for mention in reader.split(list)? {
            let neighbor = reader.resolve(mention)?;
            if neighbor == region {
                return Err(Error::at(text, mention, borders_itself(region)));
            }
            listed.push(([region, neighbor], mention));
        }
    }
    reader.check_known(&listed)?;
    Map::new(entries.iter().map(|entry| entry.0), listed.into_iter().map(|(border, _)| border))
}

/// Without the quotes and brackets of a spreadsheet or a Python dictionary.
fn bare(name: &str) -> &str {
    name.trim_matches(|it: char| it.is_whitespace() || "\"'[]{},;".contains(it))
}

fn entries<'a>(text: &'a str, warn: &mut impl FnMut(ParseError)) -> Result<Vec<Entry<'a>>> {
    let mut lines = lines(text).peekable();
    let titles = lines.peeking_take_while(|line| is_title(line)).collect_vec();
    let mut entries = Vec::new();
    for line in lines {
        // aima-python writes all regions on one line, with semicolons between them.
        let has_several = line.matches(':').count() > 1;
        for part in line.split(|it| it == ';' && has_several).filter(|part| !bare(part).is_empty())
        {
            let [region, list] =
                part.split(':').collect_array().ok_or_else(|| Error::at(text, part, EXPECTED))?;
            entries.push((bare(region), list));
        }
    }
    if entries.is_empty() {
        return Err(Error::at(text, titles.first().unwrap_or(&""), EXPECTED));
    }
    for title in titles.into_iter().filter(|title| !title.contains(':')) {
        warn(ParseError::new(text, title, "this line has no colon, so it is taken for a title"));
    }
    Ok(entries)
}

/// A line without a colon, or a heading such as `region: neighbours`.
fn is_title(line: &str) -> bool {
    line.split_once(':').is_none_or(|(_, list)| {
        matches!(bare(list).to_lowercase().as_str(), "neighbours" | "neighbors" | "borders")
    })
}

impl<'a> Reader<'a> {
    fn new(text: &'a str, entries: &[Entry<'a>]) -> Result<Self> {
        let heads: FxHashSet<&str> = entries.iter().map(|entry| entry.0).collect();
        check_region_count(heads.len())?;
        let has_long_names = entries
            .iter()
            .flat_map(|&(region, list)| {
                let names = list.split(SEPARATORS).filter(|_| bare(list).contains(SEPARATORS));
                names.chain([region])
            })
            .any(|name| bare(name).contains(' '));
        let mut reader = Self { text, heads, spellings: FxHashMap::default(), has_long_names };
        for &(region, _) in entries {
            reader.check_name(region)?;
            reader.spellings.entry(region.to_lowercase()).or_insert(region);
        }
        Ok(reader)
    }

    fn check_name(&self, name: &str) -> Result<()> {
        names::fault(name).map_or(Ok(()), |message| Err(Error::at(self.text, name, message)))
    }

    fn is_known(&self, name: &str) -> bool {
        self.spellings.contains_key(&name.to_lowercase())
    }

    /// The names in a list. Spaces separate them too, unless that would break up a name.
    fn split(&self, list: &'a str) -> Result<Vec<&'a str>> {
        let pieces =
            list.split(SEPARATORS).map(bare).filter(|it| !matches!(*it, "" | "-")).collect_vec();
        let mut names = Vec::new();
        for &piece in &pieces {
            let words = piece.split_whitespace().map(bare).filter(|word| !word.is_empty());
            if self.is_known(piece) {
                names.push(piece);
            } else if !self.has_long_names || words.clone().all(|word| self.is_known(word)) {
                names.extend(words);
            } else if pieces.len() > 1 || words.count() == 1 {
                names.push(piece);
            } else {
                let message = "is this one region or several? Put commas between regions, or give it a line of its own";
                return Err(Error::at(self.text, piece, message));
            }
        }
        Ok(names)
    }

    /// The region that `mention` stands for. Letter case matters only among those with a line.
    fn resolve(&mut self, mention: &'a str) -> Result<&'a str> {
        if self.heads.contains(mention) {
            return Ok(mention);
        }
        self.check_name(mention)?;
        let region = *self.spellings.entry(mention.to_lowercase()).or_insert(mention);
        check_region_count(self.spellings.len())?;
        Ok(region)
    }

    /// Where borders are mostly listed on both sides, a region without a line is a slip.
    fn check_known(&self, listed: &[([&str; 2], &str)]) -> Result<()> {
        let is_inner = |[_, neighbor]: &[&str; 2]| self.heads.contains(neighbor);
        let Some((_, stranger)) = listed.iter().find(|(border, _)| !is_inner(border)) else {
            return Ok(());
        };
        let inner: FxHashSet<[&str; 2]> = listed.iter().map(|it| it.0).filter(is_inner).collect();
        let mutual = inner.iter().filter(|&&[a, b]| inner.contains(&[b, a])).count();
        if 2 * mutual <= inner.len() {
            return Ok(());
        }
        let message =
            format!("unknown region {stranger}: if it is no slip, add the line `{stranger}:`");
        Err(Error::at(self.text, stranger, message))
    }
}
