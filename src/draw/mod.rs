//! Pictures of boards, as terminal text and as SVG, and the HTML pages that hold them.

mod booklet;
mod cages;
mod captions;
mod constraints;
mod extra;
mod lattice;
mod lines;
mod outline;
mod outside;
mod page;
mod picture;
mod shapes;
mod svg;
mod text;
mod words;

pub use booklet::{Booklet, Gutter, Trim};
pub use picture::{Picture, Tone};

pub(crate) use page::page;
