//! What the readers of whole texts share.

/// The lines of `text`, whichever of LF, CR LF and CR ends them, without any byte-order mark.
///
/// Each is a slice of `text`, and so knows its place. A CR LF leaves an empty one.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.trim_start_matches('\u{feff}').split(['\n', '\r'])
}

/// `line` up to its `#` comment.
pub(crate) fn uncommented(line: &str) -> &str {
    line.split_once('#').map_or(line, |(kept, _)| kept)
}
