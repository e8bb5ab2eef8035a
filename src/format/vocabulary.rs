//! What the names of columns, keys and titles mean.

use crate::puzzle::{Diagonals, Puzzle};

/// Names for the givens, the surest first: where a record has both, `initial` is the puzzle and `board` the game.
const PUZZLE: &[&str] = &[
    "givens",
    "given",
    "initial",
    "original",
    "start",
    "starting",
    "unsolved",
    "puzzle",
    "puzzles",
    "quiz",
    "quizzes",
    "quizz",
    "question",
    "questions",
    "problem",
    "problems",
    "mission",
    "clues",
    "input",
    "sudoku",
    "board",
    "grid",
    "cells",
    "values",
    "value",
    "matrix",
    "game",
    "data",
];
/// How many of those mean a puzzle even when what they hold is not one.
const SURE: usize = 16;
const FILLERS: &[&str] = &["", "board", "grid", "string", "str", "puzzle", "sudoku", "state", "data", "values"];
const SOLUTION: &[&str] = &["solution", "solved", "answer", "soluc", "soluz", "lösung", "loesung", "oplossing"];

const VARIANTS: &[(&str, &[&str])] = &[
    ("killer", &["killer", "cage", "cages", "killercage", "sumdoku"]),
    ("jigsaw", &["jigsaw", "irregular", "squiggly", "nonomino"]),
    ("diagonal", &["diagonal", "diagonals", "sudokux", "xsudoku", "xsudokus"]),
    ("windoku", &["windoku", "hyper", "hypersudoku", "extraregion", "extraregions"]),
    ("thermo", &["thermo", "thermos", "thermometer", "thermometers"]),
    ("arrow", &["arrow", "arrows"]),
    ("kropki", &["kropki"]),
    ("sandwich", &["sandwich", "sandwiches", "sandwichsum"]),
    ("anti-knight", &["antiknight", "knight", "knights"]),
    ("anti-king", &["antiking"]),
    ("non-consecutive", &["nonconsecutive", "consecutive"]),
    ("disjoint-group", &["disjoint", "disjointgroups"]),
    ("whisper", &["whisper", "whispers"]),
    ("renban", &["renban", "renbans"]),
    ("palindrome", &["palindrome", "palindromes"]),
    ("odd-even", &["oddeven", "evenodd", "parity"]),
    ("inequality", &["inequality", "inequalities", "greaterthan", "futoshiki"]),
    ("little killer", &["littlekiller", "littlekillers", "littlekillersum"]),
    ("XV", &["xv"]),
    ("samurai", &["samurai"]),
    ("KenKen", &["kenken", "calcudoku"]),
];

