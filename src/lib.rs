//! Does this Sudoku have exactly one solution?

mod audit;
mod canon;
mod check;
mod diagnose;
mod draw;
mod format;
mod generate;
mod logic;
mod native;
mod proof;
mod puzzle;
mod sat;
mod search;
mod verify;
mod workers;

pub use audit::*;
pub use canon::*;
pub use check::*;
pub use diagnose::*;
pub use draw::*;
pub use format::*;
pub use generate::*;
pub use logic::*;
pub use native::SimdLevel;
pub use proof::*;
pub use puzzle::*;
pub use sat::*;
pub use verify::*;
pub use workers::Workers;
