//! Bytes to lines, words and numbers.

use std::str::FromStr;

/// A variable's number, negative for "not".
pub(super) type Literal = i32;

/// Why a formula or a proof is not accepted.
pub(crate) type Flaw = String;

/// How a flaw ends if it is only that the checker's work would pass its limits.
pub(crate) const TOO_LARGE: &str = "are too large";

/// Far longer than any true line, and short enough that a file without line ends cannot fill the memory.
const LONGEST_LINE: usize = 1 << 25;

pub(super) struct Lines {
    file: &'static str,
    done: u64,
    unfinished: Vec<u8>,
}

impl Lines {
    pub fn new(file: &'static str) -> Self {
        Self { file, done: 0, unfinished: Vec::new() }
    }

    /// Hands the words of each completed line to `take`, and adds the place to its complaint.
    pub fn feed(&mut self, bytes: &[u8], mut take: impl FnMut(&[&str]) -> Result<(), Flaw>) -> Result<(), Flaw> {
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            let place = |flaw: Flaw| format!("line {} of the {}: {flaw}", self.done + 1, self.file);
            if self.unfinished.len() + piece.len() > LONGEST_LINE {
                return Err(place("it is too long".into()));
            }
            self.unfinished.extend_from_slice(piece);
            if piece.ends_with(b"\n") {
                let line = str::from_utf8(&self.unfinished).map_err(|_| place("it is not text".into()))?;
                take(&line.split_ascii_whitespace().collect::<Vec<_>>()).map_err(place)?;
                self.unfinished.clear();
                self.done += 1;
            }
        }
        Ok(())
    }
}

pub(super) fn number<N: FromStr>(word: &str) -> Result<N, Flaw> {
    word.parse().map_err(|_| format!("{:?} is not a number that fits here", word.chars().take(24).collect::<String>()))
}

/// The literals in ascending order, without repeats.
pub(super) fn clause(words: &[&str], variables: usize) -> Result<Box<[Literal]>, Flaw> {
    let mut literals = words.iter().map(|word| number(word)).collect::<Result<Vec<Literal>, _>>()?;
    if let Some(stray) = literals.iter().find(|literal| !(1..=variables).contains(&(literal.unsigned_abs() as usize))) {
        return Err(format!("there is no variable {}", stray.unsigned_abs()));
    }
    literals.sort_unstable();
    literals.dedup();
    Ok(literals.into())
}
