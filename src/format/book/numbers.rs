//! Which number in each title tells its grid from the others. A year or a volume is the same in them all.

use super::answers::Entry;
use crate::pdf::{Standing, numbers_in};
use itertools::Itertools;
use std::hash::{DefaultHasher, Hash, Hasher};

type Numbers = Vec<(u64, Standing)>;

/// Gives each entry its number, or failing that its code.
pub(super) fn assign(entries: &mut [Entry]) {
    let titled = entries.iter_mut().map(|entry| (numbers_in(entry.draft.details.id.as_deref().unwrap_or("")), entry));
    // Titles with equally many numbers are taken to be built alike.
    for alike in titled.into_group_map_by(|(numbers, entry)| (entry.is_answer(), numbers.len())).into_values() {
        let (titles, entries): (Vec<Numbers>, Vec<_>) = alike.into_iter().unzip();
        let varies = Vec::from_iter(
            (0..titles[0].len()).map(|at| titles.len() == 1 || !titles.iter().map(|title| title[at].0).all_equal()),
        );
        let counts = titles.iter().map(code).counts();
        for (title, entry) in titles.iter().zip(entries) {
            entry.number = number(title, &varies);
            entry.code = code(title).filter(|&code| counts[&Some(code)] == 1);
        }
    }
}

fn number(title: &Numbers, varies: &[bool]) -> Option<u64> {
    let may_be_own = |&(&(_, standing), &varies): &(&(u64, Standing), &bool)| match standing {
        Standing::Embedded => false,
        Standing::Alone => varies,
        Standing::Announced => true,
    };
    let candidates = title.iter().zip(varies).filter(may_be_own);
    candidates.rev().max_by_key(|&(&(_, standing), varies)| (varies, standing)).map(|(&(number, _), _)| number)
}

/// All the numbers of a title as one. That of "E-007" is 7, so that it goes with "Solution 7".
fn code(title: &Numbers) -> Option<u64> {
    if title.len() < 2 {
        return title.first().map(|&(number, _)| number);
    }
    let mut hasher = DefaultHasher::new();
    title.iter().for_each(|(number, _)| number.hash(&mut hasher));
    Some(hasher.finish())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_title_names_its_puzzle_by_one_number() {
        let titles = [
            ("Puzzle 12 (Medium, difficulty rating 0.58)", Some(12)),
            ("#3 (Seed: 709011581) | 2025-12-04 18:46", Some(3)),
            ("Level 2, 9x9, No.7", Some(7)),
            ("Book 2 - Solution 41:", Some(41)),
            ("Easy Puzzle 1,996,696", Some(1_996_696)),
            ("17. Puzzle 3", Some(17)),
            ("solution p. 7", None),
            ("Page 4 of 9", None),
            ("Easy, 28 clues", None),
        ];
        for (title, number) in titles {
            assert_eq!(super::number(&numbers_in(title), &[true; 9]), number, "{title}");
        }
    }
}
