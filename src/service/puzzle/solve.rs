//! What the clues allow: a solution, what all solutions share, their number, and the clauses.

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::game::{Point, grids, marks};
use super::given::Query;
use crate::puzzle::report::{board, picture};
use crate::puzzle::{Marks, Place, Puzzle, Solved};
use crate::report::json::{Dimacs, Status};
use crate::report::style::{HEADING, paint};
use crate::report::values::Counted;
use crate::service::Answer;
use crate::service::job::Job;
use crate::service::model::solutions::noting_doubt;
use crate::words::{NO_SOLUTION, OUT_OF_TIME, counted, first_few};
use crate::{Outcome, Result};

/// What was found about a puzzle.
pub(crate) struct Found<T>(pub(super) Puzzle, pub(super) Outcome<T>);

impl<T> Found<T> {
    /// A heading that names the puzzle, and the headline and text that `describe` gives.
    pub(super) fn text_by(&self, describe: impl FnOnce(&T) -> (String, String)) -> String {
        let (headline, body) = match &self.1 {
            Outcome::Satisfiable(found) => describe(found),
            Outcome::Unsatisfiable => {
                (NO_SOLUTION.into(), "`deduce puzzle why` says which rules clash.\n".into())
            }
            Outcome::Unknown => (OUT_OF_TIME.into(), String::new()),
        };
        format!("{}\n{body}", heading(&self.0, &headline))
    }

    pub(super) fn found(&self) -> Option<&T> {
        self.1.as_ref().satisfiable()
    }
}

pub(super) fn heading(puzzle: &Puzzle, headline: &str) -> String {
    let (title, size) = (&puzzle.genre().title, puzzle.size());
    paint(HEADING, format_args!("{title} {}x{}: {headline}", size.width, size.height))
}

/// The names of the first few of `places`.
pub(super) fn named(puzzle: &Puzzle, places: &[Place]) -> String {
    first_few(places.iter().map(|&place| puzzle.name(place)))
}

/// The places that are drawn, and at which `is_chosen` holds.
fn drawn(puzzle: &Puzzle, is_chosen: impl Fn(&(usize, Place)) -> bool) -> Vec<Place> {
    let layers = puzzle.genre().answers.iter().enumerate().filter(|(_, layer)| layer.is_drawn());
    let places = layers.flat_map(|(at, layer)| {
        puzzle.size().places(layer.site).into_iter().map(move |place| (at, place))
    });
    places.filter(is_chosen).map(|(_, place)| place).sorted().collect()
}

pub(super) fn note_marks(puzzle: &Puzzle, job: &mut Job<'_>) {
    if !puzzle.marks.is_empty() {
        job.note("the marks have no effect here: this goes by the clues alone");
    }
}

/// A solution, and a proof that it is the only one or else a second.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Solve {}

impl Query for Solve {
    type Answer = Found<Solved>;

    fn of(self, puzzle: Puzzle, job: &mut Job<'_>) -> Result<Self::Answer> {
        note_marks(&puzzle, job);
        puzzle.solve(job.solver).map(|solved| Found(puzzle, solved))
    }
}

impl Found<Solved> {
    /// Where its two solutions differ.
    fn differences(&self) -> Vec<Place> {
        match self.found() {
            Some(Solved { solution, other: Some(other), .. }) => {
                drawn(&self.0, |at| solution.get(at) != other.get(at))
            }
            _ => Vec::new(),
        }
    }
}

impl Answer for Found<Solved> {
    fn status(&self) -> Status {
        match self.found() {
            Some(Solved { is_unique: None, .. }) => Status::Unknown,
            _ => Status::of(&self.1),
        }
    }

