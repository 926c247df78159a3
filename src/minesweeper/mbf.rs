//! The Minesweeper Board Format: a byte each for the width and the height, a big-endian 16-bit
//! number of mines, and then a byte each for every mine's column and row, from 0.

use super::Layout;
use crate::{Cell, Error, Result};

impl Layout {
    /// Reads an MBF file.
    ///
    /// # Errors
    ///
    /// If its length does not match its number of mines, or a mine is off the board or repeated.
    pub fn from_mbf(bytes: &[u8]) -> Result<Self> {
        let Some((&[width, height, high, low], pairs)) = bytes.split_first_chunk() else {
            return Err(Error::Invalid("an MBF file has at least 4 bytes".into()));
        };
        let mines = usize::from(u16::from_be_bytes([high, low]));
        if pairs.len() != 2 * mines {
            return Err(Error::Invalid(format!(
                "an MBF file with a mine count of {mines} has {} bytes, but this has {}",
                4 + 2 * mines,
                bytes.len()
            )));
        }
        let cells = pairs.as_chunks().0.iter().map(|&[x, y]| Cell::new(y.into(), x.into()));
        Self::new(width.into(), height.into(), cells)
    }

    /// The board as an MBF file, which has no place for the start cell.
    ///
    /// # Errors
    ///
    /// If a side is longer than 255 cells.
    pub fn to_mbf(&self) -> Result<Vec<u8>> {
        let level = self.level();
        let (Ok(width), Ok(height)) = (u8::try_from(level.width()), u8::try_from(level.height()))
        else {
            return Err(Error::TooLarge(format!(
                "{level} is past MBF's limit of 255 cells a side"
            )));
        };
        let mut bytes = vec![width, height];
        bytes.extend((level.mines() as u16).to_be_bytes());
        bytes.extend(self.mines().flat_map(|mine| [mine.col as u8, mine.row as u8]));
        Ok(bytes)
    }
}
