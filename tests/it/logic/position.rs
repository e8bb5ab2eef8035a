//! A shorthand for pencil-mark positions. Every cell of a 9x9 starts with every candidate, and then:
//!
//! - `r1c1=12` leaves a cell those candidates, and `r1c1+5` gives it one more;
//! - `5:r1=47` leaves a digit those places of a row, column (`c`) or box (`b`);
//! - `r1c1!5` is a given, `3@r1c1,r1c2` is a cage, and `r1c1<r1c2` is a thermometer;
//! - `r1c1~r1c2` is a white dot, and `r2c1^r1c1,r1c2` an arrow;
//! - `knight` adds anti-knight, and `jigsaw` moves r3c1 to box 4 and r4c3 to box 1;
//! - `grave` leaves every cell two candidates and every digit two places in each house.

use ninefold::{Cage, Cell, Constraint, Digits, Grid, Puzzle, Rules};

pub fn position(terms: &str) -> Puzzle {
    let (mut marks, mut givens, mut cages) = ([Digits::all(9); 81], Grid::from_cells(&[0; 81]).unwrap(), Vec::new());
    let (mut others, mut houses) = (Vec::new(), Rules::classic(9).unwrap());
    let cell = |name: &str| name.parse::<Cell>().unwrap();
    let index = |name: &str| cell(name).row() * 9 + cell(name).column();
    let digits = |text: &str| text.bytes().map(|byte| byte - b'0').collect::<Digits>();
    for term in terms.split(' ') {
        if let Some((digit, rest)) = term.split_once(':') {
            let (house, places) = rest.split_once('=').unwrap();
            for place in (Digits::all(9) - digits(places)).iter() {
                let index = in_house(house, usize::from(place) - 1);
                marks[index] = marks[index] - digits(digit);
            }
        } else if let Some((name, kept)) = term.split_once('=') {
            marks[index(name)] = digits(kept);
        } else if let Some((name, added)) = term.split_once('+') {
            marks[index(name)] = marks[index(name)] | digits(added);
        } else if let Some((name, digit)) = term.split_once('!') {
            givens.set(cell(name), digit.parse().unwrap()).unwrap();
        } else if let Some((sum, names)) = term.split_once('@') {
            cages.push(Cage::new(sum.parse().unwrap(), names.split(',').map(cell)));
        } else if term.contains('<') {
            others.push(Constraint::Thermo { cells: term.split('<').map(cell).collect() });
        } else if let Some((first, second)) = term.split_once('~') {
            others.push(Constraint::Difference { cells: [first, second].map(cell), difference: 1 });
        } else if let Some((bulb, shaft)) = term.split_once('^') {
            others.push(Constraint::Arrow { bulb: vec![cell(bulb)], cells: shaft.split(',').map(cell).collect() });
        } else if term == "knight" {
            others.push(Constraint::AntiKnight {});
        } else if term == "jigsaw" {
            let mut labels = Vec::from_iter((0..81).map(|at| at / 27 * 3 + at % 9 / 3));
            labels.swap(index("r3c1"), index("r4c3"));
            houses = Rules::jigsaw(&labels).unwrap();
        } else {
            assert_eq!(term, "grave");
            let solution = |index: usize| index / 9 * 3 + index / 27 + index % 9;
            marks =
                std::array::from_fn(|index| (0..2).map(|shift| ((solution(index) + shift) % 9 + 1) as u8).collect());
        }
    }
    let rules = houses
        .with_constraints([Constraint::Marks { digits: Vec::from_iter(marks) }])
        .unwrap()
        .with_constraints(cages.into_iter().map(Constraint::Cage))
        .unwrap();
    Puzzle::with_rules(givens, rules.with_constraints(others).unwrap()).unwrap()
}

fn in_house(house: &str, place: usize) -> usize {
    let number = house[1..].parse::<usize>().unwrap() - 1;
    match &house[..1] {
        "r" => number * 9 + place,
        "c" => place * 9 + number,
        _ => number / 3 * 27 + number % 3 * 3 + place / 3 * 9 + place % 3,
    }
}
