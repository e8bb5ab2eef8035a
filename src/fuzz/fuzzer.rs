//! The course of a run: the caller's boards, our own, and then the shrinking of each failure.

use super::board::{Board, OWN, Oracle};
use super::cause::Cause;
use super::error::Error;
use super::failure::Failure;
use super::groups::Groups;
use super::judge::{Ruling, judge};
use super::options::Options;
use super::reading::Reading;
use super::reply::Reply;
use super::saved;
use super::shrink::{Shrinker, Step};
use super::spelling::Spelling;
use super::supply::Supply;
use crate::format::{Form, Record};
use crate::generate::Draft;
use serde::Serialize;
use std::collections::VecDeque;
use std::time::Duration;

/// A board of our own making that our engines need longer for is passed over: there are plenty more.
const TIME_FOR_A_VERDICT: Duration = Duration::from_secs(3);
/// After this many boards without an answer that can be read, the solver gets plain ones to see whether it has any.
const BOARDS_BEFORE_DOUBT: u64 = 8;
const PROBES: u8 = 2;

/// One run of the solver that is asked for.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Trial {
    /// The board as the solver takes it, without a line end.
    pub text: String,
    /// A hang here will only be believed after another trial, so a fraction of the usual wait is enough.
    pub is_brief: bool,
    /// This confirms a failure, so a solver that keeps anything between boards should be started afresh.
    pub is_fresh: bool,
}

/// How far a run has come.
#[derive(Clone, Copy, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Totals {
    /// The boards that have been judged, shrinking aside.
    pub boards: u64,
    /// Those that the solver got right.
    pub right: u64,
    /// Those on which it gave up.
    pub gave_up: u64,
    /// Those on which it failed.
    pub failed: u64,
    /// The runs that went into shrinking.
    pub shrinking: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    Search,
    /// The solver is already known to hang on boards of this class.
    BriefSearch,
    SecondTry,
    Probe,
    Shrink,
    Confirm,
}

/// Hands out boards, judges the replies, and groups and shrinks the failures. See [the module](super).
pub struct Fuzzer {
    spelling: Spelling,
    oracle: Oracle,
    /// The same with little time, for boards that can be done without.
    hasty: Oracle,
    own: VecDeque<Board>,
    supply: Supply,
    still_to_make: u64,
    pending: Option<(Board, Purpose)>,
    is_understood: bool,
    probes: u8,
    /// What came of the last probe, if it could not be read.
    no_answer: Option<Error>,
    groups: Groups,
    /// The shrinker of the first group that is not done.
    shrinker: Option<Shrinker>,
    totals: Totals,
}

impl Fuzzer {
    /// A run that has not started.
    pub fn new(options: Options) -> Result<Self, Error> {
        let oracle = Oracle { verifier: options.verifier.clone(), claim: options.claim, rules: options.rules.clone() };
        let hasty = Oracle { verifier: oracle.verifier.clone().timeout(TIME_FOR_A_VERDICT), ..oracle.clone() };
        Ok(Self {
            spelling: options.spelling,
            supply: Supply::new(&options, hasty.clone())?,
            oracle,
            hasty,
            own: VecDeque::new(),
            still_to_make: options.boards,
            pending: None,
            is_understood: false,
            probes: 0,
            no_answer: None,
            groups: Groups::default(),
            shrinker: None,
            totals: Totals::default(),
        })
    }

    /// Adds a board, to be tried before those that are made. An invalid record whose cells are one word is a malformed
    /// board. Any other is refused, and so is a puzzle with rules that the solver would not be told.
    pub fn add(&mut self, record: &Record) -> Result<(), Error> {
        self.add_draft(saved::of_record(record, &self.oracle.rules)?)
    }

    /// Adds the board of a line from [`Failure::saved`].
    pub fn add_saved(&mut self, line: &str) -> Result<(), Error> {
        self.add_draft(saved::read(line, &self.oracle.rules)?)
    }

    fn add_draft(&mut self, draft: Draft) -> Result<(), Error> {
        if let Draft::Board(puzzle) = &draft
            && (puzzle.geometry().plain_size().is_none() || !puzzle.rules().has_lines())
        {
            let board = &puzzle.rules().summary()[0];
            return Err(Error::Refused(format!(
                "only a square Sudoku with the digits 1 to n can be tried, not {board}"
            )));
        }
        if let Draft::Board(puzzle) = &draft
            && self.spelling != Spelling::JsonObject
            && *puzzle.rules() != self.oracle.rules
        {
            let (form, taken) = (self.spelling.name(), self.oracle.rules.size());
            let lost = match Form::Line.would_lose(puzzle) {
                Some(rule) => Some(format!("the form {form} cannot state its {rule}, and json-object can")),
                None if puzzle.size() == taken => Some("its rules are not those of the other boards".into()),
                None => None,
            };
            lost.map_or(Ok(()), |why| Err(Error::Refused(why)))?;
        }
        let board = self.oracle.label_one(OWN, draft)?;
        self.own.push_back(board.ok_or_else(|| Error::Refused("its verdict was not found in time".into()))?);
        Ok(())
    }

