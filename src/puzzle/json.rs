//! Our own JSON form, which states any puzzle. It is read strictly here: certificates and audit shards rest on it.

use super::{BoardError, Cage, Constraint, Digits, Grid, Puzzle, Rules, cages_apart, symbol};
use itertools::Itertools;
use serde::Deserialize;
use serde_json::{Map, Value, json};

/// The value of `box` for a grid with neither boxes nor regions.
pub(crate) const NO_BOXES: &str = "none";

impl Puzzle {
    /// The puzzle with all its rules as one line of JSON, which parses back to the same puzzle.
    pub fn to_json(&self) -> String {
        Value::from(puzzle_to_json(self)).to_string()
    }

    /// The inverse of [`Puzzle::to_json`]. Unlike the reader it takes no other spelling and no other key.
    pub(crate) fn from_json(text: &str) -> Result<Self, BoardError> {
        let mut object: Map<String, Value> = serde_json::from_str(text).map_err(malformed)?;
        let givens = object.shift_remove("givens").unwrap_or_default();
        let givens: Grid = String::deserialize(givens).map_err(malformed)?.parse()?;
        let rules = rules_from_json(givens.size(), &object.into())?;
        Self::with_rules(givens, rules)
    }
}

/// `givens`, and then the keys of [`rules_to_json`].
pub(crate) fn puzzle_to_json(puzzle: &Puzzle) -> Map<String, Value> {
    let mut object = Map::from_iter([("givens".to_owned(), puzzle.to_string().into())]);
    object.extend(rules_to_json(puzzle.rules()));
    object
}

/// A key for each rule that is not the default. Stored hashes depend on the order of the keys.
pub(crate) fn rules_to_json(rules: &Rules) -> Map<String, Value> {
    let mut object = Map::new();
    let mut put = |key: &str, value: Value| object.insert(key.to_owned(), value);
    let usual_boxes = Rules::classic(rules.size()).ok().and_then(|classic| classic.box_shape());
    match (rules.box_shape(), rules.regions()) {
        (Some(shape), _) if Some(shape) == usual_boxes => None,
        (Some(shape), _) => put("box", json!(shape)),
        (None, Some(regions)) => {
            put("regions", String::from_iter(regions.iter().map(|&region| char::from(symbol(region + 1)))).into())
        }
        (None, None) => put("box", NO_BOXES.into()),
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
        put("constraints", json!(others));
    }
    object
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct StatedRules {
    #[serde(rename = "box")]
    box_shape: Option<Value>,
    regions: Option<String>,
    diagonals: Option<Value>,
    #[serde(default)]
    cages: Vec<Cage>,
    marks: Option<Vec<Digits>>,
    constraints: Option<Value>,
}

/// The inverse of [`rules_to_json`], which also takes the usual box shape when it is stated.
pub(crate) fn rules_from_json(size: usize, object: &Value) -> Result<Rules, BoardError> {
    let stated = StatedRules::deserialize(object).map_err(malformed)?;
    let shaped = match (stated.box_shape, stated.regions) {
        (None, None) => Rules::classic(size)?,
        (None, Some(regions)) => Rules::jigsaw(&Vec::from_iter(regions.chars()))?,
        (Some(shape), None) if shape == NO_BOXES => Rules::latin(size)?,
        (Some(shape), None) => {
            let (rows, columns) = Deserialize::deserialize(shape).map_err(malformed)?;
            Rules::boxes(rows, columns)?
        }
        (Some(_), Some(_)) => return Err(malformed("box and regions cannot both be stated")),
    };
    let mut constraints = match stated.diagonals {
        None => Vec::new(),
        Some(Value::Bool(true)) => vec![Constraint::MainDiagonal {}, Constraint::AntiDiagonal {}],
        Some(name) if name == "main" => vec![Constraint::MainDiagonal {}],
        Some(name) if name == "anti" => vec![Constraint::AntiDiagonal {}],
        Some(_) => return Err(malformed(r#"diagonals must be true, "main" or "anti""#)),
    };
    constraints.extend(cages_apart(stated.cages, shaped.size())?);
    constraints.extend(stated.marks.map(|digits| Constraint::Marks { digits }));
    if let Some(list) = stated.constraints {
        constraints.extend(constraints_from_json(&list)?);
    }
    shaped.with_constraints(constraints)
}

/// The value of the key `constraints`. An error says which of them is at fault.
pub(crate) fn constraints_from_json(list: &Value) -> Result<Vec<Constraint>, BoardError> {
    let list = list.as_array().ok_or_else(|| malformed("constraints must be a list of objects"))?;
    let read = |(number, stated): (usize, &Value)| {
        let why = match stated.get("type") {
            None => r#"it must be an object with a "type""#.to_owned(),
            Some(kind) => match Constraint::deserialize(stated) {
                Ok(constraint) => return Ok(constraint),
                // serde would go on to list all the kinds.
                Err(error) if error.to_string().starts_with("unknown variant") => format!("the type {kind} is unknown"),
                Err(error) => format!("in the {kind}, {error}"),
            },
        };
        Err(malformed(format_args!("constraint {number}: {why}")))
    };
    (1..).zip(list).map(read).collect()
}

fn malformed(why: impl ToString) -> BoardError {
    BoardError::new(why.to_string())
}
