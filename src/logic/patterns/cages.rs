//! Killer cages: their sums, the digits that they need, and what they leave over of whole houses.

use crate::logic::{
    Technique,
    bits::bits,
    board::{Board, Cage},
    deduction::{Account, Deduction, Effect},
    position::{Candidate, Position},
    words,
};
use itertools::Itertools;
use std::collections::{BTreeSet, HashMap};

/// A sum with more partial fillings than this is left alone; none on a 9x9 comes near it.
const MOST_FILLINGS: usize = 20_000;
const MOST_LEFT_OVER: usize = 4;
const MOST_SETS_LISTED: usize = 8;

pub fn sum(position: &Position) -> Option<Deduction> {
    position.board.cages.iter().enumerate().find_map(|(cage, Cage { sum, cells })| {
        let ways = Ways::find(position, cells, *sum)?;
        Some(Deduction::new(Technique::CageSum, Effect::remove(ways.unused(position))?, move |at| {
            ways.account(at, format!("{} must add up to {}.", cage_name(at, cage), at.board.cages[cage].sum), "")
        }))
    })
}

pub fn lock(position: &Position) -> Option<Deduction> {
    position.board.cages.iter().enumerate().find_map(|(cage, Cage { sum, cells })| {
        let ways = Ways::find(position, cells, *sum)?;
        let needed = ways.sets.iter().copied().reduce(|needed, set| needed & set)?;
        let (digit, holders, effect) = bits(needed).find_map(|digit| {
            let holders: Vec<usize> = cells.iter().copied().filter(|&cell| position.has(cell, digit)).collect();
            let effect = Effect::remove(position.among(position.board.seeing(&holders), 1 << digit))?;
            Some((digit, holders, effect))
        })?;
        Some(Deduction::new(Technique::CageLock, effect, move |at| {
            let (digit, places) = (words::digit(digit), at.cell_list(holders, "or"));
            let sequel = format!(
                " Every way has {digit}, so {places} is {digit}, and a cell that sees each of those cannot be {digit}."
            );
            ways.account(at, format!("{} must add up to {}.", cage_name(at, cage), at.board.cages[cage].sum), &sequel)
        }))
    })
}

fn cage_name(at: &Position, cage: usize) -> String {
    format!("The cage of {}", at.cell_list(at.board.cages[cage].cells.iter().copied(), "and"))
}

pub fn total(position: &Position) -> Option<Deduction> {
    let board = &position.board;
    if board.cages.is_empty() {
        return None;
    }
    let single = (0..board.houses.len()).map(|house| house..house + 1);
    let bands = (2..board.size)
        .cartesian_product([board.rows(), board.columns()])
        .flat_map(|(width, lines)| (lines.start..=lines.end - width).map(move |first| first..first + width));
    single.chain(bands).find_map(|houses| {
        let mut inside = vec![false; position.grid.len()];
        board.houses[houses.clone()].iter().flatten().for_each(|&cell| inside[cell] = true);
        let total = houses.len() * board.size * (board.size + 1) / 2;
        [innies(board, &inside, total), outies(board, &inside, total)].into_iter().flatten().find_map(|left| {
            let is_small = left.cells.iter().filter(|&&cell| position.grid[cell] == 0).count() <= MOST_LEFT_OVER;
            let ways = is_small.then(|| Ways::find(position, &left.cells, left.sum))??;
            let houses = houses.clone();
            Some(Deduction::new(Technique::HouseTotal, Effect::remove(ways.unused(position))?, move |at| {
                let (names, cells) = (at.house_list(houses.clone()), at.cell_list(left.cells, "and"));
                let opening = format!(
                    "The digits of {names} add up to {total}, and {}. That leaves {} for {cells}.",
                    left.why, left.sum
                );
                ways.account(at, opening, "").houses(houses)
            }))
        })
    })
}

/// Cells whose sum follows from the total of some houses.
struct LeftOver {
    cells: Vec<usize>,
    sum: usize,
    why: String,
}

/// The cells inside that belong to no cage lying wholly inside.
fn innies(board: &Board, inside: &[bool], total: usize) -> Option<LeftOver> {
    let is_within = |cage: &Cage| cage.cells.iter().all(|&cell| inside[cell]);
    let caged = board.cages.iter().filter(|cage| is_within(cage)).map(|cage| cage.sum).sum();
    let is_loose =
        |&cell: &usize| inside[cell] && board.cage_of[cell].is_none_or(|cage| !is_within(&board.cages[cage]));
    let sum = total.checked_sub(caged).filter(|_| caged > 0)?;
    Some(LeftOver {
        cells: board.cells().filter(is_loose).collect(),
        sum,
        why: format!("the cages wholly inside to {caged}"),
    })
}

