//! Crook's pencil-and-paper algorithm (Notices of the AMS 56(4), 2009), move by move and in his notation.

mod preemptive;

use super::{
    Step, Technique,
    bits::{bits, count, lowest, one},
    board::Board,
    deduction::{Account, Case, Deduction, Effect},
    memo::Memo,
    patterns::{
        clues::{self, Depth},
        singles,
        subsets::Set,
    },
    position::{Flaw, Position},
    step::Kind,
    variant::Bench,
    words,
};
use crate::puzzle::Puzzle;
use crate::search::Deadline;
use itertools::Itertools;

/// Whether Crook's markups and preemptive sets solve the puzzle without a guess.
pub fn crook_suffices(puzzle: &Puzzle) -> bool {
    Board::suits(puzzle.rules()) && suffices_before(puzzle, &Deadline::NEVER) == Some(true)
}

/// As [`crook_suffices`]; `None` when time runs out.
pub(super) fn suffices_before(puzzle: &Puzzle, deadline: &Deadline) -> Option<bool> {
    let Some(mut position) = Position::new(puzzle) else { return Some(false) };
    // The order of the moves does not change where they end, and a hidden single is a preemptive set found quickly.
    let mut memo = Memo::new(Bench::new(puzzle.rules(), deadline));
    let mut next = |at: &Position| {
        let quick = singles::naked(at).or_else(|| singles::hidden(at)).or_else(|| by_rule(at, &mut memo));
        quick.map(|found| found.effect).or_else(|| Effect::remove(preemptive::smallest(at)?.naked_removals(at)))
    };
    while let Some(effect) = next(&position).filter(|_| !deadline.passed()) {
        position.apply(&effect);
    }
    (position.empty == 0 || !deadline.passed()).then(|| position.empty == 0 && position.flaw().is_none())
}

pub(super) struct Crook<'a> {
    puzzle: &'a Puzzle,
    memo: Memo,
    taken: usize,
    /// The guesses in force that have another digit to try, the latest last.
    guesses: Vec<Guess>,
    /// The guess to make again, after a backtrack.
    retry: Option<Guess>,
}

struct Guess {
    before: Position,
    cell: usize,
    untried: u32,
    step: usize,
}

impl<'a> Crook<'a> {
    pub fn new(puzzle: &'a Puzzle, deadline: &Deadline) -> Self {
        Self {
            puzzle,
            memo: Memo::new(Bench::new(puzzle.rules(), deadline)),
            taken: 0,
            guesses: Vec::new(),
            retry: None,
        }
    }

    /// Makes the next move; `None` when the grid is solved or every guess has failed.
    pub fn step(&mut self, position: &mut Position) -> Option<Step> {
        position.in_crook_notation = true;
        self.taken += 1;
        if self.taken == 1 && position.empty > 0 {
            return Some(self.take(position, Kind::Other("markup"), None, markups(position)));
        }
        if let Some(Guess { cell, untried, .. }) = self.retry.take() {
            let opening = format!("Of the markup of {}, {} is still untried.", position.cell(cell), markup(untried));
            return Some(self.guess(position, cell, untried, opening));
        }
        if let Some(flaw) = position.flaw() {
            return self.backtrack(position, flaw);
        }
        let cell = position.empty_cells().min_by_key(|&cell| count(position.candidates(cell)))?;
        let (name, digits) = (position.cell(cell), position.candidates(cell));
        Some(if one(digits) {
            let account = Account::new(format!("The markup of {name} is {}.", markup(digits))).cells([cell]);
            self.take(position, Kind::Other("singleton"), Some(Effect::place(cell, lowest(digits))), account)
        } else if let Some(Deduction { technique, score, effect, tell }) = by_rule(position, &mut self.memo) {
            self.take(position, Kind::Technique(technique, score), Some(effect), tell(position))
        } else if let Some(set) = preemptive::smallest(position) {
            let effect = Effect::remove(set.naked_removals(position));
            self.take(position, Kind::Other("preemptive-set"), effect, preemptive_set(position, set))
        } else {
            let opening =
                format!("No preemptive set crosses anything out. {name} has a smallest markup, {}.", markup(digits));
            self.guess(position, cell, digits, opening)
        })
    }

    fn take(&self, position: &mut Position, kind: Kind, effect: Option<Effect>, account: Account) -> Step {
        let step = Step::new(self.puzzle, position, kind, effect.as_ref(), account);
        effect.iter().for_each(|effect| position.apply(effect));
        step
    }

    fn guess(&mut self, position: &mut Position, cell: usize, digits: u32, opening: String) -> Step {
        let (digit, untried) = (lowest(digits), digits & (digits - 1));
        if untried != 0 {
            self.guesses.push(Guess { before: position.clone(), cell, untried, step: self.taken });
        }
        let account = Account::new(format!("{opening} Try {}.", words::digit(digit))).cells([cell]);
        self.take(position, Kind::Other("guess"), Some(Effect::place(cell, digit)), account)
    }

    fn backtrack(&mut self, position: &mut Position, flaw: Flaw) -> Option<Step> {
        let guess = self.guesses.pop()?;
        let mut account = violation(position, flaw);
        let (step, cell) = (guess.step, position.cell(guess.cell));
        account.text += &format!(" So the guess in {cell} at step {step} was wrong: undo it and all that followed.");
        let step = self.take(position, Kind::Other("backtrack"), None, account);
        position.clone_from(&guess.before);
        self.retry = Some(guess);
        Some(step)
    }
}

/// Crook knows only houses, so his markups are kept up to date with the other rules by the usual techniques.
fn by_rule(position: &Position, memo: &mut Memo) -> Option<Deduction> {
    let kinds = [Technique::CageSum, Technique::VariantRule];
    kinds.into_iter().find_map(|technique| clues::find(position, memo, technique, Depth::Any))
}

/// "[3, 4]".
fn markup(digits: u32) -> String {
    format!("[{}]", bits(digits).map(words::digit).join(", "))
}

fn markups(at: &Position) -> Account {
    let marked = |cell: usize| format!("{} {}", at.cell(cell), markup(at.candidates(cell)));
    let rows = at.empty_cells().chunk_by(|&cell| at.board.cell(cell).row());
    let lines = rows.into_iter().map(|(_, cells)| cells.map(marked).join("  ")).collect();
    let heading = "Write in each empty cell the digits that it can still hold.".into();
    Account::default().cases(vec![Case { heading, lines, ..Case::default() }], String::new())
}

fn preemptive_set(at: &Position, set: Set) -> Account {
    let (digits, cells) = (markup(set.digits), set.cells(at).map(|cell| at.cell(cell)).join(", "));
    set.account(at, format!("{{{digits}, [{cells}]}} in {}.", at.house(set.house)))
}

fn violation(at: &Position, flaw: Flaw) -> Account {
    match flaw {
        Flaw::NoCandidate(cell) => Account::new(format!("The markup of {} is empty.", at.cell(cell))).cells([cell]),
        Flaw::NoPlace { house, digit } => {
            Account::new(format!("There is no place left for {} in {}.", words::digit(digit), at.house(house)))
                .houses([house])
                .cells(at.board.cells_at(house, at.open[house]))
        }
        Flaw::BrokenClue(clue) => {
            let clue = &at.board.clues[clue];
            let text = match at.is_cage(clue) {
                true => {
                    let (cells, sum) = (at.cell_list(clue.cells.clone(), "and"), clue.equations[0].total);
                    format!("The cage of {cells} does not add up to {sum}.")
                }
                false => format!("The digits break {}.", at.clue_name(clue)),
            };
            Account::new(text).cells(clue.cells.iter().copied())
        }
    }
}
