//! The arguments that name a file of puzzles.

use deduce::sudoku::{Grid, Shape};

use crate::cli::Failure;
use crate::cli::input::Input;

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
        Ok(std::iter::once(self.one()))
    }

    /// The file's only puzzle.
    pub(super) fn one(&self) -> Result<Grid, Failure> {
        self.file.parse(|text| Grid::parse(text, self.shape))
    }
}
