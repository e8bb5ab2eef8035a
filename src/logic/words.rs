//! Phrases that the explanations share.

use super::{
    bits::{bits, count, highest, lowest},
    house::House,
    position::{Candidate, Position},
};
use itertools::Itertools;
use std::fmt::Display;

/// "a, b and c", or with another last word.
pub(super) fn list(items: impl IntoIterator<Item = impl Display>, last_word: &str) -> String {
    joined(&Vec::from_iter(items.into_iter().map(|item| item.to_string())), last_word)
}

/// The part of [`list`] that is compiled once.
fn joined(items: &[String], last_word: &str) -> String {
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} {last_word} {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// The digit as the pictures show it.
pub(super) fn digit(digit: usize) -> usize {
    digit + 1
}

/// "3, 4 and 7".
pub(super) fn all_of(digits: u32) -> String {
    list(bits(digits).map(digit), "and")
}

/// "3, 4 or 7".
pub(super) fn any_of(digits: u32) -> String {
    list(bits(digits).map(digit), "or")
}

/// As [`any_of`], but a run of four digits or more is "3 to 7".
pub(super) fn within(digits: u32) -> String {
    match count(digits) >= 4 && count(digits) == highest(digits) - lowest(digits) + 1 {
        true => format!("{} to {}", digit(lowest(digits)), digit(highest(digits))),
        false => any_of(digits),
    }
}

pub(super) fn number(count: usize) -> String {
    let names = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
    names.get(count).map_or_else(|| count.to_string(), |&name| name.into())
}

pub(super) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(letters).collect()
}

impl Position {
    pub(super) fn cell(&self, cell: usize) -> String {
        let cell = self.board.cell(cell);
        if self.in_crook_notation { format!("C({},{})", cell.row() + 1, cell.column() + 1) } else { cell.to_string() }
    }

    pub(super) fn house(&self, house: usize) -> House {
        self.board.names[house]
    }

    /// "r1c1, r1c2 and r1c3", or with another last word.
    pub(super) fn cell_list(&self, cells: impl IntoIterator<Item = usize>, last_word: &str) -> String {
        list(cells.into_iter().map(|cell| self.cell(cell)), last_word)
    }

    /// "r1c1 {3,4} and r1c2 {3,4,7}".
    pub(super) fn with_marks(&self, cells: impl IntoIterator<Item = usize>) -> String {
        let marked = |cell| format!("{} {{{}}}", self.cell(cell), bits(self.candidates(cell)).map(digit).join(","));
        list(cells.into_iter().map(marked), "and")
    }

    pub(super) fn house_list(&self, houses: impl IntoIterator<Item = usize>) -> String {
        let names = houses.into_iter().map(|house| self.house(house).to_string()).collect_vec();
        // Numbered houses of one kind are "rows 1 and 2".
        let shortened = [("row ", "rows"), ("column ", "columns"), ("box ", "boxes"), ("region ", "regions")];
        let short = shortened.into_iter().filter(|_| names.len() > 1).find_map(|(one, many)| {
            let numbers = names.iter().map(|name| name.strip_prefix(one)).collect::<Option<Vec<_>>>()?;
            Some(format!("{many} {}", list(numbers, "and")))
        });
        short.unwrap_or_else(|| list(names, "and"))
    }

    /// "r1c1 is 3".
    pub(super) fn is(&self, candidate: Candidate) -> String {
        format!("{} is {}", self.cell(candidate.cell), digit(candidate.digit))
    }

    /// "r1c1 is 1 or 2, and r1c2 and r1c3 are not 5". Each cell comes with the digits that it keeps and some that it
    /// loses, and the shorter of those is told.
    pub(super) fn claims(&self, cells: impl IntoIterator<Item = (usize, u32, u32)>) -> String {
        let mut groups: Vec<(String, Vec<usize>)> = Vec::new();
        for (cell, kept, lost) in cells {
            let (is, is_not) = (within(kept), format!("not {}", within(lost)));
            let claim = if kept != 0 && kept & lost == 0 && is.len() <= is_not.len() + 2 { is } else { is_not };
            match groups.iter_mut().find(|(known, _)| *known == claim) {
                Some((_, cells)) => cells.push(cell),
                None => groups.push((claim, vec![cell])),
            }
        }
        let is_plain = groups.iter().all(|(claim, cells)| cells.len() == 1 && !claim.contains(','));
        let phrases = groups.into_iter().map(|(claim, cells)| match cells[..] {
            [cell] => format!("{} is {claim}", self.cell(cell)),
            _ => format!("{} are {claim}", self.cell_list(cells, "and")),
        });
        if is_plain { list(phrases, "and") } else { phrases.collect_vec().join("; ") }
    }

    /// "3 from r1c1 and r1c2; 4 and 7 from r1c2": digits that leave the same cells go together.
    pub(super) fn removal_list(&self, removed: &[Candidate]) -> String {
        let mut groups: Vec<(u32, Vec<usize>)> = Vec::new();
        for digit in removed.iter().map(|gone| gone.digit).sorted().dedup() {
            let cells: Vec<usize> = removed.iter().filter(|gone| gone.digit == digit).map(|gone| gone.cell).collect();
            match groups.iter_mut().find(|(_, known)| *known == cells) {
                Some((digits, _)) => *digits |= 1 << digit,
                None => groups.push((1 << digit, cells)),
            }
        }
        let phrase = |(digits, cells)| format!("{} from {}", all_of(digits), self.cell_list(cells, "and"));
        groups.into_iter().map(phrase).join("; ")
    }
}
