//! The options that say what board to play on.

use clap::{ArgAction, ValueEnum};

use crate::minesweeper::Level;

const DEFAULT_DENSITY: f64 = 0.2;

#[derive(clap::Args)]
pub(super) struct LevelArgs {
    /// A standard board: 9x9 with 10 mines, 16x16 with 40, or 30x16 with 99 [default: expert]
    #[arg(long, value_enum, ignore_case = true, conflicts_with = "size")]
    level: Option<LevelName>,
    /// The board's width, and its height if that differs
    #[arg(long, num_args = 1..=2, value_names = ["W", "H"], value_delimiter = 'x', action = ArgAction::Set)]
    size: Vec<usize>,
    /// The number of mines
    #[arg(long, value_name = "N", conflicts_with = "density")]
    mines: Option<usize>,
    /// The share of cells that are mines [default with --size: 0.2]
    #[arg(long, value_name = "D", value_parser = parse_density)]
    density: Option<f64>,
}

#[derive(Clone, Copy, ValueEnum)]
enum LevelName {
    Beginner,
    Intermediate,
    Expert,
}

fn parse_density(text: &str) -> Result<f64, &'static str> {
    text.parse().or(Err("expected a fraction, such as 0.2 for 20%"))
}

impl LevelArgs {
    pub(super) fn level(&self) -> crate::Result<Level> {
        self.level_or(LevelName::Expert, Level::with_density)
    }

    /// Minesweeper4J starts from a beginner's board, and multiplies the density by one side at a time.
    /// That rounds differently: 0.18 of 15 x 15 is 40 mines, not 41.
    pub(super) fn minesweeper4j_level(&self) -> crate::Result<Level> {
        self.level_or(LevelName::Beginner, |width, height, density| {
            Level::with_density(width, height, density)?;
            Level::new(width, height, (density * width as f64 * height as f64).round() as usize)
        })
    }

    fn level_or(
        &self,
        default: LevelName,
        with_density: fn(usize, usize, f64) -> crate::Result<Level>,
    ) -> crate::Result<Level> {
        let named = match self.level.unwrap_or(default) {
            LevelName::Beginner => Level::BEGINNER,
            LevelName::Intermediate => Level::INTERMEDIATE,
            LevelName::Expert => Level::EXPERT,
        };
        let (width, height) = match self.size[..] {
            [] => (named.width(), named.height()),
            [side] => (side, side),
            [width, height] => (width, height),
            _ => {
                return Err(crate::Error::Invalid(
                    "--size takes a width and at most one height".into(),
                ));
            }
        };
        match (self.mines, self.density) {
            (Some(mines), _) => Level::new(width, height, mines),
            (None, None) if self.size.is_empty() => Ok(named),
            (None, density) => with_density(width, height, density.unwrap_or(DEFAULT_DENSITY)),
        }
    }
}
