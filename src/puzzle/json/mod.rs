//! Our own JSON form, which states any puzzle. It is read strictly here: certificates and audit shards rest on it.

mod board;
mod constraints;

pub(crate) use constraints::constraints_from_json;

use super::validate::cages_apart_on;
use super::{BoardError, Cage, Constraint, Digits, Geometry, Grid, MAX_SIZE, Puzzle, Rules, symbol};
use constraints::{Machines, malformed};
use itertools::Itertools;
use serde::Deserialize;
use serde_json::{Map, Value, json};

/// The value of `box` for a grid with neither boxes nor regions.
pub(crate) const NO_BOXES: &str = "none";

/// The value of `houses` for a raw board.
const NO_HOUSES: &str = "none";

/// The keys that only a puzzle that is not plain has.
pub(crate) const GENERAL_KEYS: [&str; 8] =
    ["dimensions", "arrangement", "corners", "digit_range", "extra_cells", "extra_givens", "houses", "machines"];

impl Puzzle {
    /// The puzzle with all its rules as one line of JSON, which parses back to the same puzzle.
    pub fn to_json(&self) -> String {
        Value::from(puzzle_to_json(self)).to_string()
    }

    /// The inverse of [`Puzzle::to_json`]. Unlike the reader it takes no other spelling and no other key.
    pub(crate) fn from_json(text: &str) -> Result<Self, BoardError> {
        let mut object: Map<String, Value> = serde_json::from_str(text).map_err(malformed)?;
        let givens = object.shift_remove("givens").unwrap_or_default();
        puzzle_from_json(&String::deserialize(givens).map_err(malformed)?, object)
    }
}

/// A puzzle from the `line` form of its givens and from its other keys. If no key says otherwise, the board is the
/// square that the givens fill.
pub(crate) fn puzzle_from_json(givens: &str, mut keys: Map<String, Value>) -> Result<Puzzle, BoardError> {
    if !GENERAL_KEYS.iter().any(|&key| keys.contains_key(key)) {
        let givens: Grid = givens.parse()?;
        let rules = rules_from_json(givens.size(), &keys.into())?;
        return Puzzle::with_rules(givens, rules);
    }
    let extra = keys.shift_remove("extra_givens").map(String::deserialize).transpose().map_err(malformed)?;
    let rules = rules_from_json(givens.chars().count().isqrt(), &keys.into())?;
    let geometry = rules.geometry();
    let (cells, extra_cells) = (geometry.grid_cell_count(), geometry.cell_count() - geometry.grid_cell_count());
    let extra = extra.unwrap_or_else(|| ".".repeat(extra_cells));
    for (key, stated, needed) in [("givens", givens, cells), ("extra_givens", &extra, extra_cells)] {
        let count = stated.chars().count();
        if count != needed {
            return Err(malformed(format_args!("{key} has {count} cells, but the board ({geometry}) needs {needed}")));
        }
    }
    Puzzle::with_rules(Grid::from_line(&geometry, &[givens, &extra].concat())?, rules)
}

/// `givens`, then `extra_givens` if an extra cell is given, and then the keys of [`rules_to_json`].
pub(crate) fn puzzle_to_json(puzzle: &Puzzle) -> Map<String, Value> {
    let mut object = Map::from_iter([("givens".to_owned(), puzzle.to_string().into())]);
    let extra = String::from_iter(puzzle.givens().extra_lines().into_iter().map(|(_, line)| line));
    if extra.contains(|character| character != '.') {
        object.insert("extra_givens".to_owned(), extra.into());
    }
    object.extend(rules_to_json(puzzle.rules()));
    object
}

