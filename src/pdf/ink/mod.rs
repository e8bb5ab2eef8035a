//! What a page shows, worked out from the calls that would draw it.

mod device;
mod face;
mod index;
mod mark;
mod paths;
mod raster;
mod visible;

pub(super) use device::Recorder;
pub(super) use face::Faces;
pub(super) use index::Index;
pub(super) use mark::{Colour, Form, Mark, Turn, is_line, overlaps};
pub(super) use raster::Canvas;
pub(super) use visible::{Line, Sheet};
