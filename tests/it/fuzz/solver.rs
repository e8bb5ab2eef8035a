//! A small 9x9 solver that takes one planted bug.

use itertools::Itertools;
use ninefold::fuzz::{Claim, Reply};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bug {
    IgnoresBoxes,
    IgnoresLastColumn,
    TrustsGivens,
    ValidatesBySums,
    NeverReadsLastCell,
    LeavesLastCellBlank,
    NeverTriesNine,
    RejectsFullGrid,
    StopsAtFirstSolution,
    CapsCount,
    CallsGuessingUnsolvable,
    OverflowsItsStack,
    CrashesOnEmptyRow,
    CrashesOnStraySymbol,
    HangsOnClash,
    IgnoresExtraCells,
    TakesStraySymbolAsBlank,
}

pub struct Solver {
    bug: Option<Bug>,
    claim: Claim,
    units: Vec<Vec<usize>>,
}

impl Solver {
    pub fn new(bug: Option<Bug>, claim: Claim) -> Self {
        let unit = |place: fn(usize) -> usize, n: usize| (0..81).filter(|&cell| place(cell) == n).collect_vec();
        let mut units = Vec::new();
        for n in 0..9 {
            units.push(unit(|cell| cell / 9, n));
            units.extend((bug != Some(Bug::IgnoresLastColumn) || n < 8).then(|| unit(|cell| cell % 9, n)));
            units.extend((bug != Some(Bug::IgnoresBoxes)).then(|| unit(|cell| cell / 27 * 3 + cell % 9 / 3, n)));
        }
        Self { bug, claim, units }
    }

    fn has(&self, bug: Bug) -> bool {
        self.bug == Some(bug)
    }

    pub fn run(&self, text: &str) -> Reply {
        let mut cells = match self.parse(text) {
            Ok(cells) => cells,
            Err(reply) => return *reply,
        };
        let blanks = cells.iter().filter(|&&digit| digit == 0).count();
        if self.has(Bug::CrashesOnEmptyRow) && cells.chunks(9).any(|row| row == [0; 9]) {
            return Reply::crash(format!("max() of nothing, with {blanks} blanks in {text}"));
        }
        let is_sound = self.is_sound(&cells);
        if !is_sound && self.has(Bug::HangsOnClash) {
            return Reply::hang();
        } else if !is_sound || blanks == 0 && self.has(Bug::RejectsFullGrid) {
            return Reply::answer(if self.claim == Claim::Valid { "false" } else { "unsolvable" });
        } else if self.claim == Claim::Valid {
            return Reply::answer("true");
        } else if blanks > 60 && self.has(Bug::OverflowsItsStack) {
            return Reply::crash("RecursionError: maximum recursion depth exceeded");
        }
        let (mut found, mut steps) = (Vec::new(), 0);
        self.search(&mut cells, &mut found, &mut steps);
        if self.has(Bug::LeavesLastCellBlank) && text.ends_with('.') {
            found.iter_mut().for_each(|grid| grid[80] = 0);
        }
        Reply::answer(match (self.claim, &found[..]) {
            _ if steps > self.most_steps() => "gave-up".into(),
            (Claim::Count, _) => found.len().to_string(),
            (_, []) => "unsolvable".into(),
            (_, [only]) => only.iter().join(""),
            _ => "multiple".into(),
        })
    }

    fn parse(&self, text: &str) -> Result<Vec<u8>, Box<Reply>> {
        let digit = |symbol: char| match symbol.to_digit(10) {
            Some(digit) => Ok(digit as u8),
            None if symbol == '.' || self.has(Bug::TakesStraySymbolAsBlank) => Ok(0),
            None if self.has(Bug::CrashesOnStraySymbol) => Err(Reply::crash(format!("bad literal: '{symbol}'")).into()),
            None => Err(Box::new(Reply::refusal("not a digit"))),
        };
        let mut cells: Vec<u8> = text.chars().map(digit).try_collect()?;
        if self.has(Bug::IgnoresExtraCells) {
            cells.truncate(81);
        }
        if cells.len() != 81 {
            return Err(Reply::refusal("not 81 cells").into());
        }
        if self.has(Bug::NeverReadsLastCell) {
            cells[80] = 0;
        }
        Ok(cells)
    }

    fn is_sound(&self, cells: &[u8]) -> bool {
        let is_sound = |unit: &Vec<usize>| {
            let mut digits = unit.iter().map(|&cell| cells[cell]).filter(|&digit| digit != 0);
            let adds_up = digits.clone().count() == 9 && digits.clone().sum::<u8>() == 45;
            adds_up && self.has(Bug::ValidatesBySums) || digits.all_unique()
        };
        self.has(Bug::TrustsGivens) || self.units.iter().all(is_sound)
    }

    fn most_steps(&self) -> usize {
        if self.claim == Claim::Count { 60_000 } else { 500 }
    }

    fn wanted(&self) -> usize {
        match self.claim {
            _ if self.has(Bug::StopsAtFirstSolution) => 1,
            _ if self.has(Bug::CapsCount) => 100,
            Claim::Count => usize::MAX,
            Claim::Unique => 2,
            _ => 1,
        }
    }

    /// Tries the digits of the cell that has the fewest.
    fn search(&self, cells: &mut [u8], found: &mut Vec<Vec<u8>>, steps: &mut usize) {
        *steps += 1;
        let mut open = [if self.has(Bug::NeverTriesNine) { 0b01_1111_1110_u16 } else { 0b11_1111_1110 }; 81];
        for unit in &self.units {
            let held = unit.iter().fold(0, |held, &cell| held | 1 << cells[cell]);
            unit.iter().for_each(|&cell| open[cell] &= !held);
        }
        let Some(cell) = (0..81).filter(|&cell| cells[cell] == 0).min_by_key(|&cell| open[cell].count_ones()) else {
            return found.push(cells.to_vec());
        };
        if open[cell].count_ones() > 1 && self.has(Bug::CallsGuessingUnsolvable) {
            return;
        }
        for digit in (1..=9).filter(|digit| open[cell] >> digit & 1 == 1) {
            if found.len() < self.wanted() && *steps <= self.most_steps() {
                cells[cell] = digit;
                self.search(cells, found, steps);
            }
        }
        cells[cell] = 0;
    }
}
