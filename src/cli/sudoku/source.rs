//! The arguments that name a file of puzzles.

use std::io::BufReader;

use deduce::Error;
use deduce::sudoku::{Grid, Reader, Shape};

use crate::cli::Failure;
use crate::cli::input::Input;

const BUFFER_BYTES: usize = 64 << 10;

#[derive(clap::Args)]
pub(super) struct Source {
    /// The puzzles, as lines or grids, or - for standard input
    file: Input,
    /// The columns and rows of a box, such as 3x2 [default: as drawn, or else the squarest]
    #[arg(long = "box", value_name = "WxH")]
    shape: Option<Shape>,
}

impl Source {
    /// The puzzles in order. The first fault ends them.
    pub(super) fn puzzles(
        &self,
    ) -> Result<impl Iterator<Item = Result<Grid, Failure>> + Send, Failure> {
        let text = BufReader::with_capacity(BUFFER_BYTES, self.file.stream()?);
        Ok(Reader::new(text, self.shape).map(|puzzle| puzzle.map_err(|error| self.failure(error))))
    }

    /// The file's only puzzle.
    pub(super) fn one(&self) -> Result<Grid, Failure> {
        let reader = Reader::new(BufReader::new(self.file.stream()?), self.shape);
        reader.only().map_err(|error| self.failure(error))
    }

    #[cold]
    fn failure(&self, error: Error) -> Failure {
        match error {
            Error::Parse(_) => Failure::within(&self.file.name(), error),
            other => Failure::Usage(format!("{}: {other}", self.file.name())),
        }
    }
}
