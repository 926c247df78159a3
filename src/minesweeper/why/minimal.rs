//! Finds a minimal subset that passes a test.

use crate::Result;

/// A subset of `items` that is `enough`, and from which no item can be dropped. Early items are
/// preferred. All the items must be enough, and adding to a set that is enough must keep it so.
///
/// The answer is `None` as soon as a test's is.
pub(super) fn minimal<T: Copy>(
    mut items: Vec<T>,
    mut enough: impl FnMut(&[T]) -> Result<Option<bool>>,
) -> Result<Option<Vec<T>>> {
    let mut length = 0;
    while length < items.len() {
        match enough(&items[..length])? {
            Some(true) => items.truncate(length),
            Some(false) => length = 2 * length + 1,
            None => return Ok(None),
        }
    }

    // The items from `undecided` on are needed. Runs of the others are dropped at a stroke.
    let (mut undecided, mut run) = (items.len(), 1);
    while undecided > 0 {
        run = run.min(undecided);
        let rest = [&items[..undecided - run], &items[undecided..]].concat();
        match enough(&rest)? {
            Some(true) => (items, undecided, run) = (rest, undecided - run, 2 * run),
            Some(false) if run > 1 => run /= 2,
            Some(false) => undecided -= 1,
            None => return Ok(None),
        }
    }
    Ok(Some(items))
}
