//! Blanks as much of a failing board as can go while the solver still fails in the same way.

use super::board::{Board, Oracle, parse};
use super::cause::Case;
use super::judge::Ruling;
use crate::check::clashes;
use crate::generate::Draft;
use crate::verify::Disagreement;

/// Every hang costs a wait, and so does a board that our own engines cannot decide. Shrinking ends after this many.
const MOST_WAITS: usize = 16;
/// Enough to try every cell of a 9x9 twice, after the larger steps.
const MOST_TRIES: usize = 400;

/// What to run next.
pub(super) enum Step {
    /// A smaller board, which need not be waited for long.
    Try(Board),
    /// The smallest so far, on a fresh solver and with full patience.
    Confirm(Board),
    /// Shrinking is over: the smallest case, and whether it failed again.
    Done(Case, bool),
}

pub(super) struct Shrinker {
    /// The original, and each smaller board that failed.
    trail: Vec<Case>,
    /// Sets of cells to try blanking, the next one last.
    cuts: Vec<Vec<usize>>,
    /// The size of the cuts in this pass.
    width: usize,
    pass_has_cut: bool,
    tries: usize,
    waits: usize,
    is_confirming: bool,
    repeats: Option<bool>,
}

impl Shrinker {
    pub fn new(original: Case) -> Self {
        let clues = original.board.clues();
        let mut cuts = Vec::new();
        // A clash alone is the likeliest small board, and halving would take long to come to it.
        if let Some(clash) = original.board.truth.as_ref().and_then(|truth| clashes(&truth.puzzle).first().copied()) {
            let pair = clash.cells().map(|cell| cell.index(original.board.rules.size()));
            cuts.push(clues.iter().copied().filter(|cell| !pair.contains(cell)).collect());
        }
        let width = clues.len();
        cuts.push(clues);
        let trail = vec![original];
        Self { trail, cuts, width, pass_has_cut: false, tries: 0, waits: 0, is_confirming: false, repeats: None }
    }

    fn smallest(&self) -> &Case {
        self.trail.last().expect("the original stays")
    }

    pub fn next(&mut self, oracle: &Oracle) -> Result<Step, Disagreement> {
        if let Some(repeats) = self.repeats {
            return Ok(Step::Done(self.smallest().clone(), repeats));
        }
        while !self.is_confirming && self.tries < MOST_TRIES && self.waits < MOST_WAITS {
            let Some(cut) = self.next_cut() else { break };
            let board = &self.smallest().board;
            let blank = |(at, symbol)| if cut.contains(&at) { '.' } else { symbol };
            let line: String = board.line.chars().enumerate().map(blank).collect();
            let smaller = match (parse(&line.replace('0', "."), &board.rules), &board.truth) {
                _ if line == board.line => continue,
                (Some(puzzle), Some(_)) => oracle.label_one(board.kind, Draft::Board(puzzle))?,
                (None, None) => Some(Board::malformed(line, &board.rules, board.kind)),
                _ => continue,
            };
            match smaller {
                Some(smaller) if smaller.is_beyond(oracle.claim) => {}
                Some(smaller) => return Ok(Step::Try(smaller)),
                None => self.waits += MOST_WAITS / 4,
            }
        }
        self.is_confirming = true;
        Ok(Step::Confirm(self.smallest().board.clone()))
    }

    /// Halves the cuts from pass to pass, and then repeats single cells until none can go.
    fn next_cut(&mut self) -> Option<Vec<usize>> {
        if self.cuts.is_empty() && (self.width > 1 || self.pass_has_cut) {
            let clues = self.smallest().board.clues();
            self.width = self.width.min(clues.len()).div_ceil(2).max(1);
            self.cuts = clues.chunks(self.width).map(<[usize]>::to_vec).collect();
            self.pass_has_cut = false;
        }
        self.cuts.pop()
    }

    pub fn tell(&mut self, ruling: Ruling) {
        let case = if let Ruling::Wrong(case) = ruling { Some(*case) } else { None };
        self.tries += 1;
        self.waits += usize::from(case.as_ref().is_some_and(|case| case.cause.is_hang()));
        match (case.filter(|case| self.smallest().cause.lives_on_in(&case.cause)), self.is_confirming) {
            (Some(case), false) => {
                self.trail.push(case);
                self.pass_has_cut = true;
            }
            (None, false) => {}
            (Some(_), true) => self.repeats = Some(true),
            (None, true) if self.trail.len() == 1 => self.repeats = Some(false),
            // It was only slow, or failed because of an earlier board.
            (None, true) => self.trail.truncate(self.trail.len() / 2),
        }
    }
}
