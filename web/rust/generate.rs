//! New puzzles.

use crate::failure::Failure;
use crate::settings::{Settings, parsed};
use ninefold::{GenerateError, Generator};
use wasm_bindgen::prelude::*;

/// The puzzles as JSON Lines.
#[wasm_bindgen]
pub fn generate(settings: &str) -> Result<String, Failure> {
    let settings = Settings::from_json(settings)?;
    let mut generator = Generator::new(settings.seed)
        .rules(settings.rules(None)?)
        .verifier(settings.verifier()?)
        .minimal(settings.minimal);
    generator = settings.variant()?.into_iter().fold(generator, Generator::variant);
    if let Some(level) = &settings.level {
        generator = generator.level(parsed(level)?);
    }
    if let Some((lowest, highest)) = settings.rating {
        generator = generator.rating(parsed(&lowest.to_string())?..=parsed(&highest.to_string())?);
    }
    if let Some(technique) = &settings.technique {
        generator = generator.technique(parsed(technique)?);
    }
    if let Some(symmetry) = &settings.symmetry {
        generator = generator.symmetry(parsed(symmetry)?);
    }
    if let Some((fewest, most)) = settings.clues {
        generator = generator.clues(fewest..=most);
    }
    let puzzles = generator.generate(settings.count.unwrap_or(1)).map_err(|error| match error {
        GenerateError::Hopeless(_) | GenerateError::Undecided(_) => Failure::timeout(error),
        GenerateError::Disagreement(disagreement) => disagreement.into(),
        other => Failure::input(other),
    })?;
    Ok(puzzles.iter().map(|puzzle| puzzle.to_json() + "\n").collect())
}
