//! Small random tasks, and all of their colourings.

use deduce::coloring::{Map, Palette, Task};
use itertools::Itertools;
use proptest::collection::{btree_map, vec};
use proptest::prelude::*;

#[derive(Clone, Debug)]
pub(crate) struct Case {
    pub(crate) regions: usize,
    pub(crate) colors: usize,
    pub(crate) borders: Vec<[usize; 2]>,
    pub(crate) assignments: Vec<(usize, usize)>,
}

pub(crate) fn cases() -> impl Strategy<Value = Case> {
    (1..=7_usize, 1..=4_usize).prop_flat_map(|(regions, colors)| {
        let assignments = btree_map(0..regions, 0..colors, 0..=regions.min(3));
        (vec(any::<bool>(), regions * (regions - 1) / 2), assignments).prop_map(
            move |(has, assignments)| {
                let borders = (0..regions)
                    .array_combinations()
                    .zip(has)
                    .filter_map(|(it, has)| has.then_some(it));
                Case {
                    regions,
                    colors,
                    borders: borders.collect(),
                    assignments: assignments.into_iter().collect(),
                }
            },
        )
    })
}

/// A map whose regions are named by their numbers.
pub(crate) fn numbered_map(regions: usize, borders: &[[usize; 2]]) -> Map {
    let names = (0..regions).map(|region| region.to_string()).collect_vec();
    let name = |region: usize| names[region].as_str();
    Map::new((0..regions).map(name), borders.iter().map(|it| it.map(name))).unwrap()
}

impl Case {
    pub(crate) fn map(&self) -> Map {
        numbered_map(self.regions, &self.borders)
    }

    pub(crate) fn task<'a>(&self, map: &'a Map) -> Task<'a> {
        let palette = Palette::standard(self.colors).unwrap();
        let mut task = Task::new(map, palette.clone());
        for &(region, color) in &self.assignments {
            task.assign(map.name(region), palette.name(color)).unwrap();
        }
        task
    }

    pub(crate) fn allows(&self, colors: &[usize]) -> bool {
        colors.len() == self.regions
            && colors.iter().all(|&color| color < self.colors)
            && self.borders.iter().all(|&[a, b]| colors[a] != colors[b])
            && self.assignments.iter().all(|&(region, color)| colors[region] == color)
    }

    pub(crate) fn colorings(&self) -> impl Iterator<Item = Vec<usize>> {
        (0..self.regions)
            .map(|_| 0..self.colors)
            .multi_cartesian_product()
            .filter(|it| self.allows(it))
    }

    pub(crate) fn is_colorable(&self) -> bool {
        self.colorings().next().is_some()
    }
}
