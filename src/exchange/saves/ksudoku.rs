//! KSudoku's saved games. A `graph` lists the groups and cages, and cells are numbered from 0 down each column.

use super::Puzzles;
use crate::exchange::draft::{Draft, Import, Read, box_labels, cage, cell_at, groups, quoted};
use crate::puzzle::{Cell, Constraint, Grid};
use itertools::Itertools;
use quick_xml::{Reader, events::Event};

/// The operators of a cage with one cell, and of a sum.
const SUM_OPERATORS: [usize; 2] = [0, 4];

struct Element {
    name: String,
    attributes: Vec<(String, String)>,
    text: String,
}

impl Element {
    fn get(&self, key: &str) -> Option<&str> {
        self.attributes.iter().find(|(known, _)| known == key).map(|(_, value)| value.as_str())
    }

    fn number(&self, key: &str) -> Read<usize> {
        let number = self.get(key).and_then(|value| value.parse::<u16>().ok());
        number.map(usize::from).ok_or_else(|| format!("the element {} needs a number as its {key}", quoted(&self.name)))
    }

    fn cells(&self, size: usize) -> Read<Vec<Cell>> {
        let index = |text: &str| text.parse::<u16>().map_err(|_| format!("{} is not a cell's number", quoted(text)));
        let cells =
            self.text.split_whitespace().map(|text| cell(index(text)?.into(), size)).collect::<Read<Vec<_>>>()?;
        if cells.len() != self.number("size")? {
            return Err(format!("a {} lists {} cells, which is not its size", self.name, cells.len()));
        }
        Ok(cells.into_iter().sorted().collect())
    }

    /// In row order. `_` is a blank and `b` is 1.
    fn digits(&self, size: usize) -> Read<Vec<u8>> {
        let symbols = self.text.trim().as_bytes();
        if symbols.len() != size * size {
            return Err(format!("<{}> has {} cells, but the grid has {}", self.name, symbols.len(), size * size));
        }
        let digit = |cell: Cell| match symbols[cell.column() * size + cell.row()] {
            b'_' => Ok(0),
            letter @ b'b'..=b'z' => Ok(letter - b'a'),
            other => Err(format!("{cell} holds {:?}, expected '_' or a letter from b", char::from(other))),
        };
        (0..size * size).map(|index| digit(Cell::at(index, size))).collect()
    }
}

fn cell(index: usize, size: usize) -> Read<Cell> {
    cell_at(index % size + 1, index / size + 1, size)
}

pub(super) fn recognises(head: &str) -> bool {
    let mut reader = Reader::from_str(head);
    while head.starts_with('<') {
        match reader.read_event() {
            Ok(Event::Start(root)) => return root.name().0 == "ksudoku",
            Ok(Event::Decl(_) | Event::DocType(_) | Event::Comment(_) | Event::Text(_)) => {}
            _ => break,
        }
    }
    false
}

pub(super) fn read(text: &str, resume: bool) -> Puzzles<'_> {
    let elements = elements(text).map_err(|why| format!("the XML is broken: {}", why.escape_debug()))?;
    let games = elements.chunk_by(|_, (_, next)| next.name != "game").filter(|game| game[0].1.name == "game");
    let read = |game: &[(usize, Element)]| read_game(&Vec::from_iter(game.iter().map(|(_, element)| element)), resume);
    let puzzles = Vec::from_iter(games.map(|game| (text.get(game[0].0..).unwrap_or(text), read(game))));
    if puzzles.is_empty() { Err("this KSudoku file holds no game".into()) } else { Ok(puzzles) }
}

/// Every element with its offset, in the order of the start tags.
fn elements(text: &str) -> Read<Vec<(usize, Element)>> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    let (mut elements, mut open) = (Vec::<(usize, Element)>::new(), Vec::<usize>::new());
    loop {
        let offset = reader.buffer_position() as usize;
        match (reader.read_event().map_err(|why| why.to_string())?, open.last().copied()) {
            (Event::Start(tag), _) => {
                let mut attributes = Vec::new();
                for attribute in tag.attributes().with_checks(false) {
                    let attribute = attribute.map_err(|why| why.to_string())?;
                    attributes.push((attribute.key.0.to_owned(), attribute.value.into_owned()));
                }
                open.push(elements.len());
                elements.push((offset, Element { name: tag.name().0.to_owned(), attributes, text: String::new() }));
            }
            (Event::End(_), _) => _ = open.pop(),
            (Event::Text(text), Some(inner)) => elements[inner].1.text.push_str(&text),
            (Event::CData(text), Some(inner)) => elements[inner].1.text.push_str(&text),
            (Event::Eof, Some(inner)) => return Err(format!("it is cut short inside <{}>", elements[inner].1.name)),
            (Event::Eof, None) => return Ok(elements),
            _ => {}
        }
    }
}

