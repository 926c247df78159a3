//! All that a page needs to show a puzzle of any genre, and to let it be played or entered.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::game::Point;
use super::given::Query;
use super::write::{Form, Written};
use crate::Result;
use crate::puzzle::report::drawing::{backdrop, margins, stamp};
use crate::puzzle::{Layer, Part, Place, Purpose, Puzzle, Stated};
use crate::report::json::Status;
use crate::service::Answer;
use crate::service::job::Job;

/// The most values of a layer that get a picture.
const MAX_STAMPS: usize = 100;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Read {}

pub(crate) struct Described(Written, Stated);

#[derive(Serialize)]
struct DescribedJson<'a, Forms> {
    #[serde(flatten)]
    forms: Forms,
    title: &'a str,
    rules: &'a str,
    /// The grid and the clues. A cell is one unit wide, and the grid starts at the origin.
    svg: String,
    /// How far that reaches past the grid: at the left, the top, the right and the bottom.
    margin: [f32; 4],
    options: Vec<Value>,
    clues: Vec<Value>,
    answers: Vec<Value>,
}

impl Query for Read {
    type Answer = Described;

    fn of(self, puzzle: Puzzle, job: &mut Job<'_>) -> Result<Described> {
        let stated = puzzle.state(Purpose::Solving, job.solver.limits())?;
        Ok(Described(Written::new(puzzle, Form::Board)?, stated))
    }
}

impl Described {
    fn clue_layer(&self, at: usize, layer: &Layer) -> Value {
        let puzzle = self.0.puzzle();
        let part = |part: &Part| match part {
            Part::Numbers(range) => json!({"min": range.start(), "max": range.end()}),
            Part::Symbols(names) => json!({"symbols": names}),
        };
        json!({
            "name": layer.name,
            "site": layer.site.name(),
            "look": layer.look.name(),
            "list": layer.is_list,
            "gives": layer.gives.map(|answer| &puzzle.genre().answers[answer].name),
            "parts": puzzle.parts(at).iter().map(part).collect_vec(),
            "places": Point::list(puzzle.size().places(layer.site)),
        })
    }

    fn answer_layer(&self, at: usize, layer: &Layer) -> Value {
        let Self(written, stated) = self;
        // Places that share a variable, as the parts of a bridge do, are marked together.
        let mut groups = BTreeMap::<_, Vec<Place>>::new();
        for place in written.puzzle().size().places(layer.site) {
            if stated.is_open(at, place) {
                groups.entry(stated.variable(at, place).ok_or(place)).or_default().push(place);
            }
        }
        let bounds = groups.keys().flatten().flat_map(|&own| stated.model.declared(own).bounds());
        let (min, max) = bounds.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or((0, 1));
        let stamps = (min..=max).filter(|_| layer.is_drawn()).take(MAX_STAMPS).map(|value| {
            let [level, upright] = [Place { y: 0, x: 1 }, Place { y: 1, x: 0 }]
                .map(|edge| stamp(layer, edge, value).to_svg());
            json!({"value": value, "svg": level, "upright_svg": upright})
        });
        json!({
            "name": layer.name,
            "site": layer.site.name(),
            "look": layer.look.name(),
            "min": min,
            "max": max,
            "groups": groups.into_values().map(Point::list).collect_vec(),
            "stamps": stamps.collect_vec(),
        })
    }
}

impl Answer for Described {
    fn status(&self) -> Status {
        self.0.status()
    }

    fn data(&self) -> impl Serialize {
        let (puzzle, genre) = (self.0.puzzle(), self.0.puzzle().genre());
        let option = |name: &String| {
            let range = puzzle.option_range(name)?;
            Some(json!({"name": name, "min": range.start(), "max": range.end()}))
        };
        DescribedJson {
            forms: self.0.data(),
            title: &genre.title,
            rules: &genre.rules,
            svg: backdrop(puzzle).to_svg(),
            margin: margins(puzzle),
            options: genre.options.iter().filter_map(option).collect(),
            clues: genre
                .clues
                .iter()
                .enumerate()
                .map(|(at, own)| self.clue_layer(at, own))
                .collect(),
            answers: genre
                .answers
                .iter()
                .enumerate()
                .map(|(at, own)| self.answer_layer(at, own))
                .collect(),
        }
    }

    fn text(&self) -> String {
        self.0.text()
    }

    fn picture(&self) -> Option<Result<String>> {
        self.0.picture()
    }
}
