//! A map colouring in words, as JSON and as a picture.

mod drawing;
pub(crate) mod json;
mod layout;
pub(crate) mod svg;
pub(crate) mod text;
pub(crate) mod trace;

use std::time::Instant;

use deduce::coloring::{Conflict, Inference, Minimum, Task, Trace};
use deduce::{Outcome, Result};

/// All that was found out about a task.
pub(crate) struct Answer<'a> {
    pub(crate) task: Task<'a>,
    pub(crate) outcome: Outcome<Vec<usize>>,
    pub(crate) minimum: Option<Minimum>,
    pub(crate) conflict: Option<Conflict>,
    pub(crate) working: Option<Working>,
}

/// The textbook's search, once with each kind of inference.
pub(crate) struct Working {
    /// The search whose steps are shown.
    pub(crate) trace: Trace,
    others: Vec<Trace>,
    /// The arcs whose revisions are shown value by value.
    watched: Vec<[usize; 2]>,
}

impl<'a> Answer<'a> {
    pub(crate) fn new(task: Task<'a>, outcome: Outcome<Vec<usize>>) -> Self {
        Self { task, outcome, minimum: None, conflict: None, working: None }
    }

    /// Whether a limit kept any part of the question from being settled.
    pub(crate) fn is_unknown(&self) -> bool {
        self.outcome == Outcome::Unknown
            || self.minimum.as_ref().is_some_and(|it| it.needed < it.used)
    }
}

impl Working {
    pub(crate) fn new(
        task: &Task<'_>,
        shown: Inference,
        watched: Vec<[usize; 2]>,
        deadline: Option<Instant>,
    ) -> Result<Self> {
        let trace = task.trace(shown, &watched, deadline)?;
        let others = Inference::ALL.iter().copied().filter(|&kind| kind != shown);
        let others = others.map(|kind| task.trace(kind, &[], deadline)).collect::<Result<_>>()?;
        Ok(Self { trace, others, watched })
    }

    /// All three searches, from the least inference to the most.
    fn searches(&self) -> impl Iterator<Item = &Trace> {
        let all = || self.others.iter().chain([&self.trace]);
        Inference::ALL
            .iter()
            .copied()
            .filter_map(move |kind| all().find(|search| search.inference == kind))
    }
}

fn inference_name(inference: Inference) -> &'static str {
    match inference {
        Inference::None => "no inference",
        Inference::Forward => "forward checking",
        Inference::Ac3 => "AC-3",
        other => other.name(),
    }
}
