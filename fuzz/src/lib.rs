//! What the fuzz targets share with the property tests.

#[path = "../../tests/it/boards.rs"]
mod boards;

pub use boards::{board, classic_board};
