//! The file's structure: opening it, and vetting what hayro is about to unpack and run.

mod content;
mod open;
mod picture;
mod streams;

pub(super) use content::Vetting;
pub(super) use open::{Opened, open};
pub(super) use picture::pixel_count;
