//! New puzzles, minimised ones and deliberately broken ones.
//!
//! What a seed makes is a promise, so nothing here may depend on which solution an engine happens to find first,
//! on how work is split between threads, or on the clock: only on whether solutions exist.

mod carve;
mod corrupt;
mod defect;
mod dense;
mod draft;
mod error;
mod fill;
mod flaw;
mod generated;
mod generator;
mod houses;
mod intake;
mod kind;
mod masks;
mod minimize;
mod mistype;
mod miswrite;
mod random;
mod request;
mod round;
mod shortcut;
mod sparse;
mod specimens;
mod variant;

pub use corrupt::Broken;
pub(crate) use corrupt::Draft;
pub use defect::Defect;
pub use error::GenerateError;
pub use generated::Generated;
pub use generator::Generator;
pub use kind::Variant;
pub use minimize::Minimized;
pub(crate) use specimens::Specimens;
