//! The numbers in a grid's title, any of which may be the one by which it is known.

use itertools::Itertools;

/// Words after which a number is that of the puzzle.
const BEFORE_A_NUMBER: [&str; 22] = [
    "#",
    "no",
    "nr",
    "nº",
    "n°",
    "№",
    "number",
    "puzzle",
    "sudoku",
    "problem",
    "problema",
    "grid",
    "grille",
    "game",
    "rätsel",
    "solution",
    "answer",
    "lösung",
    "solución",
    "solução",
    "soluzione",
    "oplossing",
];
/// Words before and after a number that is of something else.
const BEFORE_ANOTHER: [&str; 8] = ["page", "p", "pg", "seite", "pagina", "página", "level", "of"];
const AFTER_ANOTHER: [&str; 6] = ["clues", "givens", "hints", "stars", "min", "minutes"];

/// How plainly a number is offered as the puzzle's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Standing {
    /// Within a word, as in a code, a size or a date.
    Embedded,
    Alone,
    /// After a word such as "No."
    Announced,
}

/// In the order of the title.
pub(crate) fn numbers_in(title: &str) -> Vec<(u64, Standing)> {
    let spaced =
        title.to_lowercase().replace('#', " # ").replace('№', " № ").replace("no.", "no ").replace("nr.", "nr ");
    let words = spaced.split_whitespace().map(|word| word.trim_matches(|sign| "()[].,:;".contains(sign)));
    // As in a numbered list: "12. Monday".
    let is_listed = spaced.split_whitespace().next().is_some_and(|first| first.ends_with(['.', ')']));
    let mut numbers = Vec::new();
    for (before, word, after) in [if is_listed { "#" } else { "" }].into_iter().chain(words).chain([""]).tuple_windows()
    {
        if BEFORE_ANOTHER.contains(&before) || AFTER_ANOTHER.contains(&after) {
            continue;
        }
        let word = word.replace(',', "");
        let standing = match word.bytes().all(|byte| byte.is_ascii_digit()) {
            true if BEFORE_A_NUMBER.contains(&before) => Standing::Announced,
            true => Standing::Alone,
            false => Standing::Embedded,
        };
        let runs = word.split(|sign: char| !sign.is_ascii_digit()).filter_map(|run| run.parse().ok());
        numbers.extend(runs.map(|number| (number, standing)));
    }
    numbers
}
