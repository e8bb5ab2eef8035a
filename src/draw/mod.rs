//! Pictures of boards, as terminal text and as SVG, and the HTML pages that hold them.

mod booklet;
mod cages;
mod constraints;
mod lines;
mod outline;
mod page;
mod picture;
mod shapes;
mod svg;
mod text;

pub use booklet::{Booklet, Gutter, Trim};
pub use picture::{Picture, Tone};

pub(crate) use page::page;
