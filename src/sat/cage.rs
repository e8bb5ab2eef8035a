//! Cage sums, as a decision diagram over the digits.
//!
//! A cage's digits differ, so they are a set. Going through the digits in ascending order, all that matters about the
//! smaller ones is how many the cage holds and what they add up to. One variable for each step from such a tally to
//! the next lets unit propagation rule out every digit that no combination allows, in clauses that grow polynomially
//! where the combinations grow exponentially.

use crate::puzzle::{Cage, Cell};
use std::collections::{BTreeMap, BTreeSet};
use varisat::{ExtendFormula, Lit};

/// How many digits of a cage, and their sum.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Tally {
    pub count: usize,
    pub sum: usize,
}

/// What a helper variable says: the cage holds (or lacks) the digit, and its smaller digits make that tally, if any.
#[derive(Clone, Copy)]
pub(super) struct Meaning {
    pub cage: Cell,
    pub digit: usize,
    pub held: bool,
    pub below: Option<Tally>,
}

/// The variables that follow those for the cells.
pub(super) struct Helpers {
    first: usize,
    meanings: Vec<Meaning>,
}

impl Helpers {
    pub fn after(variables: usize) -> Self {
        Self { first: variables, meanings: Vec::new() }
    }

    pub fn meanings(&self) -> &[Meaning] {
        &self.meanings
    }

    fn add(&mut self, meaning: Meaning) -> Lit {
        self.meanings.push(meaning);
        Lit::from_index(self.first + self.meanings.len() - 1, true)
    }
}

#[derive(Clone, Copy)]
struct Step {
    from: Tally,
    to: Tally,
}

/// The undecided cells of a cage, and what they must add up to.
pub(super) struct Rest {
    cage: Cell,
    start: Tally,
    goal: Tally,
    /// For each digit from 1, the literals that put it into one of the cells.
    placements: Vec<Vec<Lit>>,
}

impl Rest {
    pub fn new(cage: &Cage, size: usize) -> Self {
        let goal = Tally { count: cage.cells().len(), sum: cage.sum() as usize };
        Self { cage: cage.cells()[0], start: Tally::default(), goal, placements: vec![Vec::new(); size] }
    }

    /// Notes a cell that holds this digit, which no open cell of the cage may then offer.
    pub fn decided(&mut self, digit: usize) {
        self.start = self.start.with(digit);
    }

    /// Notes a cell that may hold these digits.
    pub fn open(&mut self, options: impl Iterator<Item = (usize, Lit)>) {
        options.for_each(|(digit, literal)| self.placements[digit - 1].push(literal));
    }

    pub fn encode(&self, helpers: &mut Helpers, clauses: &mut impl ExtendFormula) {
        let digits: Vec<usize> = (1..=self.placements.len()).filter(|d| !self.placements[d - 1].is_empty()).collect();
        let Some(layers) = self.layers(&digits) else {
            // Two opposite unit clauses, since some DIMACS readers choke on an empty one.
            let held = helpers.add(Meaning { cage: self.cage, digit: 1, held: true, below: None });
            return [held, !held].iter().for_each(|&literal| clauses.add_clause(&[literal]));
        };
        let mut arrivals: BTreeMap<Tally, Vec<Lit>> = BTreeMap::new();
        for (&digit, steps) in digits.iter().zip(&layers) {
            let meaning = Meaning { cage: self.cage, digit, held: true, below: None };
            let held = helpers.add(meaning);
            define_as_any(held, &self.placements[digit - 1], clauses);
            let (mut holding, mut lacking) = (Vec::new(), Vec::new());
            let (mut departures, mut next) = (BTreeMap::<_, Vec<Lit>>::new(), BTreeMap::<_, Vec<Lit>>::new());
            for &Step { from, to } in steps {
                let step = helpers.add(Meaning { held: from != to, below: Some(from), ..meaning });
                if from == to { &mut lacking } else { &mut holding }.push(step);
                departures.entry(from).or_default().push(step);
                next.entry(to).or_default().push(step);
            }
            define_as_any(held, &holding, clauses);
            define_as_any(!held, &lacking, clauses);
            for (arriving, departing) in arrivals.values().zip(departures.values()) {
                arriving.iter().for_each(|&step| implies_any(step, departing, clauses));
                departing.iter().for_each(|&step| implies_any(step, arriving, clauses));
            }
            arrivals = next;
        }
    }

    /// For each digit, the steps that lie on some way from the start to the goal; `None` if there is no way.
    fn layers(&self, digits: &[usize]) -> Option<Vec<Vec<Step>>> {
        let mut layers: Vec<Vec<Step>> = Vec::new();
        let mut reached = BTreeSet::from([self.start]);
        for &digit in digits {
            let steps = reached.iter().flat_map(|&from| [from, from.with(digit)].map(|to| Step { from, to }));
            let fits = |step: &Step| step.to.count <= self.goal.count && step.to.sum <= self.goal.sum;
            let steps: Vec<Step> = steps.filter(fits).collect();
            reached = steps.iter().map(|step| step.to).collect();
            layers.push(steps);
        }
        let mut useful = BTreeSet::from([self.goal]);
        for steps in layers.iter_mut().rev() {
            steps.retain(|step| useful.contains(&step.to));
            useful = steps.iter().map(|step| step.from).collect();
        }
        useful.contains(&self.start).then_some(layers)
    }
}

impl Tally {
    fn with(self, digit: usize) -> Self {
        Self { count: self.count + 1, sum: self.sum + digit }
    }
}

fn define_as_any(literal: Lit, options: &[Lit], clauses: &mut impl ExtendFormula) {
    implies_any(literal, options, clauses);
    options.iter().for_each(|&option| clauses.add_clause(&[!option, literal]));
}

fn implies_any(literal: Lit, options: &[Lit], clauses: &mut impl ExtendFormula) {
    clauses.add_clause(&[&[!literal], options].concat());
}
