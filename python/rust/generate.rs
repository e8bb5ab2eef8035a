//! New puzzles.

use crate::board::Board;
use crate::errors::{bad_value, disagreed};
use crate::interrupt;
use crate::settings::Settings;
use ninefold::{GenerateError, Generator, Grid, Puzzle, Rules, Score};
use numpy::IntoPyArray;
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

/// The cells of all the puzzles, those of their solutions, and an empty board with their rules.
#[pyfunction]
pub fn generate<'py>(
    py: Python<'py>,
    count: usize,
    wishes: Wishes,
    settings: &Settings,
) -> PyResult<impl IntoPyObject<'py> + use<'py>> {
    let rules = settings.rules(wishes.size).map_err(bad_value)?;
    let generator = wishes.generator(rules.clone())?;
    let empty = Grid::from_cells(&vec![0; wishes.size.pow(2)]).and_then(|blanks| Puzzle::with_rules(blanks, rules));
    let empty = Board { puzzle: empty.map_err(bad_value)?, unread: Vec::new() };
    let (mut givens, mut solutions, mut made) = (Vec::new(), Vec::new(), 0);
    if count > 0 {
        interrupt::run(py, settings, |call| {
            let end = generator.verifier(call.verifier.clone()).for_each(|generated| {
                givens.extend_from_slice(generated.puzzle().givens().cells());
                solutions.extend_from_slice(generated.solution().cells());
                made += 1;
                if made < count && call.proceed().is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            });
            end.map_err(failed)
        })?;
    }
    Ok((givens.into_pyarray(py), solutions.into_pyarray(py), empty))
}

fn failed(why: GenerateError) -> PyErr {
    match why {
        GenerateError::Hopeless(_) | GenerateError::Undecided(_) => PyTimeoutError::new_err(why.to_string()),
        GenerateError::Disagreement(_) => disagreed(why),
        _ => bad_value(why),
    }
}
