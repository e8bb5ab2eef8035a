//! Holds a reply to what the solver claims, and to nothing else.

use super::board::{Board, Class, Solutions, Truth};
use super::cause::{Case, Cause};
use super::grids::Cells;
use super::options::Claim;
use super::reading::Reading;
use super::reply::{Ending, Reply, Word};
use super::trace::Trace;
use crate::check::{clashes, is_solution, units::units};
use crate::puzzle::{Cell, Grid, Puzzle};
use crate::verify::Verdict;
use itertools::Itertools;

pub(super) enum Ruling {
    Right,
    GaveUp,
    Wrong(Box<Case>),
}

pub(super) struct Judged {
    pub ruling: Ruling,
    /// Whether the reply shows that the solver takes our boards and that we can read its answers.
    pub is_understood: bool,
}

/// Why a reply is not simply right.
enum Lapse {
    GaveUp,
    Wrong(Cause, String),
}

fn wrong(cause: Cause, conduct: impl Into<String>) -> Result<(), Lapse> {
    Err(Lapse::Wrong(cause, conduct.into()))
}

pub(super) fn judge(board: &Board, reply: &Reply, claim: Claim) -> Judged {
    let mut is_understood = false;
    let lapse = match reply.ending {
        Ending::Crashed => crash(board, reply),
        Ending::Hung if board.is_beyond(claim) => Err(Lapse::GaveUp),
        Ending::Hung => wrong(Cause::Hang(board.class()), "gives no answer in time"),
        Ending::Flooded => wrong(Cause::Flood, "prints without end"),
        Ending::Answered | Ending::Refused => {
            let hearing = Hearing { reply, reading: Reading::of(reply, claim, board.rules.size()), claim };
            let lapse = match &board.truth {
                _ if hearing.reading.word == Some(Word::GaveUp) => Err(Lapse::GaveUp),
                Some(truth) => hearing.on_board(board, truth),
                None => hearing.on_malformed(board),
            };
            is_understood = !hearing.is_error()
                && (hearing.reading.is_final() || !hearing.reading.grids.is_empty())
                && !matches!(lapse, Err(Lapse::Wrong(Cause::Unreadable, _)));
            lapse
        }
    };
    let ruling = match lapse {
        Ok(()) => Ruling::Right,
        Err(Lapse::GaveUp) => Ruling::GaveUp,
        Err(Lapse::Wrong(cause, conduct)) => {
            Ruling::Wrong(Box::new(Case { board: board.clone(), cause, conduct, answer: reply.excerpt() }))
        }
    };
    Judged { ruling, is_understood }
}

fn crash(board: &Board, reply: &Reply) -> Result<(), Lapse> {
    let trace = Trace::read(reply.trace());
    let headline = &trace.headline[..trace.headline.floor_char_boundary(160)];
    let conduct = match (&reply.status, trace.place) {
        (Some(status), None) => format!("crashes with {status}"),
        _ if headline.is_empty() => "crashes".into(),
        _ => format!("crashes with {headline}"),
    };
    let signature = format!("{} {}", reply.status.as_deref().unwrap_or_default(), trace.signature());
    wrong(Cause::Crash(signature, board.truth.is_none()), conduct)
}

/// A reply that ended cleanly, with what it says.
struct Hearing<'a> {
    reply: &'a Reply,
    reading: Reading,
    claim: Claim,
}

