//! The rules of a puzzle in a player's words.

use super::facts::meets;
use super::marks::{lettered_lines, look, never, xv_mark};
use crate::puzzle::{Cell, Constraint, Rules, general_kind};
use itertools::Itertools;

/// Further tables of pairs would fill a page.
const MOST_TABLES: usize = 3;
const TOO_MANY_TABLES: &str = "The beaded lines obey tables of pairs, which are too many to print.";

/// How the puzzle is drawn, which decides what its lines are called.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Ink {
    /// As SudokuPad shows it.
    Colour,
    /// As a book prints it.
    Black,
}

/// A sentence or two for the board, and for each sort of clue and rule on it.
pub(crate) fn how_to_play(rules: &Rules, ink: Ink) -> Vec<String> {
    let writer = Writer { rules, ink, has_letters: !lettered_lines(rules).is_empty() };
    let clues = rules.constraints().iter().flat_map(|constraint| writer.sentences(constraint));
    // Players take it that all are given, unless they are told.
    let one_way = [
        ("difference|ratio !no-difference !no-ratio", "Not all possible dots are necessarily given."),
        ("xv !no-xv", "Not all possible Xs and Vs are necessarily given."),
    ];
    let one_way = one_way.into_iter().filter(|(when, _)| meets(rules, when)).map(|(_, words)| words.to_owned());
    board(rules).into_iter().chain(clues).chain(one_way).chain(tables(rules)).unique().collect()
}

/// Whether [`how_to_play`] leaves out what some beaded lines allow.
pub(crate) fn has_too_many_tables(rules: &Rules) -> bool {
    tables(rules) == [TOO_MANY_TABLES]
}

fn board(rules: &Rules) -> Vec<String> {
    let geometry = rules.geometry();
    let ((rows, columns), count) = (geometry.grid_shape(), geometry.digit_count());
    let digits = format!("the digits {} to {}", geometry.lowest(), geometry.highest());
    let (houses, is_full) = match (rules.box_shape(), rules.regions()) {
        (Some((high, wide)), _) => (format!("row, column and {high}x{wide} box"), high * wide == count),
        (None, Some(regions)) => (
            "row, column and outlined region".to_owned(),
            regions.iter().counts().values().all(|&cells| cells == count),
        ),
        (None, None) => ("row and column".to_owned(), true),
    };
    let grids = geometry.corners().len();
    let grid = if grids == 1 { "the grid".to_owned() } else { format!("each {rows}x{columns} grid") };
    let mut sentences = if !rules.has_lines() {
        vec![format!("Fill {grid} with {digits}, which may repeat in rows and columns.")]
    } else if is_full && (rows, columns) == (count, count) {
        vec![format!("Fill {grid} so that every {houses} holds {digits}.")]
    } else {
        vec![format!("Fill {grid} with {digits}."), format!("No digit repeats in any {houses}.")]
    };
    sentences.extend((grids > 1).then(|| format!("The {grids} grids share the cells where they overlap.")));
    sentences
}

/// What beaded lines allow. Lines with the same table are named together.
fn tables(rules: &Rules) -> Vec<String> {
    let with_table = rules.constraints().iter().filter_map(|line| match line {
        Constraint::Pairs { cells, allowed } => Some((("the next", allowed), cells[0])),
        Constraint::AllPairs { cells, allowed } => Some((("every later one", allowed), cells[0])),
        _ => None,
    });
    let tables = with_table.into_group_map();
    if tables.len() > MOST_TABLES {
        return vec![TOO_MANY_TABLES.to_owned()];
    }
    let is_alone = tables.len() == 1;
    let sentence = |((other, allowed), starts): ((&str, &Vec<[u8; 2]>), Vec<Cell>)| {
        let start = if is_alone { "its large bead".to_owned() } else { starts.iter().join(" or ") };
        let pairs = allowed.iter().map(|[first, second]| format!("{first}-{second}")).join(", ");
        format!("Along a beaded line from {start}, each digit and {other} are one of these pairs: {pairs}.")
    };
    tables.into_iter().sorted().map(sentence).collect()
}

struct Writer<'a> {
    rules: &'a Rules,
    ink: Ink,
    has_letters: bool,
}

