//! The one integration-test binary.

mod audit;
mod batch;
#[allow(dead_code)] // The unit tests and the fuzz targets use the rest.
mod boards;
mod booklet;
mod canon;
mod cli;
mod convert;
mod corrupt;
mod diagnose;
mod drafts;
mod draw;
mod engines;
mod explain;
mod format;
mod fuzz;
mod general;
mod generate;
mod generate_variants;
#[cfg(unix)]
mod guide;
mod hint;
mod imports;
mod jobs;
mod kinds;
mod links;
mod logic;
mod own_book;
#[cfg(feature = "pdf")]
mod pdf;
#[cfg(feature = "pictures")]
mod pictures;
mod proof;
mod rate;
mod reference;
mod score;
mod setter;
mod snippets;
mod support;
mod variants;
