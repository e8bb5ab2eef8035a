//! `ninefold convert`

use super::shared::status::{Done, Failure};

/// Not built yet
#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: &Args) -> Done {
    Err(Failure::new("this command is not built yet"))
}
