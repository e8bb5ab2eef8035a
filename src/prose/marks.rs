//! What a player's instructions call the lines and the marks on edges.

use crate::puzzle::{Cell, Constraint, Rules};
use itertools::Itertools;

/// The lines that need a letter in black and white, because lines of another kind look the same.
pub(crate) fn lettered_lines(rules: &Rules) -> Vec<(&Constraint, char)> {
    let is_drawn = |line: &Constraint| line.cells().iter().all(|cell| cell.extra_number().is_none());
    let lettered = |line| Some((line, look(line, rules)?.1)).filter(|_| is_drawn(line));
    let lines = Vec::from_iter(rules.constraints().iter().filter_map(lettered));
    if lines.iter().map(|&(_, letter)| letter).all_equal() { Vec::new() } else { lines }
}

/// The colour and the letter of a line whose shape alone does not tell its kind.
pub(super) fn look(line: &Constraint, rules: &Rules) -> Option<(&'static str, char)> {
    use Constraint::*;
    Some(match *line {
        Whisper { difference, .. } => match rules.geometry().digit_count().div_ceil(2).checked_sub(difference as usize)
        {
            Some(0) => ("a green", 'W'),
            Some(1) => ("an orange", 'D'),
            _ => ("a green", 'G'),
        },
        Renban { .. } => ("a purple", 'R'),
        Nabner { .. } => ("a yellow", 'N'),
        Palindrome { .. } => ("a grey", 'P'),
        RegionSum { .. } => ("a blue", 'S'),
        Zipper { .. } => ("a lavender", 'Z'),
        Modular { .. } => ("a teal", 'M'),
        Entropic { .. } => ("a peach", 'E'),
        Between { .. } => ("a grey", 'B'),
        DoubleArrow { .. } => ("a pink", 'A'),
        _ => return None,
    })
}

/// The sentence for a negative constraint. Its exceptions are named by their marks if they are just those, and else by
/// their cells.
pub(super) fn never(rules: &Rules, negative: &Constraint, except: &[[Cell; 2]], claim: &str) -> String {
    if except.is_empty() {
        return format!("Digits in cells that share a side {claim}.");
    }
    let marked = |is_mark: &dyn Fn(&Constraint) -> bool| {
        let edges = rules.constraints().iter().filter(|mark| is_mark(mark)).map(Constraint::cells);
        edges.sorted().dedup().eq(except.iter().map(|edge| edge.to_vec()))
    };
    let is_white = |mark: &Constraint| matches!(mark, Constraint::Difference { .. });
    let is_black = |mark: &Constraint| matches!(mark, Constraint::Ratio { .. });
    let is_letter = |mark: &Constraint| matches!(mark, Constraint::Xv { .. });
    let mark = match *negative {
        Constraint::NoXv { .. } if marked(&is_letter) => "X or V".to_owned(),
        Constraint::NoXv { sum, .. }
            if marked(&|mark| matches!(mark, Constraint::Xv { sum: own, .. } if *own == sum)) =>
        {
            xv_mark(sum)
        }
        _ if marked(&|mark| is_white(mark) || is_black(mark)) => "dot".to_owned(),
        _ if marked(&is_white) => "white dot".to_owned(),
        _ if marked(&is_black) => "black dot".to_owned(),
        _ => {
            let edges = except.iter().map(|[one, other]| format!("{one} and {other}")).join(", ");
            return format!("Digits in cells that share a side {claim}, except perhaps in {edges}.");
        }
    };
    format!("Neighbours with no {mark} between them {claim}.")
}

pub(super) fn xv_mark(sum: u32) -> String {
    match sum {
        5 => "V".to_owned(),
        10 => "X".to_owned(),
        15 => "XV".to_owned(),
        _ => format!("small {sum}"),
    }
}
