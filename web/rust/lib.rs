//! ninefold as WebAssembly. Options come in as JSON, and the library's reports go out as JSON.
//!
//! `src/package` gives all this its types, and the page in `src/page` is a user of that package.

mod archive;
mod audit;
#[cfg(feature = "documents")]
mod book;
mod draw;
mod failure;
mod fuzz;
mod generate;
mod input;
mod jobs;
mod link;
mod prove;
mod read;
mod settings;
mod workbook;
