//! Works back from a contradiction to the few moves that it rests on.

use super::follow::{Follower, Move};
use crate::logic::{
    memo::Memo,
    position::{Candidate, Position},
    variant::{Clue, Outcome},
};
use itertools::Itertools;

/// A move that the contradiction rests on.
pub struct Line {
    pub reason: Move,
    /// The candidates that had to go before it, each with the move that took it.
    pub premises: Vec<(Candidate, Move)>,
    /// Of those that it takes, the ones that later lines rest on.
    pub results: Vec<Candidate>,
    /// For a clue, what it leaves of each of its cells, given the premises alone.
    pub kept: Vec<u32>,
}

/// How far a clue's premises are cut down.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Grain {
    /// To the moves that it needs, which is enough to count lines.
    Moves,
    Candidates,
}

impl Line {
    /// Whether it only repeats what a clue has just said: that a cell has one digit left.
    pub fn is_echo(&self) -> bool {
        let mut causes = self.premises.iter().map(|&(_, cause)| cause);
        matches!((self.reason, causes.all_equal_value()), (Move::Naked(_), Ok(Move::Narrowed { .. })))
    }
}

/// How many lines are told after the supposition.
pub fn length(lines: &[Line]) -> usize {
    lines.iter().filter(|line| !line.is_echo() && !matches!(line.reason, Move::Supposed(_))).count()
}

/// The lines in order, once the follower has come to a contradiction; `None` if there are far more than `most`.
pub fn trace(follower: &Follower, memo: &mut Memo, grain: Grain, most: usize) -> Option<Vec<Line>> {
    let mut wanted: Vec<Vec<Candidate>> = vec![Vec::new(); follower.moves.len()];
    let mut lines = Vec::new();
    for (index, &reason) in follower.moves.iter().enumerate().rev() {
        let results = std::mem::take(&mut wanted[index]).into_iter().sorted_unstable().dedup().collect_vec();
        if results.is_empty() && index + 1 < follower.moves.len() {
            continue;
        }
        let (premises, kept) = match reason {
            Move::Narrowed { clue } | Move::Needed { clue, .. } | Move::Broken { clue } => {
                let question = Question { follower, clue: &follower.clues[clue], reason, results: &results };
                question.least_premises(index, &wanted, grain, memo)
            }
            _ => (plain_premises(follower.start, reason), Vec::new()),
        };
        premises.iter().for_each(|&premise| wanted[follower.blame(premise)].push(premise));
        let premises = premises.into_iter().map(|premise| (premise, follower.moves[follower.blame(premise)])).collect();
        lines.push(Line { reason, premises, results, kept });
        memo.bench.work += 200;
        if lines.len() > 2 * most + 1 {
            return None;
        }
    }
    lines.reverse();
    Some(lines)
}

/// The candidates of the start that a move without a clue needs to be gone.
fn plain_premises(start: &Position, reason: Move) -> Vec<Candidate> {
    let outside = |house, digit: usize, places: u32| {
        start.among(start.board.cells_at(house, start.open[house] & !places), 1 << digit)
    };
    match reason {
        Move::Naked(Candidate { cell, digit }) => start.among([cell], !(1 << digit)),
        Move::Hidden { house, placed } => outside(house, placed.digit, start.board.bit_in(house, placed.cell)),
        Move::Locked { house, digit, places } => outside(house, digit, places),
        Move::Pair { cells, digits } => start.among(cells, !digits),
        Move::NoDigit { cell } => start.among([cell], !0),
        Move::NoPlace { house, digit } => outside(house, digit, 0),
        Move::Supposed(_) | Move::Narrowed { .. } | Move::Needed { .. } | Move::Broken { .. } => Vec::new(),
    }
}

/// Which of the candidates that a clue had lost did it need to lose for its results?
struct Question<'a> {
    follower: &'a Follower<'a>,
    clue: &'a Clue,
    reason: Move,
    results: &'a [Candidate],
}

impl Question<'_> {
    /// Puts candidates back for as long as the results still follow, first those whose moves nothing else rests on.
    fn least_premises(
        &self,
        index: usize,
        wanted: &[Vec<Candidate>],
        grain: Grain,
        memo: &mut Memo,
    ) -> (Vec<Candidate>, Vec<u32>) {
        let Follower { start, now, .. } = self.follower;
        let blame = |premise: &Candidate| self.follower.blame(*premise);
        let lost = self.clue.cells.iter().flat_map(|&cell| start.among([cell], !now.candidates(cell)));
        let lost = lost.filter(|premise| blame(premise) < index);
        let order = |lost: &Candidate| (usize::from(!wanted[blame(lost)].is_empty()), index - blame(lost));
        let mut premises = lost.sorted_by_cached_key(order).collect_vec();
        for cause in premises.iter().map(blame).dedup().collect_vec() {
            self.drop_if_needless(&mut premises, &|premise| blame(premise) == cause, memo);
        }
        if grain == Grain::Candidates {
            for single in premises.clone() {
                self.drop_if_needless(&mut premises, &|&premise| premise == single, memo);
            }
        }
        let kept = memo.look_at(self.clue, &self.masks(&premises)).kept.to_vec();
        (premises, kept)
    }

    fn drop_if_needless(
        &self,
        premises: &mut Vec<Candidate>,
        is_dropped: &dyn Fn(&Candidate) -> bool,
        memo: &mut Memo,
    ) {
        // It would be odd to speak of the supposed cell as if it were still open.
        let is_supposed = |cell| matches!(self.follower.moves[0], Move::Supposed(supposed) if supposed.cell == cell);
        let fewer = premises.iter().copied().filter(|it| is_supposed(it.cell) || !is_dropped(it)).collect_vec();
        if fewer.len() == premises.len() {
            return;
        }
        memo.bench.work += 60 + 4 * premises.len() as u64;
        if self.follows(memo.look_at(self.clue, &self.masks(&fewer))) {
            *premises = fewer;
        }
    }

    fn masks(&self, premises: &[Candidate]) -> Vec<u32> {
        let mask = |&cell: &usize| {
            let lost = premises.iter().filter(|premise| premise.cell == cell);
            lost.fold(self.follower.start.digits(cell), |mask, premise| mask & !(1 << premise.digit))
        };
        self.clue.cells.iter().map(mask).collect()
    }

    fn follows(&self, outcome: Outcome) -> bool {
        let holders = |places: &mut dyn Iterator<Item = usize>, digit: usize| {
            places
                .filter(|&place| outcome.kept[place] >> digit & 1 != 0)
                .map(|place| self.clue.cells[place])
                .collect_vec()
        };
        match self.reason {
            Move::Broken { .. } => outcome.is_broken(),
            _ if outcome.is_broken() => false,
            Move::Needed { group, .. } => self.results.iter().all(|&Candidate { cell, digit }| {
                let holders = holders(&mut self.clue.groups[group].iter().copied(), digit);
                outcome.needs[group] >> digit & 1 != 0
                    && holders.iter().all(|&at| self.follower.start.board.sees(cell, at))
            }),
            _ => self
                .results
                .iter()
                .all(|gone| !holders(&mut (0..self.clue.cells.len()), gone.digit).contains(&gone.cell)),
        }
    }
}
