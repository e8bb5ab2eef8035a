//! What the names of columns, keys and titles mean.

use std::{collections::HashMap, sync::LazyLock};

/// Words with spaces between.
pub(super) struct Words(pub &'static str);

impl Words {
    pub fn iter(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.0.split_ascii_whitespace()
    }

    pub fn has(&self, word: &str) -> bool {
        self.iter().any(|known| known == word)
    }

    /// Whether one of them is a part of the name.
    pub fn is_in(&self, name: &str) -> bool {
        self.iter().any(|part| name.contains(part))
    }
}

/// Names for the givens, the surest first: where a record has both, `initial` is the puzzle and `board` the game.
const PUZZLE: Words = Words(
    "givens given initial original start starting unsolved puzzle puzzles quiz quizzes quizz question questions problem \
     problems mission clues input sudoku board grid cells values value matrix game data",
);
/// How many of those mean a puzzle even when what they hold is not one.
const SURE: usize = 16;
const FILLERS: Words = Words("board grid string str puzzle sudoku state data values");
const SOLUTION: Words = Words("solution solved answer soluc soluz lösung loesung oplossing");

/// Names for a grid that is not the puzzle, even if they have a word for one in them.
const DERIVED: Words = Words("current state progress user player pred guess parsed canon minlex mask cand mark after");
/// Names under which data may have any shape, and even name cells, without being a rule.
const ORDINARY: Words = Words(
    "tags meta metadata info stats unique minimal symmetric valid verified published entries notes candidates difficulty \
     rating id title name size engines conflict differing suggestions counts findings line verdict date level page \
     pages mask masks cases region prompt response messages highlightconflicts warning mark varisat unsettled \
     makingunique source errorat verdictasread frompicture",
);
/// Parts of the names of values that tell where a puzzle is from or how it is solved, and nothing of its rules.
const ASIDE: Words = Words(
    "hint step path move solv technique strateg trace history log walkthrough reason think explan first next last \
     ninefold canonical correct blankcells why mistake error author setter player user origin url link file symmetr fields",
);

/// A name without its case, spaces and punctuation.
pub(super) fn normal(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// A name without its digits, which is the same for all of a numbered series.
pub(super) fn stem(name: &str) -> String {
    normal(name).replace(|c: char| c.is_ascii_digit(), "")
}

/// How surely the (normal) name means the givens; 0 is surest.
pub(super) fn puzzle_rank(name: &str) -> Option<usize> {
    static RANKS: LazyLock<HashMap<String, usize>> = LazyLock::new(|| {
        let spellings =
            |word| FILLERS.iter().chain([""]).flat_map(move |it| [[word, it].concat(), [it, word].concat()]);
        let ranked = Vec::from_iter(PUZZLE.iter().enumerate()).into_iter().rev();
        ranked.flat_map(|(rank, word)| spellings(word).map(move |name| (name, rank))).collect()
    });
    RANKS.get(name).copied()
}

pub(super) fn is_surely_puzzle(name: &str) -> bool {
    puzzle_rank(name).is_some_and(|rank| rank < SURE)
}

/// Whether a grid under that name, beside the puzzle, may as well be the puzzle: `puzzle2`, `new_grid`, or no name.
pub(super) fn is_rival(name: &str) -> bool {
    let is_derived = is_solution(name) || DERIVED.is_in(name);
    name.is_empty() || name == "text" || !is_derived && PUZZLE.is_in(name)
}

/// Whether a grid under that name, if it has the givens beside it, is a player's grid so far.
pub(super) fn is_state_of_play(name: &str) -> bool {
    !is_solution(name) && (Words("current state progress user player").is_in(name) || matches!(name, "board" | "grid"))
}

pub(super) fn is_aside(name: &str) -> bool {
    ASIDE.is_in(name)
}

pub(super) fn is_ordinary(name: &str) -> bool {
    ORDINARY.has(name) || is_aside(name) || is_remark(name) || is_solution(name) || puzzle_rank(name).is_some()
}

pub(super) fn is_solution(name: &str) -> bool {
    SOLUTION.is_in(name) && !name.contains("unsolved")
        || matches!(name, "sol" | "target" | "output" | "label" | "labels" | "result" | "ideal" | "completion")
}

/// Whether the name means the solution itself, and not, say, a count of solutions.
pub(super) fn is_surely_solution(name: &str) -> bool {
    matches!(name, "solution" | "solutions" | "answer" | "answers")
}

/// How well the name suits an id; 0 is best.
pub(super) fn id_rank(name: &str) -> Option<usize> {
    Words("id ids puzzleid sudokuid uuid name names title titles hash number no index").iter().position(|id| id == name)
}

pub(super) fn is_clue_count(name: &str) -> bool {
    name.len() >= 4
        && ["clues", "clue", "givens", "given", "hints"].iter().filter_map(|word| name.split_once(word)).any(
            |affixes| {
                matches!(
                    affixes,
                    ("" | "n" | "num" | "numof" | "numberof" | "noof", "") | ("", "count" | "number" | "num")
                )
            },
        )
}

pub(super) fn count(text: &str) -> Option<usize> {
    let text = text.trim();
    text.strip_suffix(".0").unwrap_or(text).parse().ok()
}

/// Whether the value says no, none or nothing.
pub(super) fn is_nothing(value: &str) -> bool {
    ["", "0", "0.0", "false", "null", "none", "no", "n", "off", "nan", "[]", "{}"]
        .iter()
        .any(|no| value.eq_ignore_ascii_case(no))
}

/// Whether the name is that of a key or column which says what kind of puzzle a record is, or what its rules are.
pub(super) fn is_kind(name: &str) -> bool {
    let name = ["puzzle", "sudoku", "game"].iter().find_map(|word| name.strip_prefix(word)).unwrap_or(name);
    matches!(name, "type" | "types" | "kind" | "mode" | "variant" | "variants" | "variation") || is_rule_list(name)
}

/// Whether the name is that of the rules themselves, in prose or as a list.
pub(super) fn is_rule_list(name: &str) -> bool {
    let name = ["puzzle", "sudoku", "game", "extra", "special", "additional", "variant", "custom"]
        .iter()
        .find_map(|word| name.strip_prefix(word))
        .unwrap_or(name);
    matches!(name, "rules" | "rule" | "ruleset" | "ruletext" | "rulestext" | "constraints" | "constraint")
}

/// Whether the name is that of a place where a setter would write the rules in words.
pub(super) fn is_instruction(name: &str) -> bool {
    Words("instruction description howtoplay regeln regles reglas").is_in(name) || name == "desc"
}

/// Whether a value under the name speaks of the puzzle in free words.
pub(super) fn is_remark(name: &str) -> bool {
    Words("title comment note remark caption").is_in(name) || name == "name"
}
