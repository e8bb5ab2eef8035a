//! The keys `constraints` and `machines`. A machine may stand in its constraint, or under a name in `machines`, where
//! many constraints can share it.

use crate::puzzle::size::DEEPEST_NESTING;
use crate::puzzle::{BoardError, Cell, Constraint, Machine};
use serde::Deserialize;
use serde_json::{Map, Value, json};
use std::collections::BTreeMap;

pub(super) type Machines = BTreeMap<String, Machine>;

/// The values of `constraints` and of `machines`.
pub(super) fn constraints_to_json(constraints: &[&Constraint]) -> (Value, Map<String, Value>) {
    let mut numbers = BTreeMap::new();
    let list = constraints.iter().map(|constraint| to_json(constraint, &mut numbers)).collect();
    let in_order = BTreeMap::from_iter(numbers.into_iter().map(|(machine, number)| (number, machine)));
    (list, in_order.into_iter().map(|(number, machine)| (format!("m{number}"), json!(machine))).collect())
}

fn to_json<'a>(constraint: &'a Constraint, numbers: &mut BTreeMap<&'a Machine, usize>) -> Value {
    match constraint {
        Constraint::Or { of } | Constraint::And { of } => {
            json!({"type": constraint.name(), "of": Vec::from_iter(of.iter().map(|part| to_json(part, numbers)))})
        }
        Constraint::Automaton { segments, machine, name } => {
            let next = numbers.len() + 1;
            let machine = format!("m{}", numbers.entry(machine).or_insert(next));
            let mut object = json!({"type": constraint.name(), "segments": segments, "machine": machine});
            if !name.is_empty() {
                object["name"] = name.as_str().into();
            }
            object
        }
        _ => json!(constraint),
    }
}

/// The value of the key `constraints`, where there is no key `machines`. An error says which of them is at fault.
pub(crate) fn constraints_from_json(list: &Value) -> Result<Vec<Constraint>, BoardError> {
    list_from_json(list, &Machines::new())
}

pub(super) fn list_from_json(list: &Value, machines: &Machines) -> Result<Vec<Constraint>, BoardError> {
    let list = list.as_array().ok_or_else(|| malformed("constraints must be a list of objects"))?;
    each(list, "constraint", machines, 0).map_err(malformed)
}

fn each(list: &[Value], noun: &str, machines: &Machines, depth: usize) -> Result<Vec<Constraint>, String> {
    let read = |(number, stated)| from_json(stated, machines, depth).map_err(|why| format!("{noun} {number}: {why}"));
    (1_usize..).zip(list).map(read).collect()
}

/// An automaton that names its machine.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Reference {
    #[serde(rename = "type")]
    _kind: String,
    segments: Vec<Vec<Cell>>,
    machine: String,
    #[serde(default)]
    name: String,
}

fn from_json(stated: &Value, machines: &Machines, depth: usize) -> Result<Constraint, String> {
    let kind = stated.get("type").ok_or(r#"it must be an object with a "type""#)?;
    if kind == "or" || kind == "and" {
        let has_no_more = stated.as_object().is_some_and(|object| object.len() == 2);
        let parts = stated["of"].as_array().filter(|_| has_no_more);
        let parts = parts.ok_or_else(|| format!(r#"the {kind} needs a list under "of", and nothing else"#))?;
        if depth == DEEPEST_NESTING {
            return Err(format!(r#""or" and "and" stand more than {DEEPEST_NESTING} deep"#));
        }
        let of = each(parts, "part", machines, depth + 1)?;
        return Ok(if kind == "or" { Constraint::Or { of } } else { Constraint::And { of } });
    }
    let explain = |error: serde_json::Error| match error.to_string() {
        // serde would go on to list all the kinds.
        why if why.starts_with("unknown variant") => format!("the type {kind} is unknown"),
        why => format!("in the {kind}, {why}"),
    };
    if kind == "automaton" && stated["machine"].is_string() {
        let Reference { segments, machine, name, .. } = Reference::deserialize(stated).map_err(explain)?;
        let machine = machines.get(&machine).ok_or_else(|| format!("there is no {machine:?} under machines"))?;
        return Ok(Constraint::Automaton { segments, machine: machine.clone(), name });
    }
    Constraint::deserialize(stated).map_err(explain)
}

pub(super) fn malformed(why: impl ToString) -> BoardError {
    BoardError::new(why.to_string())
}
