//! From an outside SAT solver's output back to a checked grid.

use crate::check::is_solution;
use crate::puzzle::{Grid, Puzzle};

/// Why a SAT solver's output gives no solution.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ModelError {
    /// The solver says that the formula has no model. Nothing here confirms it.
    #[error("the solver says that there is no solution")]
    Unsatisfiable,
    /// The text is not one complete model.
    #[error("{0}")]
    Unreadable(String),
    /// The model does not solve this puzzle.
    #[error("the model does not solve the puzzle: {0}")]
    Wrong(String),
}

/// The solution in a SAT solver's model of [`to_dimacs`](crate::to_dimacs), checked against the puzzle.
///
/// Reads the competition form (`s SATISFIABLE`, then `v` lines) that CaDiCaL and Kissat print, MiniSat's result file
/// (`SAT`, then the literals), and bare literals. A variable that is not mentioned is false.
///
/// ```
/// let puzzle = ninefold::Puzzle::new("1..4..1..3..4..3".parse()?)?;
/// let output = "s SATISFIABLE\nv 1 6 11 16 19 24 25 30 34 39 44 45 52 53 58 63 0\n";
/// assert_eq!(ninefold::decode_model(&puzzle, output)?.to_string(), "1234341223414123");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn decode_model(puzzle: &Puzzle, output: &str) -> Result<Grid, ModelError> {
    let geometry = puzzle.geometry();
    let size = geometry.digit_count();
    let mut values = vec![None; geometry.cell_count() * size];
    for literal in literals(output)? {
        let value = usize::try_from(literal.unsigned_abs() - 1).ok().and_then(|index| values.get_mut(index));
        if value.is_some_and(|value| value.replace(literal > 0) == Some(literal < 0)) {
            return Err(ModelError::Unreadable(format!("variable {} is both true and false", literal.unsigned_abs())));
        }
    }
    let digit = |(index, values): (usize, &[Option<bool>])| {
        let cell = geometry.cell(index);
        let mut digits =
            geometry.digits().zip(values).filter(|&(_, &value)| value == Some(true)).map(|(digit, _)| digit);
        match (digits.next(), digits.next(), puzzle.givens().get(cell)) {
            (Some(first), Some(second), _) => Err(format!("{cell} holds both {first} and {second}")),
            (Some(digit), _, Some(given)) if digit != given => {
                Err(format!("{cell} holds {digit}, not the given {given}"))
            }
            (Some(digit), ..) => Ok(geometry.ordinal(digit)),
            (None, ..) => Err(format!("{cell} holds no digit")),
        }
    };
    let digits =
        values.chunks(size).enumerate().map(digit).collect::<Result<Vec<u8>, _>>().map_err(ModelError::Wrong)?;
    let grid = Grid::from_ordinals(&geometry, &digits);
    if is_solution(puzzle, &grid) { Ok(grid) } else { Err(ModelError::Wrong(format!("{grid} breaks a rule"))) }
}

/// The literals before the closing 0.
fn literals(output: &str) -> Result<Vec<i64>, ModelError> {
    let (mut literals, mut closed) = (Vec::new(), false);
    for (number, line) in (1..).zip(output.trim_start_matches('\u{feff}').lines()) {
        let unreadable = |why: &str| ModelError::Unreadable(format!("line {number}: {why}"));
        let words: Vec<&str> = line.split_whitespace().collect();
        let values = match words.strip_prefix(&["s"]).unwrap_or(&words) {
            ["c", ..] | ["SAT" | "SATISFIABLE"] => continue,
            ["UNSAT" | "UNSATISFIABLE"] => return Err(ModelError::Unsatisfiable),
            ["INDET" | "INDETERMINATE" | "UNKNOWN"] => return Err(unreadable("the solver gave up")),
            ["v", values @ ..] | values => values,
        };
        for value in values {
            let expected = "expected a status, a comment or literals (MiniSat writes its model to a second file)";
            match value.parse().map_err(|_| unreadable(expected))? {
                _ if closed => return Err(unreadable("more follows the 0 that ends the model")),
                0 => closed = true,
                literal => literals.push(literal),
            }
        }
    }
    if literals.is_empty() {
        return Err(ModelError::Unreadable("there is no model in the solver's output".into()));
    }
    Ok(literals)
}
