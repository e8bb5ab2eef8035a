//! The links, strings and save files of other programs. Nothing is fetched and nothing is run.

mod detect;
mod draft;
mod find;
mod fpuzzles;
mod iss;
mod killer;
mod link;
mod lz;
mod metadata;
mod object;
mod saves;
mod solo;
mod sudokumaker;
mod sumocue;
#[cfg(test)]
mod tests;

pub use detect::is_link;
pub(crate) use detect::{holds_puzzle, read, read_object};
pub(crate) use draft::Import;
pub(crate) use find::find_link;
pub(crate) use fpuzzles::{About, Site, write as write_link};
pub(crate) use saves::{Saved, read_saved, saving_program};
