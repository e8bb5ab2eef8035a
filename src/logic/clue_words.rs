//! How a step speaks of a clue: its name, what it asks, and what that leaves.

use super::{
    bits::bits,
    deduction::Account,
    position::{Candidate, Position},
    variant::{Clue, Equation, Source, combinations},
    words,
};
use crate::puzzle::Constraint;
use itertools::Itertools;

const MOST_SETS_LISTED: usize = 8;
/// A step shows the candidates of at most this many cells.
const MOST_CELLS_SHOWN: usize = 9;

impl Position {
    fn constraint(&self, clue: &Clue) -> Option<&Constraint> {
        match clue.source {
            Source::Constraint(index) | Source::TwoCells(index) => self.board.rules.constraints().get(index),
            Source::Total { .. } | Source::Leftovers(_) => None,
        }
    }

    pub(super) fn is_cage(&self, clue: &Clue) -> bool {
        matches!(self.constraint(clue), Some(Constraint::Cage(_)))
    }

    /// "the thermometer on r1c1 r1c2". One that is worked out from houses comes with what it says.
    pub(super) fn clue_name(&self, clue: &Clue) -> String {
        let stated = || self.constraint(clue).map(ToString::to_string).unwrap_or_default();
        match &clue.source {
            Source::Constraint(_) => match (self.constraint(clue), self.board.shared(&clue.cells).next()) {
                (Some(Constraint::Sandwich { sum, .. }), Some(line)) => {
                    format!("the sandwich sum of {sum} for {}", self.house(line))
                }
                _ => stated(),
            },
            Source::TwoCells(_) => format!("{} on {}", stated(), self.cell_list(clue.cells.clone(), "and")),
            Source::Total { houses, .. } => {
                format!("the total of {} ({})", self.house_list(houses.clone()), self.equation(&clue.equations[0]))
            }
            Source::Leftovers(_) => {
                let [ours, theirs] = [0, 1].map(|side| clue.members(side).map(|cell| self.cell(cell)).join(" "));
                format!("the law of leftovers ({ours} match {theirs})")
            }
        }
    }

    /// What the clue asks, in whole sentences.
    pub(super) fn demand(&self, clue: &Clue) -> String {
        match (&clue.source, self.constraint(clue)) {
            (_, Some(Constraint::Cage(cage))) => {
                format!("The cage of {} must add up to {}.", self.cell_list(clue.cells.clone(), "and"), cage.sum())
            }
            (_, Some(Constraint::Sandwich { sum, .. })) => {
                let (line, size) = (self.house_list(self.board.shared(&clue.cells).take(1)), self.board.size);
                format!("In {line}, the digits between the 1 and the {size} add up to {sum}.")
            }
            (Source::Total { houses, clues }, _) => self.total(houses, clues, &clue.equations[0]),
            (Source::Leftovers([first, second]), _) => {
                let [first, second] = [first, second].map(|houses| self.house_list(houses.clone()));
                let [ours, theirs] = [0, 1].map(|side| self.cell_list(clue.members(side), "and"));
                format!(
                    "The digits of {first} are those of {second}. Without the cells that they share, {ours} must match {theirs}."
                )
            }
            (_, constraint) => match constraint.and_then(asks) {
                Some(asked) => format!("On {}, {asked}.", self.clue_name(clue).replacen(" on ", " at ", 1)),
                None => format!("Take {}.", self.clue_name(clue)),
            },
        }
    }

    fn total(&self, houses: &[usize], used: &[usize], left: &Equation) -> String {
        let (board, used) = (&self.board, used.iter().map(|&number| &self.board.clues[number]));
        let (cages, others): (Vec<_>, Vec<_>) = used.clone().partition(|clue| self.is_cage(clue));
        let cage =
            |clue: &&std::sync::Arc<Clue>| format!("{} at {}", clue.equations[0].total, self.cell(clue.cells[0]));
        let cages = match cages.len() {
            0 => None,
            1 => Some(format!("the cage of {}", cage(&cages[0]))),
            _ => Some(format!("the cages of {}", words::list(cages.iter().map(cage), "and"))),
        };
        let mut cells = houses.iter().flat_map(|&house| &board.houses[house]).chain(used.flat_map(|clue| &clue.cells));
        let placed = cells.any(|&cell| self.grid[cell] != 0).then(|| "the digits placed".to_owned());
        format!(
            "The digits of {} add up to {}. Allow for {}: that leaves {}.",
            self.house_list(houses.iter().copied()),
            houses.len() * board.size * (board.size + 1) / 2,
            cages.into_iter().chain(others.iter().map(|clue| self.clue_name(clue))).chain(placed).join(", and for "),
            self.equation(left)
        )
    }

