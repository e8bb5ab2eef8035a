//! The headers that give a grid its boxes.

use crate::format::{decoder::fits_a_nine, gate};
use crate::puzzle::{Puzzle, Rules};

/// Whether a reader would not take these givens to have their boxes without being told.
pub(super) fn needs_boxes_stated(puzzle: &Puzzle) -> bool {
    let usual = || Rules::classic(puzzle.size()).ok().and_then(|rules| rules.box_shape());
    puzzle.as_nine().is_none() && (puzzle.rules().box_shape() != usual() || gate::doubt_about_shape(puzzle).is_some())
}

/// The `# box 3x2` lines of a text, each of which holds until the next.
#[derive(Default, Debug)]
pub(super) struct BoxHeaders {
    stated: Option<(usize, usize)>,
    follows_nine: bool,
}

impl BoxHeaders {
    /// The line that must stand above the puzzle for it to be read with its own boxes.
    pub fn before(&mut self, puzzle: &Puzzle, is_one_word: bool) -> Option<String> {
        let size = puzzle.geometry().plain_size()?;
        let follows_nine = std::mem::replace(&mut self.follows_nine, size == 9);
        let (rows, columns) = puzzle.rules().box_shape()?;
        let may_be_cut = || is_one_word && follows_nine && fits_a_nine(puzzle.givens()) && !gate::is_unique(puzzle);
        let is_needed = match self.stated.filter(|(rows, columns)| rows * columns == size) {
            Some(in_force) => in_force != (rows, columns),
            None => needs_boxes_stated(puzzle) || may_be_cut(),
        };
        is_needed.then(|| {
            self.stated = Some((rows, columns));
            format!("# box {rows}x{columns}")
        })
    }
}