/// A name without its case, spaces and punctuation.
pub(super) fn normal(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// A name without its digits, which is the same for all of a numbered series.
pub(super) fn stem(name: &str) -> String {
    name.replace(|c: char| c.is_ascii_digit(), "")
}

/// How surely the (normal) name means the givens; 0 is surest.
pub(super) fn puzzle_rank(name: &str) -> Option<usize> {
    let filler = |rest: Option<&str>| rest.is_some_and(|rest| FILLERS.contains(&rest));
    PUZZLE.iter().position(|word| filler(name.strip_prefix(word)) || filler(name.strip_suffix(word)))
}

pub(super) fn is_surely_puzzle(name: &str) -> bool {
    puzzle_rank(name).is_some_and(|rank| rank < SURE)
}

pub(super) fn is_solution(name: &str) -> bool {
    SOLUTION.iter().any(|word| name.contains(word)) && !name.contains("unsolved")
        || matches!(name, "sol" | "target" | "output" | "label" | "labels" | "result")
}

/// Whether the name means the solution itself, and not, say, a count of solutions.
pub(super) fn is_surely_solution(name: &str) -> bool {
    matches!(name, "solution" | "solutions" | "answer" | "answers")
}

/// Whether the title is that of a grid with the digits that a player has placed so far.
pub(super) fn is_state(title: &str) -> bool {
    matches!(title, "state" | "current" | "currentstate" | "progress")
}

/// How well the name suits an id; 0 is best.
pub(super) fn id_rank(name: &str) -> Option<usize> {
    ["id", "puzzleid", "sudokuid", "uuid", "name", "title", "hash", "number", "no", "index"]
        .iter()
        .position(|&known| known == name)
}

pub(super) fn is_clue_count(name: &str) -> bool {
    ["clues", "clue", "givens", "given", "hints"].iter().any(|word| {
        name.split_once(word).is_some_and(|affixes| {
            matches!(affixes, ("" | "n" | "num" | "numof" | "numberof" | "noof", "") | ("", "count" | "number" | "num"))
        })
    })
}

pub(super) fn count(text: &str) -> Option<usize> {
    let text = text.trim();
    text.strip_suffix(".0").unwrap_or(text).parse().ok()
}

/// Whether the name is that of a key or column which says what kind of puzzle a record is.
pub(super) fn is_kind(name: &str) -> bool {
    let name = ["puzzle", "sudoku", "game"].iter().find_map(|word| name.strip_prefix(word)).unwrap_or(name);
    matches!(name, "type" | "kind" | "variant" | "variants" | "variation" | "mode" | "rules" | "constraints")
}

/// The variant that a (normal) name stands for.
pub(super) fn variant_named(name: &str) -> Option<&'static str> {
    let bare = ["is", "has"].iter().find_map(|verb| name.strip_prefix(verb)).unwrap_or(name);
    let bare = ["sudoku", "constraints", "constraint", "lines", "cages", "dots", "clues"]
        .iter()
        .find_map(|noun| bare.strip_suffix(noun))
        .unwrap_or(bare);
    VARIANTS.iter().find(|(_, words)| words.contains(&name) || words.contains(&bare)).map(|&(variant, _)| variant)
}

/// The variant that a text speaks of; of several, the one that we are least likely to have read.
pub(super) fn variant_in(text: &str) -> Option<&'static str> {
    if !text.bytes().any(|byte| byte.is_ascii_alphabetic()) {
        return None;
    }
    let text = text[..text.floor_char_boundary(2000)].to_ascii_lowercase();
    let words: Vec<&str> = text.split(|c: char| !c.is_ascii_alphabetic()).filter(|word| !word.is_empty()).collect();
    let pairs = words.windows(2).filter(|pair| pair.contains(&"sudoku") || pair[0] == "x").filter_map(|pair| {
        // "9x9 Sudoku" has an x too.
        let spelled = [" ", "-", "_"].iter().any(|gap| text.contains(&pair.join(gap)));
        variant_named(&pair.concat()).filter(|_| spelled)
    });
    let variants = words.iter().filter_map(|word| variant_named(word)).chain(pairs);
    variants
        .filter(|&variant| variant != "diagonal" || !text.contains("symm"))
        .max_by_key(|variant| VARIANTS.iter().position(|(known, _)| known == variant))
}

/// Whether rules in prose use words that the classic rules have no need of.
pub(super) fn goes_beyond_classic(rules: &str) -> bool {
    const TELLING: &[&str] =
        &["sum", "sums", "adjacent", "orthogonally", "circle", "circles", "shaded", "grey", "gray", "odd", "joined"];
    rules.split(|c: char| !c.is_alphabetic()).any(|word| TELLING.iter().any(|known| known.eq_ignore_ascii_case(word)))
}

/// Whether the puzzle has the rule of that variant.
pub(super) fn obeys(puzzle: &Puzzle, variant: &str) -> bool {
    let rules = puzzle.rules();
    match variant {
        "killer" => !rules.cages().is_empty(),
        "jigsaw" => rules.regions().is_some(),
        "diagonal" => rules.diagonals() != Diagonals::None,
        _ => false,
    }
}

pub(super) fn file_stem(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}
