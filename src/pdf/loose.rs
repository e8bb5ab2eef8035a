//! Digits that may be of a grid, though none was found around them.

use super::{
    ink::Mark,
    text::{Phrase, Word},
};
use itertools::Itertools;
use kurbo::Rect;

/// Where many digits lie askew, as those of a tilted grid do.
pub(super) fn tilted_digits<'s>(marks: impl Iterator<Item = &'s Mark>) -> Option<Rect> {
    const FEWEST: usize = 17;
    let is_digit = |mark: &&Mark| mark.text().is_some_and(|text| text.chars().all(|sign| sign.is_ascii_digit()));
    let digits = marks.filter(is_digit).filter(|mark| mark.is_tilted()).map(|mark| mark.bounds).collect_vec();
    let area = digits.iter().copied().reduce(|all, one| all.union(one)).filter(|_| digits.len() >= FEWEST)?;
    // One line of slanted labels, as under a chart, is no grid.
    (area.size().min_side() > 6.0 * digits[0].size().max_side()).then_some(area)
}

/// Where digits stand in rows and columns as those of a Sudoku do, though no grid was found around them.
pub(super) fn loose_digits(phrases: &[Phrase]) -> Option<Rect> {
    let is_row = |phrase: &&Phrase| {
        phrase.words.iter().all(|word| word.text.chars().all(|sign| sign.is_ascii_digit() || ".|_-+".contains(sign)))
    };
    let words = Vec::from_iter(phrases.iter().filter(is_row).flat_map(|phrase| &phrase.words));
    let digits = |word: &&Word| word.text.chars().filter(char::is_ascii_digit).count();
    let lines = |words: &[&Word], place: fn(&Rect) -> f64| {
        let places = words
            .iter()
            .map(|word| (place(&word.bounds), word.bounds.height()))
            .sorted_by(|one, other| one.0.total_cmp(&other.0));
        places.collect_vec().chunk_by(|one, next| next.0 - one.0 < next.1 / 2.0).filter(|line| line.len() > 1).count()
    };
    let single = Vec::from_iter(words.iter().copied().filter(|word| word.text.len() == 1 && digits(word) == 1));
    let typed =
        Vec::from_iter(words.iter().copied().filter(|word| [9, 81].contains(&word.text.len()) && digits(word) > 0));
    let is_spread =
        single.len() >= 12 && lines(&single, |it| it.center().x) >= 4 && lines(&single, |it| it.center().y) >= 4;
    let found = if is_spread {
        single
    } else {
        Some(typed).filter(|rows| rows.iter().map(|row| row.text.len()).sum::<usize>() >= 81)?
    };
    found.iter().map(|word| word.bounds).reduce(|all, one| all.union(one))
}
