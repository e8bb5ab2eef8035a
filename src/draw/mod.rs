//! Pictures of boards, as terminal text and as shapes, and the SVG, HTML and PDF that are written from those.

mod booklet;
mod cages;
mod captions;
mod constraints;
mod contents;
mod drawing;
mod extra;
mod lattice;
mod lines;
mod medium;
mod outline;
mod outside;
mod page;
mod picture;
mod shapes;
mod svg;
mod text;
mod words;

#[cfg(feature = "pdf")]
pub use booklet::PrintError;
pub use booklet::{Booklet, Gutter, Trim};
pub use picture::{Picture, Tone};

pub(crate) use constraints::can_be_played_from_print;
pub(crate) use page::page;
pub(crate) use shapes::cell_at;
pub(crate) use svg::CONTENT_CLASS;
