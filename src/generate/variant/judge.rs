//! The questions that are asked about a sketch. No answer depends on the clock, which can only stop the round.

use super::sketch::Sketch;
use crate::generate::round::Stopped;
use crate::logic::{Level, Progress, Rating, Reasoner, Technique, Unrated, progress};
use crate::native::{self, SimdLevel};
use crate::search::{Deadline, Query};

/// The techniques up to this level are quick, and none relies on uniqueness. So to finish with them proves it.
pub const PROVING: Level = Level::Hard;

pub struct Judge<'a> {
    /// For two solutions, with the limits of the round.
    query: Query,
    simd: SimdLevel,
    stop: &'a dyn Fn() -> bool,
}

impl<'a> Judge<'a> {
    pub fn new(deadline: &Deadline, simd: SimdLevel, stop: &'a dyn Fn() -> bool) -> Self {
        Self { query: Query { timeout: Some(deadline.left()), ..deadline.query(2) }, simd, stop }
    }

    pub fn go_on(&self) -> Result<(), Stopped> {
        if (self.stop)() { Err(Stopped) } else { Ok(()) }
    }

    /// How far the techniques get. Above [`PROVING`], the sketch must be unique.
    pub fn progress(&self, sketch: &Sketch, level: Level) -> Result<Progress, Stopped> {
        self.go_on()?;
        Ok(progress(&sketch.puzzle(), level).expect("sound steps keep the solution of a sketch"))
    }

    pub fn is_unique(&self, sketch: &Sketch) -> Result<bool, Stopped> {
        self.go_on()?;
        let answer = native::solve_alone(&sketch.puzzle(), &self.query, self.simd);
        if answer.gave_up && answer.count < 2 { Err(Stopped) } else { Ok(answer.count == 1) }
    }

    /// The level of any sketch; `None` if it is not unique, or is harder than `ceiling`.
    pub fn level(&self, sketch: &Sketch, ceiling: Level) -> Result<Option<Level>, Stopped> {
        // On a small grid a search finds a second solution sooner than the hard techniques run out.
        let is_search_quick = sketch.rules.geometry().digit_count() <= 9;
        if ceiling < PROVING || !is_search_quick {
            let proven = self.progress(sketch, ceiling.min(PROVING))?.level;
            if proven.is_some() || ceiling <= PROVING {
                return Ok(proven);
            }
        }
        if !self.is_unique(sketch)? {
            return Ok(None);
        }
        if ceiling <= Level::Extreme {
            return Ok(self.progress(sketch, ceiling)?.level);
        }
        Ok(self.rating(sketch)?.map(|rating| rating.level()))
    }

    /// Whether the steps of a unique sketch include the technique.
    pub fn is_used(&self, sketch: &Sketch, technique: Technique) -> Result<bool, Stopped> {
        Ok(self.rating(sketch)?.is_some_and(|rating| rating.techniques().any(|used| used == technique)))
    }

    /// The longest chains can take seconds, so this looks at the clock.
    fn rating(&self, sketch: &Sketch) -> Result<Option<Rating>, Stopped> {
        match Reasoner::limited_as(&self.query).rate(&sketch.puzzle()) {
            Err(Unrated::TimedOut) => Err(Stopped),
            rating => Ok(rating.ok()),
        }
    }
}

/// The cells that the techniques could not fill.
pub fn open_cells(progress: &Progress) -> Vec<usize> {
    (0..progress.candidates.len()).filter(|&cell| progress.candidates[cell].len() > 1).collect()
}
