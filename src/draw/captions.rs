//! The lines of text below a picture.

use super::words::{can_be_spelled_out, spelled_out};
use crate::puzzle::{Constraint, summary};

/// More would leave no room on a page for the board.
const MOST_SPELLED_OUT: usize = 12;
const LONGEST_SPELLED_OUT: usize = 400;

/// Whether each of these constraints gets a sentence of its own.
pub(super) fn are_few(constraints: &[Constraint]) -> bool {
    constraints.len() <= MOST_SPELLED_OUT
}

/// Whether their [`sentences`] leave nothing out.
pub(super) fn are_stated_in_full(constraints: &[Constraint]) -> bool {
    let is_stated = |constraint| can_be_spelled_out(constraint) && spelled_out(constraint).len() <= LONGEST_SPELLED_OUT;
    are_few(constraints) && constraints.iter().all(is_stated)
}

/// A sentence for each constraint, or one that counts them by kind.
pub(super) fn sentences(constraints: &[Constraint]) -> Vec<String> {
    if !are_few(constraints) {
        return vec![format!("too many to spell out: {}", summary(constraints).join("; "))];
    }
    let sentence = |constraint| match spelled_out(constraint) {
        long if long.len() > LONGEST_SPELLED_OUT => format!("• {constraint}"),
        whole => format!("• {whole}"),
    };
    constraints.iter().map(sentence).collect()
}

/// The sentence in lines of at most that many characters.
pub(super) fn wrapped(sentence: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<Vec<char>> = Vec::new();
    for word in sentence.split(' ').map(|word| Vec::from_iter(word.chars())) {
        for piece in word.chunks(width) {
            match lines.last_mut().filter(|line| line.len() + piece.len() < width) {
                Some(line) => line.extend([' '].iter().chain(piece)),
                None => lines.push(piece.to_vec()),
            }
        }
    }
    lines.iter().map(String::from_iter).collect()
}