    /// "r1c1 + r1c2 = r2c1 + 3".
    fn equation(&self, Equation { terms, total }: &Equation) -> String {
        let side = |sign: i64| {
            let term = |&(cell, factor): &(usize, i64)| match factor.abs() {
                1 => self.cell(cell),
                factor => format!("{factor} x {}", self.cell(cell)),
            };
            let number = (-sign * total > 0).then(|| total.abs().to_string());
            let all = terms.iter().filter(|term| term.1.signum() == sign).map(term).chain(number).join(" + ");
            if all.is_empty() { "0".into() } else { all }
        };
        format!("{} = {}", side(1), side(-1))
    }

    /// The candidates of the clue's cells that are not among those kept.
    pub(super) fn not_kept(&self, clue: &Clue, kept: &[u32]) -> Vec<Candidate> {
        clue.cells.iter().zip(kept).flat_map(|(&cell, kept)| self.among([cell], !kept)).collect()
    }

    /// "r1c1 is 1 or 2 and r1c2 is not 5", for the cells that lose a candidate outside `obvious`.
    pub(super) fn narrowed(&self, cells: &[usize], kept: &[u32], obvious: u32) -> String {
        let losing = cells.iter().zip(kept).filter(|&(&cell, kept)| self.candidates(cell) & !kept & !obvious != 0);
        self.claims(losing.map(|(&cell, &kept)| (cell, kept, self.candidates(cell) & !kept)))
    }

    /// The clue's demand, the reason why it leaves only `kept`, and a sequel.
    pub(super) fn clue_account(&self, clue: &Clue, kept: &[u32], sequel: &str) -> Account {
        let outcome = self.as_combinations(clue, kept).unwrap_or_else(|| {
            let is_marked = |&cell: &usize| self.digits(cell) != self.board.full();
            let shown = |cell: usize| match self.digit(cell) {
                Some(digit) => format!("{} in {}", words::digit(digit), self.cell(cell)),
                None => self.with_marks([cell]),
            };
            let marked = self.grounds(clue, kept).into_iter().filter(is_marked).map(shown).collect_vec();
            let that = match marked.len() {
                1..=MOST_CELLS_SHOWN => format!("With {}, that", words::list(marked, "and")),
                _ => "That".into(),
            };
            match self.narrowed(&clue.cells, kept, 0) {
                _ if kept.contains(&0) => format!(" {that} cannot be done."),
                none if none.is_empty() => String::new(),
                some => format!(" {that} works only if {some}."),
            }
        });
        let houses = match &clue.source {
            Source::Total { houses, .. } => houses.clone(),
            Source::Leftovers(houses) => houses.concat(),
            Source::Constraint(_) | Source::TwoCells(_) => Vec::new(),
        };
        let pattern = clue.cells.iter().zip(kept).flat_map(|(&cell, &kept)| self.among([cell], kept)).collect();
        let text = format!("{}{outcome}{sequel}", self.demand(clue));
        Account::new(text).pattern(pattern).cells(clue.cells.iter().copied()).houses(houses)
    }

    /// The cells that have a say in what the clue takes. Along a line, those are the ones next to a cell that loses.
    fn grounds(&self, clue: &Clue, kept: &[u32]) -> Vec<usize> {
        let loses = |&place: &usize| self.candidates(clue.cells[place]) & !kept[place] != 0;
        let near = clue.groups.iter().filter(|group| group.iter().any(loses)).flatten().copied().sorted().dedup();
        let near = near.map(|place| clue.cells[place]).collect_vec();
        if clue.is_in_links() && !near.is_empty() { near } else { clue.cells.clone() }
    }