/// A key for each rule that is not the default. Stored hashes depend on the order of the keys.
pub(crate) fn rules_to_json(rules: &Rules) -> Map<String, Value> {
    let mut object = board::geometry_to_json(&rules.geometry());
    let mut put = |key: &str, value: Value| object.insert(key.to_owned(), value);
    let usual_boxes = Rules::classic_on(rules.geometry()).ok().and_then(|classic| classic.box_shape());
    match (rules.box_shape(), rules.regions()) {
        (Some(shape), _) if Some(shape) == usual_boxes => None,
        (Some(shape), _) => put("box", json!(shape)),
        (None, Some(regions)) if regions.contains(&(MAX_SIZE as u8)) => put("regions", json!(regions)),
        (None, Some(regions)) => {
            put("regions", String::from_iter(regions.iter().map(|&region| char::from(symbol(region + 1)))).into())
        }
        (None, None) if rules.has_lines() => put("box", NO_BOXES.into()),
        (None, None) => put("houses", NO_HOUSES.into()),
    };
    match (rules.has(&Constraint::MainDiagonal {}), rules.has(&Constraint::AntiDiagonal {})) {
        (false, false) => None,
        (true, false) => put("diagonals", "main".into()),
        (false, true) => put("diagonals", "anti".into()),
        (true, true) => put("diagonals", true.into()),
    };
    // Under `cages` an overlap is a mistake, so cages that do overlap are listed with the other constraints.
    let cages = Vec::from_iter(rules.cages());
    let cages_are_apart = rules.cages().flat_map(Cage::cells).all_unique();
    if cages_are_apart && !cages.is_empty() {
        put("cages", json!(cages));
    }
    if let Some(marks) = rules.marks() {
        put("marks", json!(marks));
    }
    let has_own_key = |constraint: &&Constraint| {
        matches!(constraint, Constraint::MainDiagonal {} | Constraint::AntiDiagonal {} | Constraint::Marks { .. })
            || cages_are_apart && matches!(constraint, Constraint::Cage(_))
    };
    let others = Vec::from_iter(rules.constraints().iter().filter(|constraint| !has_own_key(constraint)));
    if !others.is_empty() {
        let (constraints, machines) = constraints::constraints_to_json(&others);
        put("constraints", constraints);
        if !machines.is_empty() {
            put("machines", machines.into());
        }
    }
    object
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct StatedRules {
    #[serde(rename = "box")]
    box_shape: Option<Value>,
    regions: Option<Value>,
    houses: Option<String>,
    diagonals: Option<Value>,
    #[serde(default)]
    cages: Vec<Cage>,
    marks: Option<Vec<Digits>>,
    constraints: Option<Value>,
    #[serde(default)]
    machines: Machines,
}

impl StatedRules {
    fn houses_on(&self, geometry: Geometry) -> Result<Rules, BoardError> {
        match (self.houses.as_deref(), &self.box_shape, &self.regions) {
            (None, None, None) => Rules::classic_on(geometry),
            (None, None, Some(Value::String(labels))) => Rules::jigsaw_on(geometry, &Vec::from_iter(labels.chars())),
            (None, None, Some(labels)) => {
                Rules::jigsaw_on(geometry, &Vec::<u32>::deserialize(labels).map_err(malformed)?)
            }
            (None, Some(shape), None) if shape == NO_BOXES => Rules::latin_on(geometry),
            (None, Some(shape), None) => {
                let (rows, columns) = Deserialize::deserialize(shape).map_err(malformed)?;
                Rules::boxes_on(geometry, rows, columns)
            }
            (None, Some(_), Some(_)) => Err(malformed("box and regions cannot both be stated")),
            (Some(NO_HOUSES), None, None) => Ok(Rules::raw_on(geometry)),
            (Some(_), ..) => Err(malformed(r#"houses can only be "none", and then box and regions cannot be stated"#)),
        }
    }
}

/// The inverse of [`rules_to_json`], which also takes the usual box shape when it is stated. The board is a square of
/// that `size` unless the keys say otherwise, as they do whenever they were written for a geometry that is not plain.
pub(crate) fn rules_from_json(size: usize, object: &Value) -> Result<Rules, BoardError> {
    let mut keys = Map::deserialize(object).map_err(malformed)?;
    let geometry = board::take_geometry(size, &mut keys)?;
    let stated = StatedRules::deserialize(Value::from(keys)).map_err(malformed)?;
    let shaped = stated.houses_on(geometry.clone())?;
    let mut constraints = match stated.diagonals {
        None => Vec::new(),
        Some(Value::Bool(true)) => vec![Constraint::MainDiagonal {}, Constraint::AntiDiagonal {}],
        Some(name) if name == "main" => vec![Constraint::MainDiagonal {}],
        Some(name) if name == "anti" => vec![Constraint::AntiDiagonal {}],
        Some(_) => return Err(malformed(r#"diagonals must be true, "main" or "anti""#)),
    };
    constraints.extend(cages_apart_on(stated.cages, &geometry)?);
    constraints.extend(stated.marks.map(|digits| Constraint::Marks { digits }));
    if let Some(list) = stated.constraints {
        constraints.extend(constraints::list_from_json(&list, &stated.machines)?);
    }
    shaped.with_constraints(constraints)
}
