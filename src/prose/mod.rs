//! What words say about rules, and the words in which we state them (`instructions`, `kind`).
//!
//! Names are looked up: see `variant`. Sentences are brought into a small vocabulary (`sentence`), and must then be
//! made of the words in which setters state a rule that was read (`account`). The word lists are all in `lexicon`.

mod account;
mod beside;
mod facts;
mod instructions;
mod kind;
mod lexicon;
mod marks;
mod sentence;
#[cfg(test)]
mod tests;
mod variant;
mod words;

pub(crate) use account::unaccounted;
pub(crate) use beside::{may_bear_on_grid, unaccounted_beside};
pub(crate) use instructions::{Ink, has_too_many_tables, how_to_play};
pub(crate) use kind::kind_name;
pub(crate) use marks::lettered_lines;
pub(crate) use variant::{Variant, variants_in};
