//! Choosing the givens: added where the techniques get stuck, and then taken away wherever they can be spared.

use super::canvas::Canvas;
use super::judge::{Judge, PROVING, open_cells};
use super::sketch::Sketch;
use crate::generate::random::Random;
use crate::generate::round::Stopped;
use crate::logic::Level;
use itertools::Itertools;

/// While many cells are open, one given is added at once for each so many of them.
const OPEN_CELLS_PER_GIVEN: usize = 30;
/// A given is the best of this many random open cells.
const CELLS_WEIGHED: usize = 4;

pub struct Givens<'a> {
    pub canvas: &'a Canvas,
    pub judge: &'a Judge<'a>,
    /// There are never fewer givens than this.
    pub floor: usize,
}

impl Givens<'_> {
    /// Gives random cells, up to the floor.
    pub fn scatter(&self, sketch: &mut Sketch, random: &mut Random) {
        while sketch.given_count() < self.floor {
            sketch.give(&self.canvas.orbit(random.below(self.canvas.cells.len())));
        }
    }

    /// Adds givens until the techniques of the level finish, and returns the level that the sketch then has. That is at
    /// most medium, since the harder techniques take long to run out on an open grid.
    pub fn add(&self, sketch: &mut Sketch, ceiling: Level, random: &mut Random) -> Result<Level, Stopped> {
        loop {
            let progress = self.judge.progress(sketch, ceiling.min(Level::Medium))?;
            if let Some(level) = progress.level {
                return Ok(level);
            }
            let (open, on_lines) = (open_cells(&progress), sketch.cells_on_lines());
            // A digit is harder to read on a line, and says more where it rules more out.
            let merit = |&cell: &usize| (!on_lines.contains(&self.canvas.cells[cell]), progress.candidates[cell].len());
            for _ in 0..=open.len() / (OPEN_CELLS_PER_GIVEN * self.canvas.period) {
                if let Some(best) = (0..CELLS_WEIGHED).map(|_| *random.pick(&open)).max_by_key(merit) {
                    sketch.give(&self.canvas.orbit(best));
                }
            }
        }
    }

    /// Takes away every given that the techniques of the level can do without. Above [`PROVING`] each question is
    /// slow, so there it stops as soon as the sketch has the level.
    pub fn strip(
        &self,
        sketch: &mut Sketch,
        mut level: Level,
        goal: Level,
        random: &mut Random,
    ) -> Result<Level, Stopped> {
        for ceiling in [goal.min(PROVING), goal].into_iter().dedup() {
            let mut orbits = sketch.given_cells().map(|cell| self.canvas.orbit(cell)).sorted().dedup().collect_vec();
            random.shuffle(&mut orbits);
            for trial in orbits {
                if level == goal && goal > PROVING {
                    break;
                }
                let trial = sketch.without(&trial);
                if trial.given_count() >= self.floor
                    && let Some(harder) = self.judge.level(&trial, ceiling)?
                {
                    (*sketch, level) = (trial, harder);
                }
            }
        }
        Ok(level)
    }

    /// Takes away every given that uniqueness does not need, whatever that does to the level. Returns whether that
    /// could be done without breaking the symmetry or going through the floor.
    pub fn minimize(&self, sketch: &mut Sketch) -> Result<bool, Stopped> {
        for cell in sketch.given_cells().collect_vec() {
            if sketch.given_cells().contains(&cell) && self.judge.is_unique(&sketch.without(&[cell]))? {
                *sketch = sketch.without(&self.canvas.orbit(cell));
                if sketch.given_count() < self.floor || self.canvas.period > 1 && !self.judge.is_unique(sketch)? {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }
}
