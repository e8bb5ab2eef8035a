//! A solved grid from arbitrary bytes.

use arbitrary::{Result, Unstructured};

/// Its cells in row order, with boxes of that shape.
pub fn solved(bytes: &mut Unstructured<'_>, rows: usize, columns: usize) -> Result<Vec<u8>> {
    let size = rows * columns;
    let pattern = |cell: usize| (cell / size % rows * columns + cell / size / rows + cell % size) % size + 1;
    let mut cells: Vec<u8> = (0..size * size).map(|cell| pattern(cell) as u8).collect();
    // Exchanging two lines of a band or stack, along one cycle of their digits, leads to another solved grid.
    for _ in 0..12 {
        let (group, across, along) = *bytes.choose(&[(rows, size, 1), (columns, 1, size)])?;
        let first = bytes.choose_index(size)?;
        let second = first / group * group + bytes.choose_index(group)?;
        let mut cycle = vec![bytes.choose_index(size)?];
        loop {
            let digit = cells[second * across + cycle[cycle.len() - 1] * along];
            let next = (0..size).find(|at| cells[first * across + at * along] == digit).unwrap();
            if next == cycle[0] {
                break;
            }
            cycle.push(next);
        }
        cycle.iter().for_each(|at| cells.swap(first * across + at * along, second * across + at * along));
    }
    Ok(cells)
}
