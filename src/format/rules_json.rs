//! Our own JSON form, which states any puzzle.

use crate::puzzle::{Cage, Diagonals, Puzzle, Rules, symbol};
use serde_json::{Map, Value, json};

/// The object with `givens` and a key for each rule that is not the default.
pub(crate) fn puzzle_to_json(puzzle: &Puzzle) -> Value {
    let rules = puzzle.rules();
    let mut object = Map::new();
    object.insert("givens".into(), puzzle.to_string().into());
    let usual = Rules::classic(rules.size()).ok().and_then(|classic| classic.box_shape());
    if let Some(shape) = rules.box_shape().filter(|&shape| Some(shape) != usual) {
        object.insert("box".into(), json!(shape));
    }
    if let Some(regions) = rules.regions() {
        object.insert(
            "regions".into(),
            regions.iter().map(|&region| char::from(symbol(region + 1))).collect::<String>().into(),
        );
    }
    match rules.diagonals() {
        Diagonals::None => None,
        Diagonals::Main => object.insert("diagonals".into(), "main".into()),
        Diagonals::Anti => object.insert("diagonals".into(), "anti".into()),
        Diagonals::Both => object.insert("diagonals".into(), true.into()),
    };
    if !rules.cages().is_empty() {
        let cage = |cage: &Cage| json!({"sum": cage.sum(), "cells": cage.cells().iter().map(ToString::to_string).collect::<Vec<_>>()});
        object.insert("cages".into(), rules.cages().iter().map(cage).collect());
    }
    if let Some(marks) = rules.marks() {
        object.insert("marks".into(), marks.iter().map(|digits| digits.iter().collect::<Value>()).collect());
    }
    object.into()
}

/// The inverse of [`puzzle_to_json`].
pub(crate) fn puzzle_from_json(value: &Value) -> Result<Puzzle, super::ReadError> {
    value.to_string().parse()
}
