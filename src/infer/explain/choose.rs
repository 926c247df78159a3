//! Chooses a small set of premises that clashes, and shrinks it until it is minimal.
//!
//! The candidates, in order: one premise, a pair, the chain that propagation follows, and ever more
//! of the nearest premises.

use deduce_encodings::{Lit, Var};
use itertools::Itertools;

use super::Attempt;
use super::trial::Trial;
use crate::problem::Problem;

/// How many premises, or constraints in a search, still count as local.
const LOCAL: usize = 64;

impl Trial<'_> {
    /// A minimal set of premises, in rising order, that clashes with the background and the denial
    /// of `goal`. The background is `constraints` and `values` of `source`. All premises must clash.
    pub(super) fn choose(
        mut self,
        source: &Problem,
        constraints: impl IntoIterator<Item = usize>,
        values: impl IntoIterator<Item = Lit>,
        goal: Option<Lit>,
    ) -> Attempt<Vec<usize>> {
        let Some(denied) = self.lay_background(source, constraints, values, goal)? else {
            return Ok(Vec::new());
        };
        let mut chosen = if denied.is_empty() { self.anywhere() } else { self.around(&denied) }?;
        chosen.sort_unstable();
        Ok(chosen)
    }

    /// With no goal to start from, the place of the clash has to be found first.
    fn anywhere(&mut self) -> Attempt<Vec<usize>> {
        let all = (0..self.premises.len()).collect_vec();
        if let Some(single) = self.first_local_clash(all.chunks(1))? {
            return Ok(single);
        }
        let scene = match self.chain(&all) {
            Some(chain) => chain.scene,
            None => {
                let last_straw = self.last_straw(&all)?;
                self.premises.vars(last_straw).collect()
            }
        };
        self.around(&scene)
    }

    fn around(&mut self, scene: &[Var]) -> Attempt<Vec<usize>> {
        let nearby = self.nearby(scene);
        let small = nearby.touching.chunks(1).chain(nearby.pairs.iter().map(|pair| &pair[..]));
        if let Some(small) = self.first_local_clash(small)? {
            return self.shrink(small);
        }
        let Some(chain) = self.chain(&nearby.order) else {
            let nearest = self.grow(&nearby.order[..nearby.order.len() / 2], usize::MAX)?;
            return self.shrink(nearest.unwrap_or(nearby.order));
        };
        let chain = self.shrink(chain.premises)?;
        // Nothing smaller than a triple was found above.
        if chain.len() > 3
            && let Some(nearest) =
                self.grow(&nearby.order[..nearby.order.len().min(LOCAL)], LOCAL)?
        {
            return Ok(std::cmp::min_by_key(chain, self.shrink(nearest)?, Vec::len));
        }
        Ok(chain)
    }

    fn first_local_clash<'s>(
        &mut self,
        sets: impl Iterator<Item = &'s [usize]>,
    ) -> Attempt<Option<Vec<usize>>> {
        for set in sets {
            if self.clashes_within(set, LOCAL)? {
                return Ok(Some(set.to_vec()));
            }
        }
        Ok(None)
    }

    /// A beginning of `order` that clashes within `limit`, trying lengths that double.
    fn grow(&mut self, order: &[usize], limit: usize) -> Attempt<Option<Vec<usize>>> {
        let mut length = 0;
        while length < order.len() {
            length = (2 * length).max(4).min(order.len());
            if self.clashes_within(&order[..length], limit)? {
                return Ok(Some(order[..length].to_vec()));
            }
        }
        Ok(None)
    }

    /// The first premise with which those before it clash.
    fn last_straw(&mut self, order: &[usize]) -> Attempt<usize> {
        let (mut holds, mut clashes) = (0, order.len());
        while holds + 1 < clashes {
            let middle = holds.midpoint(clashes);
            *if self.clashes(&order[..middle])? { &mut clashes } else { &mut holds } = middle;
        }
        Ok(order[holds])
    }

    /// Drops each premise, from the last to the first, if the rest still clash.
    ///
    /// Dropping many at once, and learning from a solution which are needed, only save searches:
    /// the result is the same as without them.
    fn shrink(&mut self, mut undecided: Vec<usize>) -> Attempt<Vec<usize>> {
        let (mut needed, mut stride) = (Vec::new(), 1);
        while let Some(&last) = undecided.last() {
            stride = stride.min(undecided.len());
            let kept = undecided.len() - stride;
            if self.clashes(&[&needed, &undecided[..kept]].concat())? {
                undecided.truncate(kept);
                stride *= 2;
            } else if stride > 1 {
                stride /= 2;
            } else {
                let found = self.needed_with(last, &[&needed[..], &undecided].concat());
                needed.extend(undecided.extract_if(.., |premise| found.contains(premise)));
            }
        }
        Ok(needed)
    }
}
