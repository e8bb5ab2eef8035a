//! Which cells must differ.

/// Two cells *see* each other if a rule keeps their digits apart. No cell sees itself.
pub(super) struct Sight {
    cells: usize,
    sees: Vec<bool>,
    /// For each cell, those that it sees, in the order in which they were added.
    pub peers: Vec<Vec<usize>>,
}

impl Sight {
    pub fn new(cells: usize) -> Self {
        Self { cells, sees: vec![false; cells * cells], peers: (0..cells).map(|_| Vec::with_capacity(24)).collect() }
    }

    /// Lets the cells of a group see each other.
    pub fn add(&mut self, group: &[usize]) {
        for &cell in group {
            let seen = &mut self.sees[cell * self.cells..][..self.cells];
            let others = group.iter().copied().filter(|&other| other != cell);
            self.peers[cell].extend(others.filter(|&other| !std::mem::replace(&mut seen[other], true)));
        }
    }

    #[inline]
    pub fn sees(&self, cell: usize, other: usize) -> bool {
        self.sees[cell * self.cells + other]
    }

    /// Parts the cells into few groups, in each of which all see each other. The larger come first.
    pub fn groups(&self, cells: &[usize]) -> Vec<Vec<usize>> {
        /// More cells than this are not worth a search for the largest group.
        const MOST_SEARCHED: usize = 16;
        let (mut rest, mut groups) = (cells.to_vec(), Vec::new());
        while !rest.is_empty() {
            let mut largest: Vec<usize> = Vec::new();
            for start in 0..if rest.len() <= MOST_SEARCHED { rest.len() } else { 1 } {
                let mut group = Vec::new();
                for place in (start..rest.len()).chain(0..start) {
                    if group.iter().all(|&member| self.sees(rest[member], rest[place])) {
                        group.push(place);
                    }
                }
                if group.len() > largest.len() {
                    largest = group;
                }
                if largest.len() + 1 >= rest.len() {
                    break;
                }
            }
            largest.sort_unstable();
            groups.push(largest.iter().map(|&place| rest[place]).collect());
            largest.iter().rev().for_each(|&place| _ = rest.remove(place));
        }
        groups
    }
}
