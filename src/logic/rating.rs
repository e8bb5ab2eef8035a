//! Ratings: the hardest step on the one path that the ladder takes through a puzzle.

use super::{
    Level, Score, Technique, board::Board, climb::Climb, deduction::Effect, ladder::Ladder, position::Position,
    rungs::Scale, technique::Techniques,
};
use crate::puzzle::{Digits, Puzzle};
use std::fmt;

/// How hard a puzzle is for a person. For a classic 9x9 the numbers are those of Sudoku Explainer 1.2.1.
///
/// It prints as `7.2/1.2/1.2` (ER, EP and ED), as `9.5 or more`, or as the level alone for other sizes and rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rating {
    is_classic: bool,
    is_finished: bool,
    hardest: Option<(Score, Technique)>,
    to_first_digit: Option<Score>,
    first: Option<Score>,
    used: Techniques,
}

/// Why a puzzle has no rating.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unrated {
    /// There is no empty cell.
    #[error("the grid is already complete")]
    Complete,
    /// The steps ran into a contradiction.
    #[error("the puzzle does not have exactly one solution")]
    NotUnique,
    /// The time limit was reached.
    #[error("the time limit was reached")]
    TimedOut,
    /// The techniques run out on a variant. That says nothing of how hard it is, as a person may see more in its rules.
    #[error("the techniques do not finish this variant, so it has no level")]
    NoLevel,
    /// The board has extra cells, another shape or other digits, or no rows and columns.
    #[error("{COVERED_BOARDS}")]
    OtherBoard,
}

pub(super) const COVERED_BOARDS: &str =
    "the techniques cover only square grids with the digits 1 to n in each row and column, and no extra cells";

/// Rates a puzzle that you have verified to have exactly one solution. Some steps rely on that, so the rating of
/// any other puzzle means nothing.
///
/// ```
/// use ninefold::{Level, Puzzle, Technique};
///
/// let line = ".395........8...7.....1.9.41..4....3...........7...86...67.82...1..9...5.....1..8";
/// let rating = ninefold::rate(&Puzzle::new(line.parse()?)?)?;
/// assert_eq!(rating.er(), Some("3.0".parse()?));
/// assert_eq!((rating.level(), rating.hardest()), (Level::Hard, Some(Technique::NakedPair)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn rate(puzzle: &Puzzle) -> Result<Rating, Unrated> {
    climb(puzzle, Ladder::RATING, &|_| false)
}

/// As [`rate`], but `None` as soon as a step would rate above `ceiling` or no technique applies. What a seed
/// generates rests on this, so it leaves out the techniques for variants.
pub(crate) fn rate_up_to(puzzle: &Puzzle, ceiling: Score) -> Option<Rating> {
    let too_hard = |rating: &Rating| rating.hardest.is_some_and(|(score, _)| score > ceiling);
    let allowed = Techniques::LADDER.filter(|technique| !technique.is_for_variants());
    let rating = climb(puzzle, Ladder { allowed, ceiling, ..Ladder::RATING }, &too_hard).ok()?;
    (rating.is_finished && !too_hard(&rating)).then_some(rating)
}

/// How far the techniques of one level get.
pub(crate) struct Progress {
    /// The level that [`rate`] gives the puzzle, if the techniques finish it.
    pub level: Option<Level>,
    /// The candidates of each cell at the end, in board order. A filled cell has its one digit.
    pub candidates: Vec<Digits>,
}

/// Takes the steps of [`rate`] until one would be above `level`. `None` if the puzzle turns out to have no solution,
/// or the techniques do not cover its board.
///
/// Up to [`Level::Hard`] no step relies on uniqueness, so the puzzle may be any, and to finish proves it unique.
pub(crate) fn progress(puzzle: &Puzzle, level: Level) -> Option<Progress> {
    let ceiling = *level.band().end();
    let ladder = Ladder { ceiling, ..Ladder::RATING };
    let mut position = Board::suits(puzzle.rules()).then(|| Position::new(puzzle))??;
    let mut climb = Climb::new(&ladder, &position.board);
    let mut hardest = *Level::Easy.band().start();
    while position.empty > 0 {
        let Some(step) = climb.next(&position).filter(|step| step.score <= ceiling) else { break };
        hardest = hardest.max(step.score);
        position.apply(&step.effect);
    }
    position.flaw().is_none().then(|| Progress {
        level: (position.empty == 0).then(|| Level::of(hardest)),
        candidates: position.board.cells().map(|cell| Digits::from_bits(position.digits(cell))).collect(),
    })
}