fn read_game(elements: &[&Element], resume: bool) -> Read<Import> {
    let one = |name: &str| {
        let named = elements.iter().filter(|element| element.name == name);
        named.exactly_one().map_err(|_| format!("a KSudoku game needs exactly one <{name}>"))
    };
    let graph = one("graph")?;
    let mut draft = Draft::new(size(graph)?)?;
    let size = draft.size;
    let mut houses = if graph.get("type") == Some("sudoku") { usual_houses(size, true)? } else { Vec::new() };
    let mut digits = Vec::from_iter(one("values")?.digits(size)?.into_iter().map(u32::from));
    let mut solution = None;
    for element in elements {
        match element.name.as_str() {
            "game" | "puzzle" | "graph" | "values" | "history" | "complex-event" | "ksudoku" => {}
            "sudokugroups" if element.get("at").is_none_or(|at| at == "0") => {
                houses.extend(usual_houses(size, element.get("withblocks").is_none_or(|with| with == "1"))?);
                houses = houses.into_iter().unique().collect();
            }
            "clique" => houses.push(element.cells(size)?),
            "cage" if SUM_OPERATORS.contains(&element.number("operator")?) => {
                draft.add(cage(element.number("value")? as u32, element.cells(size)?));
            }
            "cage" | "sudokugroups" | "roxdokugroups" => {
                return Err(refusal(graph, "has groups or cages of another kind"));
            }
            "solution" if !element.text.trim().is_empty() => {
                let grid = element.digits(size).ok().and_then(|digits| Grid::from_cells(&digits).ok());
                solution = Some(grid.map_or_else(|| element.text.trim().to_owned(), |grid| grid.to_string()));
            }
            "solution" => {}
            // A puzzle that is still being entered has its givens in the history.
            "simple-event" if resume || element.get("given") == Some("true") => {
                // Pencil marks replace a cell's digit.
                let digit = if element.get("markers").is_some() { 0 } else { element.number("value")? };
                digits[cell(element.number("index")?, size)?.index(size)] = digit as u32;
            }
            "simple-event" => {}
            other => draft.unread.push(format!("the element {}", quoted(other))),
        }
    }
    for (index, digit) in digits.into_iter().enumerate().filter(|&(_, digit)| digit != 0) {
        draft.give(Cell::at(index, size), digit)?;
    }
    set_houses(&mut draft, houses, graph)?;
    Ok(Import { solution, ..draft.finish()? })
}

fn refusal(graph: &Element, why: &str) -> String {
    let kind = ["name", "specific-type", "type"].into_iter().find_map(|key| graph.get(key).filter(|it| !it.is_empty()));
    format!("KSudoku's {} {why}, and cannot be checked", quoted(kind.unwrap_or("puzzle")))
}

fn size(graph: &Element) -> Read<usize> {
    if graph.get("specific-type").is_some_and(|kind| kind.eq_ignore_ascii_case("Mathdoku")) {
        return Err("KSudoku's Mathdoku has cages in which digits repeat and multiply, and cannot be checked".into());
    }
    let order = graph.number("order")?;
    match graph.get("type") {
        Some("sudoku") => Ok(order),
        Some("custom") if graph.number("sizeZ")? == 1 => {
            let is_square = graph.number("sizeX")? == order && graph.number("sizeY")? == order;
            if is_square { Ok(order) } else { Err(refusal(graph, "is not a single square grid")) }
        }
        Some("custom" | "roxdoku") => Err(refusal(graph, "has three dimensions")),
        _ => Err(refusal(graph, "is of an unknown type")),
    }
}

fn usual_houses(size: usize, with_boxes: bool) -> Read<Vec<Vec<Cell>>> {
    let side = size.isqrt();
    if with_boxes && side * side != size {
        return Err(format!("a {size}x{size} grid cannot have square boxes"));
    }
    let shapes = [(1, size), (size, 1)].into_iter().chain(with_boxes.then_some((side, side)));
    let houses = shapes.flat_map(|(rows, columns)| groups(box_labels(rows, columns).into_iter().map(Some), size));
    Ok(houses.map(|(_, cells)| cells).collect())
}

/// Sorts the groups, each with its cells in order, into rows, columns, diagonals, regions and the rest.
fn set_houses(draft: &mut Draft, mut houses: Vec<Vec<Cell>>, graph: &Element) -> Read<()> {
    let size = draft.size;
    let mut remove = |house: &[Cell]| houses.extract_if(.., |known| known == house).count() > 0;
    if !usual_houses(size, false)?.iter().all(|line| remove(line)) {
        return Err(refusal(graph, "lets digits repeat in a row or column"));
    }
    let last = size as u8 - 1;
    for (start, right, diagonal) in [(0, 1, Constraint::MainDiagonal {}), (last, -1, Constraint::AntiDiagonal {})] {
        if remove(&Vec::from_iter(Cell::new(0, start).ray(1, right, size))) {
            draft.add(diagonal);
        }
    }
    let mut labels = vec![None; size * size];
    let mut extra = Vec::new();
    for (label, cells) in houses.iter().enumerate() {
        if cells.len() == size && cells.iter().all(|cell| labels[cell.index(size)].is_none()) {
            cells.iter().for_each(|cell| labels[cell.index(size)] = Some(label));
        } else {
            extra.push(Constraint::Distinct { cells: cells.clone() });
        }
    }
    draft.constraints.extend(extra);
    draft.set_regions(&labels)
}
