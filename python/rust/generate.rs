//! New puzzles.

use crate::board::Board;
use crate::cells;
use crate::errors::{bad_value, disagreed};
use crate::interrupt;
use crate::settings::Settings;
use ninefold::{Arrangement, GenerateError, Generated, Generator, Grid, Level, Puzzle, Rules, Score, Variant};
use pyo3::exceptions::PyTimeoutError;
use pyo3::prelude::*;
use std::fmt::Display;
use std::ops::ControlFlow;
use std::str::FromStr;

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Wishes {
    seed: u64,
    size: usize,
    variant: Option<String>,
    level: Option<String>,
    rating: Option<(String, String)>,
    clues: Option<(usize, usize)>,
    technique: Option<String>,
    symmetry: String,
    minimal: bool,
}

impl Wishes {
    fn generator(&self, rules: Rules) -> PyResult<Generator> {
        let mut generator =
            Generator::new(self.seed).rules(rules).symmetry(parse(&self.symmetry)?).minimal(self.minimal);
        if let Some(level) = &self.level {
            generator = generator.level(parse(level)?);
        }
        if let Some((low, high)) = &self.rating {
            generator = generator.rating(parse::<Score>(low)?..=parse(high)?);
        }
        if let Some((low, high)) = self.clues {
            generator = generator.clues(low..=high);
        }
        if let Some(technique) = &self.technique {
            generator = generator.technique(parse(technique)?);
        }
        Ok(generator)
    }
}

fn parse<T: FromStr<Err: Display>>(text: &str) -> PyResult<T> {
    text.parse().map_err(bad_value)
}

/// The puzzles of one call.
#[derive(Default, IntoPyObject)]
pub struct Made {
    /// The rows of the canvas, and as many columns.
    side: usize,
    /// The numbers on the canvas, for one puzzle after another.
    givens: Vec<u8>,
    solutions: Vec<u8>,
    ids: Vec<String>,
    /// For a variant, whose puzzles each have rules of their own: the JSON, the solution's line and the level of each.
    variants: Vec<(String, String, Option<&'static str>)>,
}

impl Made {
    fn push(&mut self, generated: &Generated, is_variant: bool) {
        cells::write(generated.puzzle().givens(), self.side.pow(2), &mut self.givens);
        cells::write(generated.solution(), self.side.pow(2), &mut self.solutions);
        self.ids.push(generated.id().into());
        if is_variant {
            let level = generated.level().map(Level::name);
            self.variants.push((generated.statement(), generated.solution().to_string(), level));
        }
    }
}

/// The puzzles, and an empty board with the rules that were asked for.
#[pyfunction]
pub fn generate(py: Python<'_>, count: usize, wishes: Wishes, settings: &Settings) -> PyResult<(Made, Board)> {
    let variant = wishes.variant.as_deref().map(parse::<Variant>).transpose()?;
    let usual = |size| variant.map_or_else(|| Rules::classic(size), |variant| variant.board(size));
    let rules = settings.rules_or(wishes.size, usual).map_err(bad_value)?;
    let generator = variant.into_iter().fold(wishes.generator(rules.clone())?, Generator::variant);
    let empty = Puzzle::with_rules(Grid::blank(&rules.geometry()), rules).map(Board::bare).map_err(bad_value)?;
    let side = if variant == Some(Variant::Samurai) { Arrangement::Samurai.geometry().rows() } else { wishes.size };
    let mut made = Made { side, ..Made::default() };
    if count > 0 {
        interrupt::run(py, settings, |call| {
            let end = generator.verifier(call.verifier.clone()).for_each(|generated| {
                made.push(&generated, variant.is_some());
                let goes_on = made.ids.len() < count && call.proceed().is_ok();
                if goes_on { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            });
            end.map_err(failed)
        })?;
    }
    Ok((made, empty))
}

fn failed(why: GenerateError) -> PyErr {
    match why {
        GenerateError::Hopeless(_) | GenerateError::Undecided(_) => PyTimeoutError::new_err(why.to_string()),
        GenerateError::Disagreement(_) => disagreed(why),
        _ => bad_value(why),
    }
}