    fn data(&self) -> impl Serialize {
        #[derive(Serialize)]
        struct Json<'a, G, M> {
            genre: &'a str,
            status: Status,
            unique: Option<bool>,
            solution: Option<G>,
            marks: Option<M>,
            #[serde(skip_serializing_if = "Option::is_none")]
            other: Option<G>,
            #[serde(skip_serializing_if = "Vec::is_empty")]
            differ: Vec<Point>,
        }
        let (puzzle, solved) = (&self.0, self.found());
        Json {
            genre: &puzzle.genre().name,
            status: self.status(),
            unique: solved.and_then(|solved| solved.is_unique),
            solution: solved.map(|solved| grids(puzzle, &solved.solution)),
            marks: solved.map(|solved| marks(puzzle, &solved.solution)),
            other: solved.and_then(|solved| Some(grids(puzzle, solved.other.as_ref()?))),
            differ: Point::list(self.differences()),
        }
    }

    fn text(&self) -> String {
        let (puzzle, differences) = (&self.0, self.differences());
        self.text_by(|solved| {
            let first = board(puzzle, &solved.solution, &differences);
            match (&solved.other, solved.is_unique) {
                (Some(other), _) => {
                    let (second, places) =
                        (board(puzzle, other, &differences), named(puzzle, &differences));
                    (
                        "several solutions".into(),
                        format!("{first}\n{second}\nThese two differ at {places}.\n"),
                    )
                }
                (None, Some(_)) => ("one solution".into(), first),
                (None, None) => {
                    (format!("a solution; whether it is the only one is {OUT_OF_TIME}"), first)
                }
            }
        })
    }

    fn picture(&self) -> Option<Result<String>> {
        let blank = Marks::new();
        let solution = self.found().map_or(&blank, |solved| &solved.solution);
        Some(Ok(picture(&self.0, solution, &self.differences())))
    }
}

/// What all solutions share.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Infer {}

impl Query for Infer {
    type Answer = Found<Marks>;

    fn of(self, puzzle: Puzzle, job: &mut Job<'_>) -> Result<Self::Answer> {
        note_marks(&puzzle, job);
        puzzle.forced(job.solver).map(|forced| Found(puzzle, forced))
    }
}

impl Answer for Found<Marks> {
    fn status(&self) -> Status {
        Status::of(&self.1)
    }

    fn data(&self) -> impl Serialize {
        json!({
            "genre": self.0.genre().name,
            "status": self.status(),
            "forced": self.found().map(|forced| grids(&self.0, forced)),
            "marks": self.found().map(|forced| marks(&self.0, forced)),
        })
    }

    fn text(&self) -> String {
        self.text_by(|forced| {
            let open = drawn(&self.0, |at| !forced.contains_key(at));
            let headline = match open.len() {
                0 => "every place is forced".into(),
                count => {
                    format!("this is forced, and solutions differ at {}", counted(count, "place"))
                }
            };
            (headline, board(&self.0, forced, &open))
        })
    }

    fn picture(&self) -> Option<Result<String>> {
        let forced = self.found()?;
        Some(Ok(picture(&self.0, forced, &drawn(&self.0, |at| !forced.contains_key(at)))))
    }
}

/// The exact number of solutions.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Count {}

pub(crate) struct Total(Puzzle, Counted);

impl Query for Count {
    type Answer = Total;

    fn of(self, puzzle: Puzzle, job: &mut Job<'_>) -> Result<Total> {
        note_marks(&puzzle, job);
        let counted =
            Counted { outcome: puzzle.count(job.solver)?, shown: None, is_weighted: false };
        Ok(Total(puzzle, noting_doubt(counted, job)))
    }
}

impl Answer for Total {
    fn status(&self) -> Status {
        self.1.status()
    }

    fn data(&self) -> impl Serialize {
        #[derive(Serialize)]
        struct Json<'a, C> {
            genre: &'a str,
            #[serde(flatten)]
            count: C,
        }
        Json { genre: &self.0.genre().name, count: self.1.json() }
    }

    fn text(&self) -> String {
        heading(&self.0, &self.1.summary()) + "\n"
    }
}

/// The clues as DIMACS CNF.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Export {}

impl Query for Export {
    type Answer = Dimacs;

    fn of(self, puzzle: Puzzle, job: &mut Job<'_>) -> Result<Dimacs> {
        note_marks(&puzzle, job);
        Ok(Dimacs { dimacs: puzzle.to_dimacs(job.encoding, job.solver)? })
    }
}