    /// For a plain sum whose empty cells all differ, the few sets of digits that make it.
    fn as_combinations(&self, clue: &Clue, kept: &[u32]) -> Option<String> {
        let [Equation { terms, total }] = &clue.equations[..] else { return None };
        let empty = terms.iter().map(|&(cell, _)| cell).filter(|&cell| self.grid[cell] == 0).collect_vec();
        let all_differ = empty.iter().array_combinations().all(|[&a, &b]| self.board.sees(a, b));
        let is_whole =
            !matches!(self.constraint(clue), Some(Constraint::And { .. })) && terms.len() == clue.cells.len();
        if !is_whole || !all_differ || terms.iter().any(|&(_, factor)| factor != 1) {
            return None;
        }
        let rest = total - terms.iter().map(|&(cell, _)| i64::from(self.grid[cell])).sum::<i64>();
        let shown = |&cell: &usize| {
            if self.digits(cell) == self.board.full() { self.cell(cell) } else { self.with_marks([cell]) }
        };
        let cells = words::list(empty.iter().map(shown), "and");
        let sets =
            combinations(&empty.iter().map(|&cell| self.candidates(cell)).collect_vec(), rest, MOST_SETS_LISTED)?;
        let listed = words::list(sets.iter().map(|&set| bits(set).map(words::digit).join("+")), "or");
        Some(match self.narrowed(&clue.cells, kept, !sets.iter().fold(0, |digits, set| digits | set)) {
            _ if sets.is_empty() => format!(" There is no way to make {rest} from {cells}."),
            _ if terms.len() == 1 => String::new(),
            _ if empty.len() == 1 => format!(" So {cells} must make {rest} alone."),
            none if none.is_empty() => format!(" {cells} can make {rest} only as {listed}."),
            some => format!(" {cells} can make {rest} only as {listed}, and only if {some}."),
        })
    }
}

/// What a kind asks, as a clause; `None` where its name says it all, or no few words would.
fn asks(constraint: &Constraint) -> Option<String> {
    use Constraint::*;
    Some(match constraint {
        Difference { difference, .. } => format!("the digits differ by {difference}"),
        Ratio { ratio: 2, .. } => "one digit is twice the other".into(),
        Ratio { ratio, .. } => format!("one digit is {ratio} times the other"),
        Xv { sum, .. } | LittleKiller { sum, .. } => format!("the digits add up to {sum}"),
        GreaterThan { .. } => "the first digit is the greater".into(),
        Thermo { .. } => "the digits rise from the bulb".into(),
        SlowThermo { .. } => "the digits never fall from the bulb on".into(),
        Whisper { difference, .. } => format!("neighbours differ by {difference} or more"),
        Renban { .. } => "the digits form a run".into(),
        Nabner { .. } => "no two digits are equal or consecutive".into(),
        Palindrome { .. } => "the digits read the same from both ends".into(),
        Between { .. } => "the inner digits lie between the ends".into(),
        Lockout { difference, .. } => format!("the ends differ by {difference} or more and the rest lie outside them"),
        RegionSum { .. } => "the pieces in each box have the same sum".into(),
        Zipper { .. } => "cells equally far from the middle have the same sum".into(),
        DoubleArrow { .. } => "the ends add up to the same as the rest".into(),
        Modular { modulus, .. } => format!("any {modulus} digits in a row leave different remainders by {modulus}"),
        Entropic { .. } => "any three in a row have a low, a middle and a high digit".into(),
        Arrow { .. } => "the shaft adds up to the bulb".into(),
        XSum { sum, .. } => format!("the first digit says how many add up to {sum}"),
        Skyscraper { count, .. } => format!("exactly {count} must be higher than all before them"),
        Quadruple { .. } => "each listed digit must appear".into(),
        Minimum { .. } => "a digit is less than its neighbours".into(),
        Maximum { .. } => "a digit is greater than its neighbours".into(),
        Clone { .. } => "both shapes hold the same digits".into(),
        ColumnIndex { cell } => format!("the digit gives the column of its row's {}", cell.column() + 1),
        RowIndex { cell } => format!("the digit gives the row of its column's {}", cell.row() + 1),
        _ => return None,
    })
}
