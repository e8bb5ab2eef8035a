//! Saying a puzzle's rules, where its givens alone would lose them.

use super::rows::Row;
use ninefold::{Form, Puzzle};
use serde_json::{Map, Value};

/// Whether a reader takes the puzzle's rules for granted when it sees its line.
pub fn goes_without_saying(puzzle: &Puzzle) -> bool {
    Form::Line.would_lose(puzzle).is_none()
}

/// The shortest text that reads back as the puzzle: its line, or else JSON.
pub fn statement(puzzle: &Puzzle) -> String {
    if goes_without_saying(puzzle) { puzzle.to_string() } else { puzzle.to_json() }
}

/// The keys of the puzzle's JSON form other than its givens.
pub fn own_rules(puzzle: &Puzzle) -> Map<String, Value> {
    if goes_without_saying(puzzle) {
        return Map::new();
    }
    let mut keys: Map<_, _> = serde_json::from_str(&puzzle.to_json()).expect("a puzzle is a JSON object");
    keys.retain(|key, _| key != "givens");
    keys
}

impl Row<'_> {
    /// Adds the keys that let a row of JSON be read back under the puzzle's own rules.
    pub fn rules(&mut self, puzzle: &Puzzle) {
        own_rules(puzzle).iter().for_each(|(key, value)| self.json(key, value));
    }
}
