//! Human techniques: each fires where it must, none is ever wrong, and together they rate as Sudoku Explainer does.

mod boards;
mod crook;
mod limits;
mod position;
mod ratings;
mod soundness;
mod techniques;
mod variants;

/// From Crook's paper: one that preemptive sets solve, one that needs a guess, and one with 30 solutions.
pub const PAPER: [&str; 3] = [
    ".395........8...7.....1.9.41..4....3...........7...86...67.82...1..9...5.....1..8",
    ".9.7..86..31..5.2.8.6........7.5...6...3.7...5...1.7........1.9.2.6..35..54..8.7.",
    ".5..2..3.2....17.84.76..........5...52.....47...7..........35.43.65....1.9..7..6.",
];

/// "Easter Monster", a well-known puzzle on which none of our techniques gets far.
pub const BEYOND: &str = "1.......2.9.4...5...6...7...5.9.3.......7.......85..4.7.....6...3...9.8...2.....1";