impl Hearing<'_> {
    /// Whether the solver turned the board down and gave no verdict. A wrong command line looks the same.
    fn is_error(&self) -> bool {
        let is_unexplained = self.reply.ending == Ending::Refused && self.reading.word.is_none();
        let is_invalid = self.reading.word == Some(Word::Invalid) && self.claim != Claim::Valid;
        self.reading.count.is_none() && (is_invalid || is_unexplained && !self.reading.is_final())
    }

    fn full_grids(&self) -> impl Iterator<Item = &Cells> {
        self.reading.grids.iter().filter(|grid| !grid.contains(&0))
    }

    /// How many solutions the reply says that there are.
    fn claimed(&self) -> Option<Solutions> {
        let by_word = match self.reading.word {
            Some(Word::Invalid | Word::Unsolvable) => Some(Solutions::NONE),
            Some(Word::Unique) => Some(Solutions::Exactly(1)),
            Some(Word::Multiple) => Some(Solutions::AtLeast(2)),
            _ => None,
        };
        let by_grids = || match (self.claim, self.full_grids().unique().count()) {
            (_, 0) => (self.reply.ending == Ending::Refused).then_some(Solutions::NONE),
            (Claim::Unique, 1) => Some(Solutions::Exactly(1)),
            (Claim::Unique, _) => Some(Solutions::AtLeast(2)),
            (Claim::Count, listed) => Some(Solutions::Exactly(listed as u64)),
            _ => Some(Solutions::AtLeast(1)),
        };
        self.reading.count.or(by_word).or_else(by_grids)
    }

    /// Whether the reply turns down a board that has no solution. An error may well quote the board.
    fn declines(&self) -> bool {
        let only_quotes = self.reply.ending == Ending::Refused && self.reading.word.is_none();
        only_quotes && self.reading.count.is_none()
            || self.reading.word == Some(Word::NotUnique)
            || self.claimed() == Some(Solutions::NONE)
    }

    fn on_malformed(&self, board: &Board) -> Result<(), Lapse> {
        let calls_it_valid = self.claim == Claim::Valid && self.reading.word == Some(Word::Valid);
        if self.declines() || self.claimed().is_none() && !calls_it_valid {
            return Ok(());
        }
        let has_all_cells = board.line.chars().count() == board.rules.size().pow(2);
        wrong(if has_all_cells { Cause::AcceptedSymbol } else { Cause::AcceptedLength }, "answers as if it were sound")
    }

    fn on_board(&self, board: &Board, truth: &Truth) -> Result<(), Lapse> {
        if truth.solutions == Solutions::NONE && self.declines() {
            return Ok(());
        }
        match self.claim {
            Claim::Solve => self.as_solver(truth),
            Claim::Unique | Claim::Count => self.as_counter(truth),
            Claim::Valid => self.as_validator(board),
        }
    }

    fn as_solver(&self, truth: &Truth) -> Result<(), Lapse> {
        let declines_several = matches!(self.reading.word, Some(Word::Multiple | Word::NotUnique));
        // A full grid that is printed above "no solution" is an echo.
        let is_echo = |grid: &&Cells| self.declines() && *grid == truth.puzzle.givens().cells();
        match (self.full_grids().filter(|grid| !is_echo(grid)).last(), truth.solutions) {
            (Some(grid), _) => check_grid(truth, grid),
            // It promises some solution, and has offered none.
            (None, Solutions::NONE) => Ok(()),
            (None, Solutions::Exactly(1)) if declines_several => wrong(Cause::TooMany, "says that it is not unique"),
            (None, _) if declines_several => Ok(()),
            (None, _) if self.claimed() == Some(Solutions::NONE) => self.denial(),
            (None, _) => self.without_answer(truth),
        }
    }

    fn as_counter(&self, truth: &Truth) -> Result<(), Lapse> {
        let real = truth.solutions;
        if self.reading.word == Some(Word::NotUnique) && self.reading.count.is_none() {
            let is_unique = real == Solutions::Exactly(1);
            return if is_unique { wrong(Cause::TooMany, "says that it is not unique") } else { Ok(()) };
        }
        let Some(claimed) = self.claimed() else { return self.without_answer(truth) };
        let says = || format!("says that it has {}", claimed.in_words());
        if real.is_below(claimed) {
            return wrong(if real == Solutions::NONE { Cause::Invented } else { Cause::TooMany }, says());
        }
        if claimed.is_below(real) {
            return if claimed == Solutions::NONE { self.denial() } else { wrong(Cause::TooFew, says()) };
        }
        self.full_grids().try_for_each(|grid| check_grid(truth, grid))
    }

    fn as_validator(&self, board: &Board) -> Result<(), Lapse> {
        let is_accepted = match self.claimed() {
            _ if self.reading.word == Some(Word::Valid) => true,
            Some(claimed) => claimed != Solutions::NONE,
            None => return self.unreadable(),
        };
        match (board.class(), is_accepted) {
            (Class::Clashing, true) => wrong(Cause::Invented, "calls it valid"),
            (Class::Solvable, false) => wrong(Cause::Denied, "calls it invalid"),
            _ => Ok(()),
        }
    }

    fn denial(&self) -> Result<(), Lapse> {
        match &self.reply.status {
            Some(status) if self.is_error() => wrong(Cause::Denied, format!("turns it down with {status}")),
            _ if self.is_error() => wrong(Cause::Denied, "turns it down"),
            _ => wrong(Cause::Denied, "says that it has no solution"),
        }
    }

    fn unreadable(&self) -> Result<(), Lapse> {
        let is_silent = self.reply.output.trim().is_empty();
        wrong(Cause::Unreadable, if is_silent { "prints no answer" } else { "prints what cannot be read as an answer" })
    }

    /// A grid with blanks is how a solver that uses logic alone gives up, but none is stuck at a unit's last cell.
    fn without_answer(&self, truth: &Truth) -> Result<(), Lapse> {
        let Some(grid) = self.reading.grids.last().filter(|_| self.claim != Claim::Count) else {
            return self.unreadable();
        };
        if truth.solutions == Solutions::NONE {
            return Err(Lapse::GaveUp);
        }
        let reached = sound_so_far(truth, grid)?;
        if let Verdict::Unique(solution) = &truth.verdict
            && let Some((cell, digit)) = reached.filled().find(|&(cell, digit)| solution.get(cell) != Some(digit))
        {
            return wrong(Cause::BrokenRule, format!("stops with a wrong {digit} in {cell}"));
        }
        let houses = units(truth.puzzle.rules()).into_iter().filter(|(_, cells)| cells.len() == reached.size());
        let last_blank =
            |cells: Vec<Cell>| cells.into_iter().filter(|&it| reached.get(it).is_none()).exactly_one().ok();
        match houses.filter_map(|(_, cells)| last_blank(cells)).next() {
            Some(cell) => wrong(Cause::Unfinished, format!("leaves {cell} blank, the last cell of its unit")),
            None => Err(Lapse::GaveUp),
        }
    }
}