    /// The board to run the solver on, or `None` when all is done. It stays the same until [`Fuzzer::tell`] is called.
    pub fn next_trial(&mut self) -> Result<Option<Trial>, Error> {
        if self.pending.is_none() {
            self.pending = self.choose()?;
        }
        Ok(self.pending.as_ref().map(|(board, purpose)| Trial {
            text: self.spelling.write(&board.line, &board.rules),
            is_brief: matches!(purpose, Purpose::BriefSearch | Purpose::Shrink),
            is_fresh: matches!(purpose, Purpose::SecondTry | Purpose::Confirm),
        }))
    }

    fn choose(&mut self) -> Result<Option<(Board, Purpose)>, Error> {
        let has_hung = self.groups.0.iter().any(|group| group.original.cause.is_hang());
        let is_in_doubt = !self.is_understood && (has_hung || self.totals.boards >= BOARDS_BEFORE_DOUBT);
        if !is_in_doubt && let Some(board) = self.next_board()? {
            let is_known = has_hung && self.groups.has(&Cause::Hang(board.class()));
            return Ok(Some((board, if is_known { Purpose::BriefSearch } else { Purpose::Search })));
        }
        if self.is_understood {
            return self.next_shrinking();
        }
        match self.no_answer.take().filter(|_| self.probes >= PROBES) {
            Some(error) => Err(error),
            None => Ok(Some((self.supply.plain(&self.oracle)?, Purpose::Probe))),
        }
    }

    fn next_board(&mut self) -> Result<Option<Board>, Error> {
        if !self.own.is_empty() || self.still_to_make == 0 {
            return Ok(self.own.pop_front());
        }
        let board = self.supply.next(self.still_to_make, &self.oracle)?;
        self.still_to_make = if board.is_some() { self.still_to_make - 1 } else { 0 };
        Ok(board)
    }

    fn next_shrinking(&mut self) -> Result<Option<(Board, Purpose)>, Error> {
        if self.totals.shrinking == 0 {
            self.groups.join_symptoms();
        }
        for group in self.groups.0.iter_mut().filter(|group| group.repeats.is_none()) {
            match self.shrinker.get_or_insert_with(|| Shrinker::new(group.original.clone())).next(&self.hasty)? {
                Step::Try(board) => return Ok(Some((board, Purpose::Shrink))),
                Step::Confirm(board) => return Ok(Some((board, Purpose::Confirm))),
                Step::Done(case, repeats) => {
                    (group.smallest, group.repeats, self.shrinker) = (case, Some(repeats), None)
                }
            }
        }
        Ok(None)
    }

    /// Takes what came of the trial that [`Fuzzer::next_trial`] gave last. Without one, it does nothing.
    pub fn tell(&mut self, reply: Reply) {
        let Some((board, purpose)) = self.pending.take() else { return };
        let judged = judge(&board, &reply, self.oracle.claim);
        self.is_understood |= judged.is_understood;
        match (purpose, judged.ruling) {
            (Purpose::Probe, ruling) => {
                self.probes += 1;
                let conduct = if let Ruling::Wrong(case) = ruling { case.conduct } else { "gives up".into() };
                self.no_answer = Some(Error::NoAnswer { board: board.line, conduct, answer: reply.excerpt() });
            }
            (Purpose::Shrink | Purpose::Confirm, ruling) => {
                self.totals.shrinking += 1;
                self.shrinker.as_mut().expect("a shrinker asked for this trial").tell(ruling);
            }
            (Purpose::Search, Ruling::Wrong(case)) if case.cause.is_hang() => {
                self.pending = Some((board, Purpose::SecondTry));
            }
            (_, ruling) => self.count(ruling),
        }
    }

    fn count(&mut self, ruling: Ruling) {
        self.totals.boards += 1;
        match ruling {
            Ruling::Right => self.totals.right += 1,
            Ruling::GaveUp => self.totals.gave_up += 1,
            Ruling::Wrong(case) => {
                self.totals.failed += 1;
                if case.cause.is_hang() || case.cause == Cause::Flood {
                    self.supply.retire(case.board.kind);
                }
                self.groups.add(*case);
            }
        }
    }

    /// Whether a reply to the present trial is a whole answer, for a caller that gets it line by line.
    #[doc(hidden)]
    pub fn is_whole(&self, reply: &Reply) -> bool {
        let size = self.pending.as_ref().map_or(&self.oracle.rules, |(board, _)| &board.rules).size();
        Reading::of(reply, self.oracle.claim, size).is_final()
    }

    /// The distinct failures so far. They are all shrunk once [`Fuzzer::next_trial`] has given `None`.
    pub fn failures(&self) -> Vec<Failure> {
        self.groups.distinct().iter().map(|group| Failure::new(group, self.spelling)).collect()
    }

    /// How far the run has come.
    pub fn totals(&self) -> Totals {
        self.totals
    }

    /// How many boards are still to be tried, shrinking aside.
    pub fn boards_left(&self) -> u64 {
        self.still_to_make.saturating_add(self.own.len() as u64)
    }
}