impl Writer<'_> {
    fn sentences(&self, constraint: &Constraint) -> Vec<String> {
        let words = self.words(constraint);
        words.split_inclusive(". ").map(|sentence| sentence.trim_end().to_owned()).collect()
    }

    fn words(&self, constraint: &Constraint) -> String {
        use Constraint::*;
        const BELOW: &str = "Further rules are stated under the grid.";
        let (geometry, line) = (self.rules.geometry(), self.line(constraint));
        let (count, highest) = (geometry.digit_count(), u32::from(geometry.highest()));
        let house = if self.rules.regions().is_some() { "region" } else { "box" };
        let by_ink = |colour: &'static str, black: &'static str| if self.ink == Ink::Colour { colour } else { black };
        let fixed = match constraint {
            Marks { .. } | Candidates { .. } => "A cell with small digits in it holds one of those.",
            _ if constraint.cells().iter().any(|cell| cell.extra_number().is_some()) => BELOW,
            MainDiagonal {} | AntiDiagonal {} => {
                by_ink("No digit repeats along a marked diagonal.", "No digit repeats along a shaded diagonal.")
            }
            AntiKnight {} => "Cells that are a chess knight's move apart cannot hold the same digit.",
            AntiKing {} => "Cells that touch, even at a corner, cannot hold the same digit.",
            DisjointGroups {} => "Cells at the same position in their boxes cannot hold the same digit.",
            Distinct { cells } if cells.len() == count => "No digit repeats in a shaded region.",
            Distinct { .. } => "No digit repeats in a cage.",
            Cage(_) => "The digits in a dashed cage add up to the number in its corner. No digit repeats in a cage.",
            Odd { .. } => "A cell with a grey circle holds an odd digit.",
            Even { .. } => "A cell with a grey square holds an even digit.",

            Difference { difference: 1, .. } => "Digits joined by a white dot are consecutive.",
            Difference { .. } => "Digits joined by a white dot with a number differ by that number.",
            Ratio { ratio: 2, .. } => "Of two digits joined by a black dot, one is double the other.",
            Ratio { .. } => "Of two digits joined by a black dot with a number, one is that many times the other.",
            Xv { sum, .. } => {
                return format!(
                    "Digits joined by {} {} add up to {sum}.",
                    if matches!(sum, 10 | 15) { "an" } else { "a" },
                    xv_mark(*sum)
                );
            }
            GreaterThan { .. } => "A sign between two cells points to the smaller digit.",
            NoDifference { difference: 1, except } => {
                return never(self.rules, constraint, except, "are never consecutive");
            }
            NoDifference { difference, except } => {
                return never(self.rules, constraint, except, &format!("never differ by {difference}"));
            }
            NoRatio { ratio, except } => {
                return never(self.rules, constraint, except, &format!("are never in the ratio 1 to {ratio}"));
            }
            NoXv { sum, except } => return never(self.rules, constraint, except, &format!("never add up to {sum}")),

            Thermo { .. } => "Digits increase along a thermometer, starting from its bulb.",
            SlowThermo { .. } => "From the hollow bulb of a slow thermometer, digits increase or stay the same.",
            Whisper { difference, .. } => {
                let is_tagged = look(constraint, self.rules).is_some_and(|(_, letter)| letter == 'G');
                let tag = if is_tagged { format!(" with ≥{difference} at one end") } else { String::new() };
                return format!("Neighbouring digits on {line}{tag} differ by at least {difference}.");
            }
            Renban { .. } => return format!("The digits on {line} are consecutive, in any order and with no repeat."),
            Nabner { .. } => return format!("No two digits anywhere on {line} are the same or consecutive."),
            Palindrome { .. } => return format!("The digits on {line} read the same from either end."),
            Between { .. } => return format!("Each digit on {line} lies strictly between the two in its end circles."),
            Lockout { difference, .. } => {
                let tag =
                    if *difference as usize == count / 2 { String::new() } else { format!(" marked ≥{difference}") };
                return format!(
                    "The diamonds at the ends of a line{tag} differ by at least {difference}. \
                     Each digit on a line between diamonds is larger than both or smaller than both."
                );
            }
            RegionSum { .. } => {
                return format!("The {house} borders cut {line} into parts that all have the same sum.");
            }
            Zipper { .. } => {
                return format!(
                    "On {line}, digits equally far from the middle always have the same sum, which is the middle digit \
                     if there is one."
                );
            }
            DoubleArrow { .. } => {
                return format!("The digits on {line} add up to the same as the two in its end circles.");
            }
            Modular { modulus, .. } => {
                let tag = if *modulus == 3 { String::new() } else { format!(" with mod {modulus} at one end") };
                return format!(
                    "Any {modulus} successive digits on {line}{tag} leave different remainders when divided by {modulus}."
                );
            }
            Entropic { .. } => {
                let third = (highest + 1) / 3;
                return format!(
                    "Any three successive digits on {line} are a low one (up to {third}), a high one (from {}) and a \
                     middle one, in some order.",
                    highest - third + 1
                );
            }
            Pairs { .. } | AllPairs { .. } => "",

            Arrow { bulb, .. } if bulb.len() == 1 => "The digits along an arrow add up to the digit in its circle.",
            Arrow { .. } => {
                "The digits along an arrow add up to the number in its pill, read from the left or the top."
            }
            Sum { coefficients, .. } if coefficients.is_empty() => {
                "The digits in an outline marked Σ add up to its number, and may repeat."
            }
            Sum { .. } => {
                "The digits in an outline marked Σ add up to its number, and may repeat. \
                 A digit marked × is first multiplied by the number there."
            }
            LittleKiller { .. } => {
                "A number with an arrow outside the grid is the sum of all the digits that it points at."
            }
            Sandwich { .. } => {
                return format!(
                    "A plain number outside the grid is the sum of the digits between the 1 and the {highest} in its row \
                     or column."
                );
            }
            XSum { .. } => {
                "A circled number outside the grid is the sum of the nearest digits in its row or column, and the first \
                 of them says how many."
            }
            Skyscraper { .. } => {
                "A boxed number outside the grid counts the digits, seen from there, that are larger than all before them."
            }
            Quadruple { .. } => "The digits in a circle where four cells meet must all appear in those cells.",
            CountingCircles { .. } => "A digit in a circle says how many circles hold that digit.",
            Minimum { .. } => "A shaded cell with arrows pointing in is smaller than the neighbours on those sides.",
            Maximum { .. } => "A shaded cell with arrows pointing out is larger than the neighbours on those sides.",
            Clone { .. } => by_ink(
                "Shaded areas with the same letter hold the same digits in the same positions.",
                "Shaded cells with the same label hold the same digit.",
            ),
            SameValues { .. } => "Shaded groups whose labels have the same letter hold the same digits, in any order.",
            ColumnIndex { .. } => by_ink(
                "A digit in a red outline says in which column its row holds the number of the outlined cell's column.",
                "A digit in a cell marked C says in which column its row holds the number of the marked cell's column.",
            ),
            RowIndex { .. } => by_ink(
                "A digit in a blue outline says in which row its column holds the number of the outlined cell's row.",
                "A digit in a cell marked R says in which row its column holds the number of the marked cell's row.",
            ),
            BoxIndex { .. } => by_ink(
                "A digit in a green outline says at which position its box holds the number of the outlined cell's position.",
                "A digit in a cell marked B says at which position its box holds the number of the marked cell's position.",
            ),
            FullRank { .. } => {
                "Read every row and column from both ends as a number. \
                 A clue with # gives the rank of the number that starts there, counting from the smallest."
            }
            AntiTaxicab {} => "Two cells with the same digit are never that many steps apart, along rows and columns.",
            #[expect(unreachable_patterns, reason = "some of these kinds have words of their own above")]
            general_kind!() => BELOW,
        };
        fixed.to_owned()
    }

    fn line(&self, constraint: &Constraint) -> String {
        match (look(constraint, self.rules), self.ink) {
            (Some((colour, _)), Ink::Colour) if matches!(constraint, Constraint::Between { .. }) => {
                format!("{colour} line between circles")
            }
            (Some((colour, _)), Ink::Colour) => format!("{colour} line"),
            (Some((_, letter)), Ink::Black) if self.has_letters => format!("a line marked {letter}"),
            _ if meets(self.rules, "thermo|slow-thermo|arrow|lockout|pairs|all-pairs") => {
                "any other grey line".to_owned()
            }
            _ => "a grey line".to_owned(),
        }
    }
}
