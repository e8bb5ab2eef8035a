//! Certificates: a verdict together with all that is needed to check it without trusting an engine.

mod confirm;
mod model;

pub(crate) use confirm::{Confirmation, confirm};
pub use model::{ModelError, decode_model};
