//! The set of states that the sweep has reached after some step.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

const EMPTY: u32 = u32::MAX;

/// States of `words` words each, numbered in the order in which they were first met.
#[derive(Default)]
pub(super) struct Layer {
    words: usize,
    keys: Vec<u64>,
    len: u32,
    /// An open-addressed index into `keys`, at most half full.
    index: Vec<u32>,
}

impl Layer {
    /// Empties the layer, and sizes it for about `expected` states.
    pub(super) fn reset(&mut self, words: usize, expected: usize) {
        (self.words, self.len) = (words, 0);
        self.keys.clear();
        self.index.clear();
        self.index.resize((4 * expected).next_power_of_two().max(16), EMPTY);
    }

    pub(super) fn len(&self) -> usize {
        self.len as usize
    }

    #[inline]
    pub(super) fn key(&self, state: usize) -> &[u64] {
        &self.keys[state * self.words..][..self.words]
    }

    /// The number of the state `key`, which is added if it is new.
    #[inline]
    pub(super) fn intern(&mut self, key: &[u64]) -> u32 {
        let slot = self.slot(key);
        if self.index[slot] != EMPTY {
            return self.index[slot];
        }
        self.index[slot] = self.len;
        key.iter().for_each(|&word| self.keys.push(word));
        self.len += 1;
        if 2 * self.len() > self.index.len() {
            self.grow();
        }
        self.len - 1
    }

    #[inline]
    fn slot(&self, key: &[u64]) -> usize {
        let mask = self.index.len() - 1;
        let mut slot =
            key.iter().fold(0, |hash, word| FxBuildHasher.hash_one(hash ^ word)) as usize & mask;
        while self.index[slot] != EMPTY && !self.key(self.index[slot] as usize).iter().eq(key) {
            slot = (slot + 1) & mask;
        }
        slot
    }

    #[cold]
    fn grow(&mut self) {
        self.index = vec![EMPTY; 2 * self.index.len()];
        for state in 0..self.len {
            let slot = self.slot(self.key(state as usize));
            self.index[slot] = state;
        }
    }
}