/// Any valid completion is right.
fn check_grid(truth: &Truth, cells: &[u8]) -> Result<(), Lapse> {
    if Grid::from_cells(cells).is_ok_and(|grid| is_solution(&truth.puzzle, &grid)) {
        return Ok(());
    }
    sound_so_far(truth, cells)?;
    wrong(Cause::BrokenRule, "gives a grid that breaks a rule")
}

/// The grid, if it keeps the givens and has no clash.
fn sound_so_far(truth: &Truth, cells: &[u8]) -> Result<Grid, Lapse> {
    let no_grid = |error| Lapse::Wrong(Cause::BrokenRule, format!("gives a grid in which {error}"));
    let grid = Grid::from_cells(cells).map_err(no_grid)?;
    if let Some((cell, given)) = truth.puzzle.givens().filled().find(|&(cell, given)| grid.get(cell) != Some(given)) {
        return Err(match grid.get(cell) {
            Some(digit) => Lapse::Wrong(Cause::ChangedGiven, format!("changes the given {given} in {cell} to {digit}")),
            None => Lapse::Wrong(Cause::ChangedGiven, format!("drops the given {given} in {cell}")),
        });
    }
    if !clashes(&truth.puzzle).is_empty() {
        return Err(Lapse::Wrong(Cause::KeptClash, "gives a grid as its solution".into()));
    }
    let filled = Puzzle::with_rules(grid.clone(), truth.puzzle.rules().clone()).map_err(no_grid)?;
    match clashes(&filled).first() {
        Some(clash) => Err(Lapse::Wrong(Cause::BrokenRule, format!("gives a grid with {clash}"))),
        None => Ok(grid),
    }
}
