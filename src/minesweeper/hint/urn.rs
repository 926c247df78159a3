//! A list from which random entries are removed, the rest keeping their order.
//!
//! On a plain vector that is quadratic. Here only one block shifts, and a Fenwick tree finds it.

use super::java_random::JavaRandom;

const BLOCK: usize = 128;

#[derive(Clone, Debug)]
pub(super) struct Urn {
    /// Each block keeps its remaining entries at its start.
    entries: Vec<u32>,
    /// A Fenwick tree of the blocks' sizes, indexed from 1. Its length is a power of two.
    sizes: Vec<u32>,
    len: u32,
}

impl Urn {
    pub(super) fn new(mut entries: Vec<u32>) -> Self {
        let len = entries.len();
        let blocks = len.div_ceil(BLOCK);
        let before_block = |block: usize| (block * BLOCK).min(len) as u32;
        let sizes = (0..blocks.next_power_of_two())
            .map(|node| before_block(node) - before_block(node & node.wrapping_sub(1)))
            .collect();
        entries.resize(blocks * BLOCK, 0);
        Self { entries, sizes, len: len as u32 }
    }

    pub(super) fn draw(&mut self, random: &mut JavaRandom) -> Option<usize> {
        let mut rank = (self.len > 0).then(|| random.below(self.len))?;
        self.len -= 1;
        let (mut block, mut step) = (0, self.sizes.len() / 2);
        while step > 0 {
            let size = &mut self.sizes[block + step];
            let beyond = rank >= *size;
            rank -= *size * u32::from(beyond);
            *size -= u32::from(!beyond);
            block += step * usize::from(beyond);
            step /= 2;
        }
        let tail = &mut self.entries[block * BLOCK..][rank as usize..BLOCK];
        let entry = tail[0];
        tail.copy_within(1.., 0);
        Some(entry as usize)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn draws_as_a_plain_list_does() {
        for len in [0, 1, 127, 128, 129, 1000] {
            let mut list: Vec<u32> = (0..len).collect();
            let (mut urn, mut random) = (Urn::new(list.clone()), JavaRandom::new(7));
            while !list.is_empty() {
                let expected = list.remove(random.clone().below(list.len() as u32) as usize);
                assert_eq!(urn.draw(&mut random), Some(expected as usize));
            }
            assert_eq!(urn.draw(&mut random), None);
        }
    }
}
