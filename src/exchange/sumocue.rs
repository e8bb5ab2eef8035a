//! SumoCue's killers and jigsaws. After `SumoCueV1`, a cell is `=` and its cage's total, or `+` and the number of the
//! cell that has it, counted from 0. In a jigsaw `J` and a region follow. A given is a cage of one cell.

use super::draft::{Draft, Import, Read, cage, groups, quoted};
use crate::puzzle::Cell;

const NAME: &str = "SumoCueV";

enum Place {
    Total(u32),
    InCageOf(usize),
}

pub(super) fn recognises(text: &str) -> bool {
    text.starts_with(NAME) && text.contains('=')
}

pub(super) fn read(text: &str) -> Read<Import> {
    let mut rest = text[NAME.len()..].strip_prefix('1').ok_or("only version 1 of SumoCue's string can be read")?;
    let (mut places, mut regions) = (Vec::new(), Vec::new());
    while !rest.is_empty() {
        let total = take(&mut rest, '=').map(Place::Total);
        let Some(place) = total.or_else(|| take(&mut rest, '+').map(|head| Place::InCageOf(head as usize))) else {
            let number = places.len() + 1;
            return Err(format!(
                "cell {number} of the SumoCue string is {}, expected = or + and a number",
                quoted(rest)
            ));
        };
        places.push(place);
        regions.extend(take(&mut rest, 'J').map(|region| Some(region as usize)));
    }
    let size = places.len().isqrt();
    if size * size != places.len() {
        return Err(format!("the SumoCue string has {} cells, which make no square grid", places.len()));
    }
    let mut draft = Draft::new(size)?;
    if !regions.is_empty() {
        draft.set_regions(&regions)?;
    }
    let head = |(index, place): (usize, &Place)| Some(if let Place::InCageOf(head) = place { *head } else { index });
    for (head, cells) in groups(places.iter().enumerate().map(head), size) {
        match (places.get(head), &cells[..]) {
            (Some(Place::Total(0)), [_]) => {}
            (Some(&Place::Total(digit)), [_]) => draft.give(Cell::at(head, size), digit)?,
            (Some(&Place::Total(total)), _) => draft.add(cage(total, cells)),
            _ => return Err(format!("{} is in the cage of cell {head}, which has no total", cells[0])),
        }
    }
    draft.finish()
}

/// Takes the sign and the number after it from the start of the text, if they are there.
fn take(text: &mut &str, sign: char) -> Option<u32> {
    let digits = text.strip_prefix(sign)?;
    let rest = digits.trim_start_matches(|character: char| character.is_ascii_digit());
    let number = digits[..digits.len() - rest.len()].parse().ok()?;
    *text = rest;
    Some(number)
}