/// Whether a unique puzzle comes to a point where every earlier technique is stuck and this one is not.
pub(crate) fn needs(puzzle: &Puzzle, technique: Technique) -> bool {
    let is_earlier = |other: Technique| other <= technique.last_rival();
    let is_in_play = |other: Technique| technique.is_for_variants() || !other.is_for_variants();
    let allowed = Techniques::LADDER.with(technique).filter(|other| is_earlier(other) && is_in_play(other));
    let uses = |rating: &Rating| rating.used.contains(technique);
    climb(puzzle, Ladder { allowed, ..Ladder::RATING }, &uses).is_ok_and(|rating| uses(&rating))
}

pub(super) fn climb(puzzle: &Puzzle, ladder: Ladder, enough: &dyn Fn(&Rating) -> bool) -> Result<Rating, Unrated> {
    if !Board::suits(puzzle.rules()) {
        return Err(Unrated::OtherBoard);
    }
    let mut position = Position::new(puzzle).ok_or(Unrated::NotUnique)?;
    let mut rating = Rating {
        is_classic: puzzle.as_nine().is_some(),
        is_finished: false,
        hardest: None,
        to_first_digit: None,
        first: None,
        used: Techniques::default(),
    };
    let mut climb = Climb::new(&ladder, &position.board);
    while position.empty > 0 && !enough(&rating) {
        let found = climb.next(&position);
        // Singles are too quick to be worth a look at the clock.
        if found.as_ref().is_none_or(|step| step.technique > Technique::HiddenSingle) && ladder.is_late() {
            return Err(Unrated::TimedOut);
        }
        let Some(step) = found else { break };
        rating.record(step.technique, step.score, &step.effect);
        position.apply(&step.effect);
    }
    rating.is_finished = position.empty == 0;
    match position.flaw() {
        Some(_) => Err(Unrated::NotUnique),
        None if rating.is_finished && rating.first.is_none() => Err(Unrated::Complete),
        None if !rating.is_finished && !enough(&rating) && Scale::of(&position.board, &ladder) != Scale::Classic => {
            Err(Unrated::NoLevel)
        }
        None => Ok(rating),
    }
}

impl Rating {
    fn record(&mut self, technique: Technique, score: Score, effect: &Effect) {
        self.used = self.used.with(technique);
        self.hardest = self.hardest.max(Some((score, technique)));
        self.first.get_or_insert(score);
        if self.to_first_digit.is_none() && matches!(effect, Effect::Place(_)) {
            self.to_first_digit = self.hardest.map(|(score, _)| score);
        }
    }

    /// The Explainer rating: that of the hardest step. `None` off the scale, and when [`Self::is_beyond`].
    pub fn er(&self) -> Option<Score> {
        Some(self.score()).filter(|_| self.is_classic && self.is_finished)
    }

    /// The pearl rating: the hardest step up to the first digit placed. `None` off the scale, or when 9.5 or more
    /// because no technique applies before then.
    pub fn ep(&self) -> Option<Score> {
        self.to_first_digit.filter(|_| self.is_classic)
    }

    /// The diamond rating: that of the first step. `None` off the scale, or when 9.5 or more because no technique
    /// applies at all.
    pub fn ed(&self) -> Option<Score> {
        self.first.filter(|_| self.is_classic)
    }

    /// Whether the puzzle is a classic 9x9, the only kind that the Explainer scale covers.
    pub fn is_on_scale(&self) -> bool {
        self.is_classic
    }

    /// Whether the techniques run out before the grid is full. A classic 9x9 then rates 9.5 or more, and a variant
    /// has no rating.
    pub fn is_beyond(&self) -> bool {
        !self.is_finished
    }

    /// The technique of the hardest step; `None` when [`Self::is_beyond`].
    pub fn hardest(&self) -> Option<Technique> {
        self.hardest.map(|(_, technique)| technique).filter(|_| self.is_finished)
    }

    /// The techniques of all the steps, in the order in which techniques are tried.
    pub fn techniques(&self) -> impl Iterator<Item = Technique> + use<> {
        self.used.iter()
    }

    /// The band of the hardest step, for any size and rules.
    pub fn level(&self) -> Level {
        Level::of(self.score())
    }

    /// The hardest step's score under any rules, and [`Score::BEYOND`] when the techniques run out.
    pub(crate) fn score(&self) -> Score {
        self.hardest.filter(|_| self.is_finished).map_or(Score::BEYOND, |(score, _)| score)
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match (self.er(), self.ep(), self.ed()) {
            (Some(er), Some(ep), Some(ed)) => format!("{er}/{ep}/{ed}"),
            _ if self.is_classic => format!("{} or more", Score::BEYOND),
            _ => self.level().to_string(),
        })
    }
}