/// The cells outside that belong to a cage reaching inside, when cages cover everything inside.
fn outies(board: &Board, inside: &[bool], total: usize) -> Option<LeftOver> {
    let covering: BTreeSet<usize> =
        board.cells().filter(|&cell| inside[cell]).map(|cell| board.cage_of[cell]).collect::<Option<_>>()?;
    let caged: usize = covering.iter().map(|&cage| board.cages[cage].sum).sum();
    let cells = covering.iter().flat_map(|&cage| &board.cages[cage].cells).copied().filter(|&cell| !inside[cell]);
    let why = format!("the cages that cover them to {caged}");
    Some(LeftOver { cells: cells.sorted().collect(), sum: caged.checked_sub(total)?, why })
}

/// The ways to fill the empty ones of some cells with their candidates so that all add up to a sum.
struct Ways {
    cells: Vec<usize>,
    rest: usize,
    all_differ: bool,
    /// For each cell, the digits that it has in some way.
    used: Vec<u32>,
    /// The digits of each way.
    sets: BTreeSet<u32>,
}

impl Ways {
    fn find(position: &Position, cells: &[usize], sum: usize) -> Option<Self> {
        let rest = sum.checked_sub(cells.iter().map(|&cell| usize::from(position.grid[cell])).sum())?;
        let cells: Vec<usize> = cells.iter().copied().filter(|&cell| position.grid[cell] == 0).collect();
        let all_differ = (1..cells.len()).all(|i| cells[..i].iter().all(|&other| position.board.sees(cells[i], other)));
        let mut ways = Self { used: vec![0; cells.len()], cells, rest, all_differ, sets: BTreeSet::new() };
        ways.fill(position, &mut Vec::new(), rest, &mut HashMap::new())?;
        Some(ways)
    }

    /// Whether the digits `chosen` for the first cells can be completed; `None` when there is too much to try.
    fn fill(
        &mut self,
        at: &Position,
        chosen: &mut Vec<usize>,
        rest: usize,
        known: &mut HashMap<u32, bool>,
    ) -> Option<bool> {
        let set = chosen.iter().fold(0, |set, digit| set | 1 << digit);
        let Some(&cell) = self.cells.get(chosen.len()) else {
            self.sets.extend((rest == 0).then_some(set));
            return Some(rest == 0);
        };
        // Where all digits differ, what can follow depends on the set chosen and not on its order.
        if let Some(&works) = known.get(&set).filter(|_| self.all_differ) {
            return Some(works);
        }
        let seen = self.cells.iter().zip(&*chosen).filter(|&(&other, _)| at.board.sees(cell, other));
        let free = seen.fold(at.candidates(cell), |free, (_, digit)| free & !(1 << digit));
        let mut working = 0;
        for digit in bits(free).take_while(|&digit| digit < rest) {
            chosen.push(digit);
            working |= u32::from(self.fill(at, chosen, rest - digit - 1, known)?) << digit;
            chosen.pop();
        }
        self.used[chosen.len()] |= working;
        known.insert(set, working != 0);
        (known.len() <= MOST_FILLINGS).then_some(working != 0)
    }

    fn unused(&self, position: &Position) -> Vec<Candidate> {
        self.cells.iter().zip(&self.used).flat_map(|(&cell, &used)| position.among([cell], !used)).collect()
    }

    fn account(&self, at: &Position, opening: String, sequel: &str) -> Account {
        let sets = self.sets.iter().map(|&set| bits(set).map(|digit| digit + 1).join("+"));
        let (empty, rest) = (self.cells.iter().copied(), self.rest);
        let are_unmarked = empty.clone().all(|cell| at.candidates(cell) == at.board.full());
        let cells = if are_unmarked { at.cell_list(empty, "and") } else { at.with_marks(empty) };
        let in_some_set = self.sets.iter().fold(0, |digits, set| digits | set);
        // Each cell that loses a candidate outside `obvious`, with what it keeps.
        let narrowed = |obvious: u32| {
            let narrowed =
                self.cells.iter().zip(&self.used).filter(|&(&cell, &used)| at.candidates(cell) & !obvious != used);
            words::list(narrowed.map(|(&cell, &used)| format!("{} is {}", at.cell(cell), words::any_of(used))), "and")
        };
        let outcome = match self.sets.len() {
            0 => format!("There is no way to make {rest} from {cells}."),
            _ if self.cells.len() == 1 => format!("So {cells} must make {rest} alone."),
            1..=MOST_SETS_LISTED if self.all_differ => {
                let sets = words::list(sets.sorted(), "or");
                match narrowed(!in_some_set) {
                    none if none.is_empty() => format!("{cells} can make {rest} only as {sets}."),
                    some => format!("{cells} can make {rest} only as {sets}, and only if {some}."),
                }
            }
            _ => match narrowed(0) {
                none if none.is_empty() => format!("Try every way to make {rest} from {cells}."),
                some => format!("In every way to make {rest} from {cells}, {some}."),
            },
        };
        let kept = self.cells.iter().zip(&self.used).flat_map(|(&cell, &used)| at.among([cell], used));
        Account::new(format!("{opening} {outcome}{sequel}")).pattern(kept.collect()).cells(self.cells.iter().copied())
    }
}
