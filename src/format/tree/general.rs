//! The keys of our own JSON that state a board other than a plain square. They are read strictly, and its cells leniently.

use super::{
    syntax::{Member, Node},
    value,
};
use crate::format::{error::Invalid, maps::with_rules, overlap::shape};
use crate::puzzle::{
    Arrangement, Cell, Grid, Puzzle,
    json::{GENERAL_KEYS, rules_from_json, rules_to_json},
};
use serde_json::{Map, Value};

/// Our spelling of the key with this (normal) name.
pub(super) fn key(name: &str) -> Option<&'static str> {
    GENERAL_KEYS.into_iter().find(|key| key.bytes().filter(|&byte| byte != b'_').eq(name.bytes()))
}

/// Whether the member states something of the board. Other programs have some of these names for other things.
pub(super) fn is_stated(Member { name, node, .. }: &Member) -> bool {
    let items = node.items().unwrap_or_default();
    match key(name) {
        Some("arrangement") => node.text().parse::<Arrangement>().is_ok(),
        Some("corners") => items.iter().any(|item| item.text().parse::<Cell>().is_ok()),
        Some("dimensions" | "digit_range") => items.len() == 2,
        Some("houses") => node.text() == "none",
        Some("machines") => node.members().is_some(),
        Some("extra_givens") => !node.written().is_empty(),
        Some(_) => !node.is_nothing(),
        None => false,
    }
}

/// The puzzle of some cells under these keys; with no cells, it has no givens.
pub(super) fn puzzle(cells: Option<&Node>, mut keys: Map<String, Value>, whole: &str) -> Result<Puzzle, Invalid> {
    let no_grid = |node: &Node| Invalid::at(node.raw, "expected a string or an array of cells");
    let rows = cells.map(|node| value::rows(node).ok_or_else(|| no_grid(node))).transpose()?;
    let extra = keys.shift_remove("extra_givens");
    let size = rows.iter().flatten().map(Vec::len).sum::<usize>().isqrt();
    let rules = rules_from_json(size, &keys.into()).map_err(|error| Invalid::at(whole, error))?;
    let geometry = rules.geometry();
    let mut givens = match cells.zip(rows) {
        Some((node, rows)) => shape::on(&geometry, &rows, node.raw)?,
        None => Grid::blank(&geometry),
    };
    if let Some(extra) = extra {
        let line = givens.to_string() + &extra.as_str().map_or_else(|| extra.to_string(), String::from);
        let misfit = |why| Invalid::at(whole, format!("with extra_givens, {why}"));
        givens = Grid::from_line(&geometry, &line).map_err(misfit)?;
    }
    with_rules(givens, rules, whole)
}

/// A puzzle that came whole, as a link does, with the rules of these keys too.
pub(super) fn extended(base: &Puzzle, keys: Map<String, Value>, whole: &str) -> Result<Puzzle, Invalid> {
    let bare = base.rules().retaining(|_| false);
    let mut all = rules_to_json(&bare);
    all.extend(keys.into_iter().filter(|(key, _)| key != "extra_givens"));
    let stated = rules_from_json(base.geometry().rows(), &all.into()).map_err(|error| Invalid::at(whole, error))?;
    if stated.retaining(|_| false) != bare {
        return Err(Invalid::at(whole, "the board is stated twice, and differently"));
    }
    let rules = base.rules().clone().with_constraints(stated.constraints().iter().cloned());
    with_rules(base.givens().clone(), rules.map_err(|error| Invalid::at(whole, error))?, whole)
}
