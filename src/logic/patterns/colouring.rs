//! Simple colouring: two colours along the houses in which a digit has two places.

use crate::logic::{
    Technique,
    bits::two,
    deduction::{Account, Case, Deduction, Effect},
    position::{Candidate, Position},
    words,
};

pub fn find(position: &Position) -> Option<Deduction> {
    (0..position.board.size).find_map(|digit| {
        let mut coloured = vec![false; position.grid.len()];
        position.board.cells().filter(|&cell| position.has(cell, digit)).find_map(|start| {
            let cluster = (!coloured[start]).then(|| Cluster::grow(position, digit, start, &mut coloured))?;
            cluster.step(position)
        })
    })
}

/// Either every cell of the first colour holds the digit, or every cell of the second.
struct Cluster {
    digit: usize,
    colours: [Vec<usize>; 2],
    /// The house and the two cells of each pair by which a cell got its colour.
    pairs: Vec<(usize, usize, usize)>,
}

impl Cluster {
    fn grow(position: &Position, digit: usize, start: usize, coloured: &mut [bool]) -> Self {
        let mut cluster = Self { digit, colours: [Vec::new(), Vec::new()], pairs: Vec::new() };
        let mut queue = std::collections::VecDeque::from([(start, 0)]);
        coloured[start] = true;
        while let Some((cell, colour)) = queue.pop_front() {
            cluster.colours[colour].push(cell);
            for home in position.board.homes[cell].iter().filter(|home| two(position.places(home.house, digit))) {
                for other in position.board.cells_at(home.house, position.places(home.house, digit)) {
                    if !std::mem::replace(&mut coloured[other], true) {
                        cluster.pairs.push((home.house, cell, other));
                        queue.push_back((other, 1 - colour));
                    }
                }
            }
        }
        cluster
    }

    fn step(self, position: &Position) -> Option<Deduction> {
        let (board, digit) = (&position.board, words::digit(self.digit));
        let seen = |cell: usize, colour: &[usize]| colour.iter().copied().find(|&other| board.sees(cell, other));
        let clash = self.colours.iter().find_map(|colour| {
            colour.iter().find_map(|&cell| Some((colour, position.cell_list([cell, seen(cell, colour)?], "and"))))
        });
        let (cells, closing) = match clash {
            Some((colour, both)) => {
                (colour.clone(), format!("{both} have the same colour and see each other, so that colour is false."))
            }
            None => {
                let sees_both = |&cell: &usize| self.colours.iter().all(|colour| seen(cell, colour).is_some());
                let cells = board.cells().filter(|&cell| position.has(cell, self.digit)).filter(sees_both);
                (cells.collect(), format!("A cell that sees both colours cannot be {digit}."))
            }
        };
        let effect = Effect::remove(position.among(cells, 1 << self.digit))?;
        Some(Deduction::new(Technique::Colouring, effect, move |at| self.account(at, closing)))
    }

    fn account(self, at: &Position, closing: String) -> Account {
        let digit = words::digit(self.digit);
        let line = |&(house, from, to): &(usize, usize, usize)| {
            format!("{} in {}.", at.cell_list([from, to], "and"), at.house(house))
        };
        let heading = format!("Give opposite colours to the only two places for {digit} in a house:");
        let pairs = Case { heading, lines: self.pairs.iter().map(line).collect(), ..Case::default() };
        let [first, second] = self.colours.each_ref().map(|colour| at.cell_list(colour.iter().copied(), "and"));
        let closing = format!("So {digit} is in {first}, or else in {second}. {closing}");
        let [first, second] = self.colours.map(|colour| at.among(colour, 1 << self.digit));
        let mut account = Account::default().pattern(first).beside(second).cases(vec![pairs], closing);
        let candidate = |cell| Candidate { cell, digit: self.digit };
        account.sketch.links = self.pairs.iter().map(|&(_, from, to)| (candidate(from), candidate(to), true)).collect();
        account
    }
}
