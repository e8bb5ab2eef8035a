//! Solving as a person would: techniques as structured steps, explanations and ratings.
//!
//! A rating follows one greedy path, so the order in which each technique scans the grid is part of its definition.
//! Every search here keeps the order of Sudoku Explainer 1.2.1, oddities included.

mod bits;
mod board;
mod chains;
mod climb;
mod clue_words;
mod clues;
mod crook;
mod deduction;
mod derived;
mod explanation;
mod hint;
mod house;
mod ladder;
mod memo;
mod patterns;
mod position;
mod rating;
mod reasoner;
mod rungs;
mod score;
mod sight;
mod step;
mod technique;
mod variant;
mod walkthrough;
mod what_if;
mod words;

pub use clues::ClueLevels;
pub use crook::crook_suffices;
pub use explanation::{Ending, Explanation};
pub use house::House;
pub use rating::{Rating, Unrated, rate};
pub use reasoner::Reasoner;
pub use score::{Level, Score};
pub use step::Step;
pub use technique::Technique;

pub(crate) use rating::{Progress, needs, progress, rate_up_to};

/// Why some text is not a technique, a level or a rating.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct NameError(String);
