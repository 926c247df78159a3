//! Chooses the next decision.
//!
//! Variables are tried by descending degree. Most problems are settled that way, with no heap to
//! maintain. Once conflicts pile up, the variables of recent conflicts come first instead (VSIDS).

use std::cmp::Reverse;

use deduce_encodings::{Lit, Var};

use super::trail::Trail;

/// The number of conflicts after which activity takes over from degree.
const PATIENCE: u32 = 16;
const RESCALE_ABOVE: f64 = 1e100;
const ABSENT: u32 = u32::MAX;

#[derive(Default)]
pub(super) struct Order {
    degrees: Vec<u32>,
    /// All variables by descending degree; empty until the first decision.
    by_degree: Vec<Var>,
    /// All variables before this place in `by_degree` are set.
    cursor: usize,
    conflicts: u32,
    /// `None` while degree decides.
    heap: Option<Heap>,
    /// For each variable, the value that it had last or that was asked for.
    phases: Vec<bool>,
    /// The longest assignment without a conflict since it was last forgotten; empty if there is none.
    target: Vec<bool>,
    target_length: usize,
}

impl Order {
    pub(super) fn reset(&mut self, var_count: usize) {
        self.degrees.clear();
        self.degrees.resize(var_count, 0);
        self.phases.clear();
        self.phases.resize(var_count, false);
        self.by_degree.clear();
        (self.cursor, self.conflicts, self.heap) = (0, 0, None);
        self.forget_target();
    }

    #[inline]
    pub(super) fn count_occurrence(&mut self, var: Var) {
        self.degrees[var.index()] += 1;
    }

    #[inline]
    pub(super) fn prefer(&mut self, lit: Lit) {
        self.phases[lit.var().index()] = lit.value();
    }

    #[inline]
    pub(super) fn unassigned(&mut self, lit: Lit) {
        self.prefer(lit);
        self.cursor = 0;
        if let Some(heap) = &mut self.heap {
            heap.insert(lit.var());
        }
    }

    #[inline]
    pub(super) fn bump(&mut self, var: Var) {
        if let Some(heap) = &mut self.heap {
            heap.bump(var);
        }
    }

    /// Makes all activity so far fade by `decay`.
    pub(super) fn after_conflict(&mut self, decay: f64) {
        match &mut self.heap {
            Some(heap) => heap.increment /= decay,
            None if self.conflicts < PATIENCE => self.conflicts += 1,
            None => self.heap = Some(Heap::new(&self.by_degree)),
        }
    }

    /// Remembers `lits` as the values to steer toward, if no longer assignment is remembered.
    pub(super) fn aim_at(&mut self, lits: &[Lit]) {
        if lits.len() > self.target_length {
            if self.target.is_empty() {
                self.target.clone_from(&self.phases);
            }
            lits.iter().for_each(|lit| self.target[lit.var().index()] = lit.value());
            self.target_length = lits.len();
        }
    }

    pub(super) fn forget_target(&mut self) {
        self.target.clear();
        self.target_length = 0;
    }

    /// Must come before a search.
    pub(super) fn prepare(&mut self) {
        self.forget_target();
        if self.by_degree.is_empty() {
            self.by_degree.extend((0..self.degrees.len()).map(Var::new));
            self.by_degree.sort_unstable_by_key(|&var| (Reverse(self.degrees[var.index()]), var));
        }
    }

    /// Some variable must be unset.
    pub(super) fn decide(&mut self, trail: &Trail) -> Lit {
        loop {
            let var = match &mut self.heap {
                Some(heap) => heap.pop(),
                None => {
                    self.cursor += 1;
                    self.by_degree[self.cursor - 1]
                }
            };
            if trail.is_unset(var.positive()) {
                return var.lit(*self.target.get(var.index()).unwrap_or(&self.phases[var.index()]));
            }
        }
    }
}

/// A binary max-heap on activity that holds at least the unset variables.
struct Heap {
    vars: Vec<Var>,
    /// For each variable, its place in `vars`.
    places: Vec<u32>,
    activities: Vec<f64>,
    increment: f64,
}

impl Heap {
    /// Starts in the order of `ranked`, which any bump outweighs.
    fn new(ranked: &[Var]) -> Self {
        let (mut places, mut activities) = (vec![0; ranked.len()], vec![0.0; ranked.len()]);
        for (place, var) in ranked.iter().enumerate() {
            places[var.index()] = place as u32;
            activities[var.index()] = 1.0 / (place + 2) as f64;
        }
        Self { vars: ranked.to_vec(), places, activities, increment: 1.0 }
    }

    #[inline]
    fn insert(&mut self, var: Var) {
        if self.places[var.index()] == ABSENT {
            self.vars.push(var);
            self.sift_up(var, self.vars.len() - 1);
        }
    }

    fn bump(&mut self, var: Var) {
        self.activities[var.index()] += self.increment;
        if self.increment > RESCALE_ABOVE {
            self.activities.iter_mut().for_each(|activity| *activity /= RESCALE_ABOVE);
            self.increment /= RESCALE_ABOVE;
        }
        if self.places[var.index()] != ABSENT {
            self.sift_up(var, self.places[var.index()] as usize);
        }
    }

    fn pop(&mut self) -> Var {
        let top = self.vars.swap_remove(0);
        self.places[top.index()] = ABSENT;
        if let Some(&moved) = self.vars.first() {
            self.sift_down(moved);
        }
        top
    }

    fn activity_at(&self, place: usize) -> f64 {
        self.activities[self.vars[place].index()]
    }

    fn put(&mut self, var: Var, place: usize) {
        self.vars[place] = var;
        self.places[var.index()] = place as u32;
    }

    fn sift_up(&mut self, var: Var, mut place: usize) {
        while place > 0 && self.activity_at((place - 1) / 2) < self.activities[var.index()] {
            self.put(self.vars[(place - 1) / 2], place);
            place = (place - 1) / 2;
        }
        self.put(var, place);
    }

    fn sift_down(&mut self, var: Var) {
        let mut place = 0;
        while 2 * place + 1 < self.vars.len() {
            let (left, right) = (2 * place + 1, (2 * place + 2).min(self.vars.len() - 1));
            let child = if self.activity_at(right) > self.activity_at(left) { right } else { left };
            if self.activity_at(child) <= self.activities[var.index()] {
                break;
            }
            self.put(self.vars[child], place);
            place = child;
        }
        self.put(var, place);
    }
}
