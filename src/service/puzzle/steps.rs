//! Why: the next step, all of them, and how hard they are.

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::game::{Point, grids, marks, mistakes};
use super::given::Query;
use super::solve::{Found, heading, named, note_marks};
use crate::Result;
use crate::model;
use crate::puzzle::report::board;
use crate::puzzle::report::drawing::Drawing;
use crate::puzzle::{End, Look, Marks, Place, Puzzle, Rating, Step, Walk};
use crate::report::json::Status;
use crate::report::reasons::numbered;
use crate::service::Answer;
use crate::service::job::Job;
use crate::words::{NO_SOLUTION, OUT_OF_TIME, counted};

/// The easiest way from the marks to one more.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Hint {
    /// How many levels of suppositions are opened, if not just the short ones.
    pub(crate) depth: Option<usize>,
}

/// All the steps from the marks.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Explain {
    pub(crate) depth: Option<usize>,
}

pub(crate) struct Walked {
    puzzle: Puzzle,
    walk: Walk,
    depth: Option<usize>,
    is_hint: bool,
}

impl Query for Hint {
    type Answer = Walked;

    fn of(self, puzzle: Puzzle, job: &mut Job<'_>) -> Result<Walked> {
        Ok(Walked { walk: puzzle.hint(job.solver)?, puzzle, depth: self.depth, is_hint: true })
    }
}

impl Query for Explain {
    type Answer = Walked;

    fn of(self, puzzle: Puzzle, job: &mut Job<'_>) -> Result<Walked> {
        Ok(Walked { walk: puzzle.explain(job.solver)?, puzzle, depth: self.depth, is_hint: false })
    }
}

impl Walked {
    /// The game after the steps, in the plain text form.
    pub(crate) fn game_after(&self) -> String {
        let mut after = self.puzzle.clone();
        let sets = self.walk.steps.iter().flat_map(|step| &step.sets);
        after.marks.extend(sets.filter(|(at, _)| self.puzzle.genre().answers[at.0].is_drawn()));
        after.to_text()
    }

    fn mistakes(&self) -> &[(usize, Place)] {
        if let End::Mistakes(mistakes) = &self.walk.end { mistakes } else { &[] }
    }

    /// The marks that its board shows, and the places that are lit.
    fn view(&self) -> (Marks, Vec<Place>) {
        match &self.walk.steps[..] {
            [hint] if self.is_hint => (
                self.puzzle.marks.clone().into_iter().chain(hint.sets.clone()).collect(),
                hint.places.clone(),
            ),
            _ => (
                self.walk.reached.clone(),
                self.mistakes().iter().map(|mistake| mistake.1).collect(),
            ),
        }
    }

    fn step_json(&self, step: &Step) -> Value {
        let answers = &self.puzzle.genre().answers;
        // A solution's grids have areas in place of borders.
        let sets = step.sets.iter().filter(|(at, _)| answers[at.0].look != Look::Border).map(
            |(&(layer, place), value)| {
                let (layer, row, col) = answers[layer].address(place);
                json!({ "layer": layer, "row": row, "col": col, "value": value })
            },
        );
        let drawn = step.sets.keys().filter(|at| answers[at.0].is_drawn());
        json!({
            "text": step.text(self.depth),
            "summary": step.text(Some(0)),
            "rules": step.rules,
            "sets": sets.collect_vec(),
            "marks": marks(&self.puzzle, &step.sets),
            "places": Point::list(step.places.iter().copied()),
            "focus": Point::list(drawn.map(|at| at.1)),
            "explained": step.is_explained(),
            "cost": step.cost(),
        })
    }
}

impl Answer for Walked {
    fn status(&self) -> Status {
        match self.walk.end {
            End::Paused => Status::Consistent,
            End::Solved | End::SeveralSolutions => Status::Satisfiable,
            End::NoSolution | End::Mistakes(_) => Status::Unsatisfiable,
            End::Interrupted => Status::Unknown,
        }
    }

    fn data(&self) -> impl Serialize {
        let genre = self.puzzle.genre();
        let mut data = json!({
            "genre": genre.name,
            "status": self.status(),
            "steps": self.walk.steps.iter().map(|step| self.step_json(step)).collect_vec(),
            "solved": self.walk.end == End::Solved,
            "mistakes": mistakes(&self.puzzle, self.mistakes()),
        });
        if !self.is_hint {
            data["solution"] = json!(grids(&self.puzzle, &self.walk.reached));
        }
        data
    }

    fn text(&self) -> String {
        let (puzzle, steps, (marks, lit)) = (&self.puzzle, &self.walk.steps, self.view());
        let headline = match &self.walk.end {
            End::Paused => "a hint".into(),
            End::Solved if steps.is_empty() => "solved: nothing is left to mark".into(),
            End::Solved => format!("solved in {}", counted(steps.len(), "step")),
            End::SeveralSolutions => "nothing more follows: there are several solutions".into(),
            End::NoSolution => NO_SOLUTION.into(),
            End::Mistakes(wrong) => format!(
                "first mend {}, at {}",
                counted(wrong.len(), "mistake"),
                named(puzzle, &lit)
            ),
            End::Interrupted => OUT_OF_TIME.into(),
        };
        let parts = steps.iter().flat_map(|step| &step.parts).collect_vec();
        let notes = model::Step::footnotes(&parts, self.depth, false)
            .iter()
            .map(|note| format!("{note}\n"))
            .join("");
        let (texts, board) =
            (steps.iter().map(|step| step.text(self.depth)), board(puzzle, &marks, &lit));
        match self.is_hint {
            true => format!(
                "{}\n{board}{}{notes}",
                heading(puzzle, &headline),
                texts.map(|text| text + "\n").join("")
            ),
            false => format!("{}{notes}\n{}\n{board}", numbered(texts), heading(puzzle, &headline)),
        }
    }

    fn picture(&self) -> Option<Result<String>> {
        let (puzzle, (mut fresh, lit)) = (&self.puzzle, self.view());
        fresh.retain(|at, _| !puzzle.marks.contains_key(at));
        Some(Ok(Drawing { puzzle, marks: &puzzle.marks, lit: &lit, fresh: &fresh }.to_svg()))
    }
}

/// How hard the clues are.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Rate {}

impl Query for Rate {
    type Answer = Found<Option<Rating>>;

    fn of(self, puzzle: Puzzle, job: &mut Job<'_>) -> Result<Self::Answer> {
        note_marks(&puzzle, job);
        puzzle.rate(job.solver).map(|rating| Found(puzzle, rating))
    }
}

impl Answer for Found<Option<Rating>> {
    fn status(&self) -> Status {
        Status::of(&self.1)
    }

    fn data(&self) -> impl Serialize {
        let rating = self.found().copied().flatten();
        json!({
            "genre": self.0.genre().name,
            "status": self.status(),
            "unique": self.found().map(Option::is_some),
            "difficulty": rating.map(|rating| rating.difficulty),
            "hardest": rating.map(|rating| rating.hardest),
            "work": rating.map(|rating| rating.work),
            "step_count": rating.map(|rating| rating.step_count),
        })
    }

    fn text(&self) -> String {
        self.text_by(|rating| match *rating {
            None => ("no rating: there are several solutions".into(), String::new()),
            Some(Rating { difficulty, hardest, work, step_count }) => {
                let steps = counted(step_count, "step");
                (difficulty.to_string(), format!("Its {steps} cost {work} in all, and the hardest {hardest}. One rule costs about 20.\n"))
            }
        })
    }
}
