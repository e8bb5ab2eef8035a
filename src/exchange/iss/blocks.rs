//! Walks the items through `Or`, `And` and `Replicate`.

use super::board::Board;
use super::items::Item;
use super::kinds::{Reader, Shift};
use super::machines::Machines;
use super::{codes, layout};
use crate::exchange::draft::Read;
use crate::puzzle::size::MOST_CELLS_NAMED;
use crate::puzzle::{Cell, Constraint};

/// A string may come to this many characters once each `Replicate` is written out.
const LONGEST_WRITTEN_OUT: usize = 32 << 20;

pub(super) fn constraints(board: &Board, items: &[Item<'_>]) -> Read<Vec<Constraint>> {
    let reader = Reader { board, shifts: Vec::new(), machines: Machines::new(&board.geometry) };
    let (mut walk, mut all) = (Walk { reader, characters: 0, cells: 0 }, Vec::new());
    for item in items {
        let whole_grid = layout::constraints(&mut walk.reader, item).map_err(|why| item.fault(why))?;
        all.extend(match whole_grid {
            Some(constraints) => walk.counted(item, constraints)?,
            None => walk.item(item)?,
        });
    }
    Ok(all)
}

struct Walk<'a> {
    reader: Reader<'a>,
    characters: usize,
    cells: usize,
}

impl Walk<'_> {
    /// What must all hold for the item to hold.
    fn item(&mut self, item: &Item<'_>) -> Read<Vec<Constraint>> {
        self.spend(item, item.text.len(), 0)?;
        match item.name {
            "And" => self.contents(item),
            "Or" => {
                let branches = item.contents.iter().map(|branch| Ok(Constraint::And { of: self.item(branch)? }));
                let of = branches.collect::<Read<_>>()?;
                self.spend(item, 0, 1).map(|()| vec![Constraint::Or { of: unwrapped(of) }])
            }
            "Replicate" => {
                let mut all = Vec::new();
                for shift in shifts(self.reader.board, &item.arguments).map_err(|why| item.fault(why))? {
                    self.spend(item, 1, 0)?;
                    self.reader.shifts.push(shift);
                    all.extend(self.contents(item)?);
                    self.reader.shifts.pop();
                }
                Ok(all)
            }
            name if layout::NAMES.contains(&name) => Err(item.fault("it cannot stand inside a block")),
            name => {
                let constraints = self.reader.constraints(name, &item.arguments).map_err(|why| item.fault(why))?;
                self.counted(item, constraints)
            }
        }
    }

    fn contents(&mut self, block: &Item<'_>) -> Read<Vec<Constraint>> {
        let mut all = Vec::new();
        for item in &block.contents {
            all.extend(self.item(item)?);
        }
        Ok(all)
    }

    fn counted(&mut self, item: &Item<'_>, constraints: Vec<Constraint>) -> Read<Vec<Constraint>> {
        self.spend(item, 0, constraints.iter().map(|constraint| constraint.cells().len()).sum()).map(|()| constraints)
    }

    fn spend(&mut self, item: &Item<'_>, characters: usize, cells: usize) -> Read<()> {
        (self.characters, self.cells) = (self.characters + characters, self.cells + cells);
        if self.characters > LONGEST_WRITTEN_OUT {
            Err(item.fault("the string comes to more than 32 MiB once each Replicate is written out"))
        } else if self.cells > MOST_CELLS_NAMED {
            Err(item.fault(format_args!("the constraints name more than {MOST_CELLS_NAMED} cells in all")))
        } else {
            Ok(())
        }
    }
}

/// A branch of one part is that part, so that the rules nest no deeper than the blocks.
fn unwrapped(branches: Vec<Constraint>) -> Vec<Constraint> {
    let unwrap = |branch| match branch {
        Constraint::And { mut of } if of.len() == 1 => of.remove(0),
        other => other,
    };
    branches.into_iter().map(unwrap).collect()
}

/// `Replicate~mask~origin`: bit i of the mask selects the cell i places after the origin.
fn shifts(board: &Board, arguments: &[&str]) -> Read<Vec<Shift>> {
    let geometry = &board.geometry;
    let origin =
        arguments.get(1).filter(|name| !name.is_empty()).map_or(Ok(Cell::new(0, 0)), |name| board.cell(name))?;
    let end = geometry.group_of(origin).map_or(geometry.grid_cell_count(), |(_, places)| places.end);
    let start = geometry.index(origin).unwrap_or(end);
    let places = codes::set_bits(arguments.first().copied().unwrap_or_default(), "mask")?;
    let shift = |place: usize| match start + place {
        index if index < end => Ok(Shift { origin, target: geometry.cell(index) }),
        _ => Err("its mask reaches past the cells of its origin's group".to_owned()),
    };
    places.into_iter().map(shift).collect()
}
