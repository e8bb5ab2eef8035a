//! For each technique, a position where it must fire and a near miss where it must not.

use super::position::position;
use ninefold::{Constraint, Digits, Puzzle, Reasoner, Step, Technique, Technique::*};
use std::path::Path;

/// The technique, a position, the end of the step's words, and a replacement that spoils the position.
type Example = (Technique, &'static str, &'static str, [&'static str; 2]);

/// The first example of each technique is its picture in the manual.
#[rustfmt::skip]
const EXAMPLES: &[Example] = &[
    (LastCell, "r1c1!1 r1c2!2 r1c3!3 r1c4!4 r1c5!5 r1c6!6 r1c7!7 r1c8!8", "Place 9 in r1c9.", [" r1c8!8", ""]),
    (HiddenSingle, "r1c5!5 r3c8!5 r5c1!5 r8c3!5", "Place 5 in r2c2.", [" r8c3!5", ""]),
    (HiddenSingle, "5:c4=7", "Place 5 in r7c4.", ["=7", "=78"]),
    (DirectPointing, "5:b1=12 5:b2=15", "Place 5 in r2c5.", ["=15", "=156"]),
    (DirectClaiming, "5:r1=12 5:r2=17", "Place 5 in r2c7.", ["=17", "=178"]),
    (DirectHiddenPair, "12:r1=15 3:r1=19", "Place 3 in r1c9.", ["=19", "=189"]),
    (NakedSingle, "r5c1!1 r5c2!2 r5c9!3 r1c5!4 r2c5!5 r9c5!6 r4c4!8 r6c6!9", "Place 7 in r5c5.", [" r6c6!9", ""]),
    (DirectHiddenTriple, "1:r1=14 2:r1=47 3:r1=17 4:r1=19", "Place 4 in r1c9.", ["=19", "=189"]),
    (CageSum, "16@r1c1,r1c2", "Remove 1, 2, 3, 4, 5, 6 and 8 from r1c1 and r1c2.", ["16@", "15@r1c3,"]),
    (VariantRule, "r1c1=135 r1c1<r1c2 r1c2=24", "Remove 5 from r1c1.", ["=24", "=26"]),
    (Pointing, "5:b1=12", "Remove 5 from r1c4, r1c5, r1c6, r1c7, r1c8 and r1c9.", ["=12", "=15"]),
    (Claiming, "5:r1=12", "Remove 5 from r2c1, r2c2, r2c3, r3c1, r3c2 and r3c3.", ["=12", "=14"]),
    (WidePointing, "knight 5:r1=34", "Remove 5 from r2c2, r2c5, r3c3 and r3c4.", ["=34", "=19"]),
    (CageLock, "3@r1c3,r1c4", "Remove 1 from r1c1, r1c2, r1c5, r1c6, r1c7, r1c8 and r1c9.", ["3@", "5@"]),
    (NakedPair, "r1c1=12 r1c5=12", "Remove 1 and 2 from r1c2, r1c3, r1c4, r1c6, r1c7, r1c8 and r1c9.", ["5=12", "5=123"]),
    (HouseTotal, "20@r1c1,r1c2,r1c3,r1c4 16@r1c5,r1c6,r1c7,r1c8", "Place 9 in r1c9.", ["16@r1c5,r1c6,", "10@"]),
    (HouseTotal, "25@r1c1,r1c2,r1c3,r1c4,r1c5 29@r1c6,r1c7,r1c8,r1c9,r2c1", "Place 9 in r2c1.", ["29@", "35@r3c4,r4c7,"]),
    (Leftovers, "jigsaw r3c1=12", "Remove 3, 4, 5, 6, 7, 8 and 9 from r4c3.", ["r3c1", "r3c5"]),
    (ClueLock, "r1c3~r1c4 r1c3=45 r1c4=456", "Remove 5 from r1c1, r1c2, r1c5, r1c6, r1c7, r1c8 and r1c9.", ["=456", "=3456"]),
    (ClueClaim, "10@r1c3,r1c4 3:r1=34", "Remove 1, 2, 4, 5, 6, 8 and 9 from r1c3 and r1c4.", ["=34", "=345"]),
    (XWing, "5:r2=27 5:r6=27", "r8c2, r8c7, r9c2 and r9c7.", ["r6=27", "r6=28"]),
    (HiddenPair, "1:r1=15 2:r1=15", "Remove 3, 4, 5, 6, 7, 8 and 9 from r1c1 and r1c5.", ["2:r1=15", "2:r1=156"]),
    (NakedTriple, "r1c1=123 r1c4=12 r1c7=23", "Remove 1, 2 and 3 from r1c2, r1c3, r1c5, r1c6, r1c8 and r1c9.", ["7=23", "7=24"]),
    (NakedTriple, "r1c1=123 r1c4=123 r1c7=123", "Remove 1, 2 and 3 from r1c2, r1c3, r1c5, r1c6, r1c8 and r1c9.", ["7=123", "7=124"]),
    (NakedTriple, "r1c1=123 r1c4=123 r1c7=23", "Remove 1, 2 and 3 from r1c2, r1c3, r1c5, r1c6, r1c8 and r1c9.", ["7=23", "7=24"]),
    (NakedTriple, "r1c1=13 r1c4=12 r1c7=23", "Remove 1, 2 and 3 from r1c2, r1c3, r1c5, r1c6, r1c8 and r1c9.", ["7=23", "7=24"]),
    (Swordfish, "5:r2=25 5:r5=58 5:r8=28", "r9c2, r9c5 and r9c8.", ["r8=28", "r8=29"]),
    (HiddenTriple, "1:r1=14 2:r1=47 3:r1=17", "Remove 4, 5, 6, 7, 8 and 9 from r1c1, r1c4 and r1c7.", ["=17", "=18"]),
    (XyWing, "r2c2=12 r2c7=13 r6c2=23", "Remove 3 from r6c7.", ["=23", "=24"]),
    (XyzWing, "r1c1=123 r1c7=13 r3c2=23", "Remove 3 from r1c2 and r1c3.", ["r3c2", "r4c1"]),
    (TwoClues, "5@r1c1,r1c2 6@r1c4,r1c5 r1c1=1234 r1c2=1234 r1c4=1245 r1c5=1245", "2 from r1c4 and r1c5; 4 from r1c1, r1c2, r1c4 and r1c5.", ["r1c4", "r5c4"]),
    (UniqueRectangle, "r1c1=12 r1c5=12 r3c1=12 r3c5=127", "Remove 1 and 2 from r3c5.", ["r3c", "r4c"]),
    (UniqueRectangle, "r1c1=12 r2c1=12 r1c4=123 r2c4=123", "r7c4, r8c4 and r9c4.", ["r2c4=123", "r2c4=124"]),
    (UniqueRectangle, "r1c1=12 r2c1=12 r1c4=1234 r2c4=1234 r5c4=34", "Remove 3 and 4 from r3c4, r4c4, r6c4, r7c4, r8c4 and r9c4.", ["4=34", "4=35"]),
    (UniqueRectangle, "r1c1=12 r2c1=12 r1c4=123 r2c4=124 12:c4=125", "Remove 3, 4, 5, 6, 7, 8 and 9 from r5c4.", ["=125", "=1256"]),
    (UniqueRectangle, "r1c1=12 r2c1=12 1:c4=12", "Remove 2 from r1c4 and r2c4.", ["c4=12", "c4=125"]),
    (UniqueLoop, "r1c1=12 r1c4=12 r2c4=12 r2c7=12 r3c7=12 r3c1=127", "Remove 1 and 2 from r3c1.", ["r3c7=12", "r3c7=128"]),
    (NakedQuad, "r1c1=12 r1c4=23 r1c7=34 r1c9=14", "Remove 1, 2, 3 and 4 from r1c2, r1c3, r1c5, r1c6 and r1c8.", ["=14", "=15"]),
    (Jellyfish, "5:r1=14 5:r3=47 5:r5=79 5:r8=19", "r9c1, r9c4, r9c7 and r9c9.", ["=19", "=29"]),
    (HiddenQuad, "1:r1=14 2:r1=47 3:r1=79 4:r1=19", "Remove 5, 6, 7, 8 and 9 from r1c1, r1c4, r1c7 and r1c9.", ["=19", "=29"]),
    (Bug, "grave r1c1+5", "Remove 1 and 2 from r1c1.", ["+5", "+5 r5c5+2"]),
    (Bug, "grave r1c1+7 r1c4+7", "Remove 7 from r1c6 and r1c7.", ["r1c4+7", "r5c5+2"]),
    (AlignedPair, "r1c1=12 r1c2=34 r1c7=13 r3c3=14", "Remove 1 from r1c1.", ["=14", "=15"]),
    (WhatIf, "r1c1~r1c2 r1c1=14 r1c2=25 r1c5=12", "Remove 1 from r1c1.", ["r1c5=12", "r1c5=13"]),
    (Colouring, "5:r1=15 5:c5=15 5:r5=25", "Remove 5 from r2c2, r3c2, r4c1 and r6c1.", ["c5=15", "c5=159"]),
    (Colouring, "5:r1=15 5:c5=15 5:r5=25 5:c2=25", "Remove 5 from r1c1, r2c2 and r5c5.", ["c5=15", "c5=159"]),
    (XCycle, "5:r1=15 5:b5=27 5:r8=14", "r7c4, r7c5, r9c1, r9c4 and r9c5.", ["r8=14", "r8=149"]),
    (YCycle, "r1c1=12 r1c5=23 r5c5=34 r5c1=14", "4 from r5c2, r5c3, r5c4, r5c6, r5c7, r5c8 and r5c9.", ["=14", "=15"]),
    (XChain, "5:r1=15 5:r5=25", "Remove 5 from r2c2.", ["=25", "=259"]),
    (XyCycle, "r1c1=12 r1c5=23 3:r5=15 r7c1=13", "r8c1, r8c5, r9c1 and r9c5.", ["r5=15", "r5=159"]),
    (ForcingChain, "r1c1=12 r5c5=12 1:r9=15", "Remove 2 from r1c5.", ["r9=15", "r9=159"]),
    (LongWhatIf, "r1c1~r1c2 r1c1=14 r1c2=25 r5c2=23 r5c5=36 r5c5~r6c5 r6c5=47 r6c9=78 r9c9=89 r9c1=19", "Remove 1 from r1c1.", ["r9c9=89", "r9c9=689"]),
    (AlignedTriple, "r1c1=12 r1c2=34 r1c3=56 r1c7=13 r2c2=145 r3c3=146", "Remove 1 from r1c1.", ["=146", "=147"]),
    (Nishio, "5:r1=15 5:r5=145", "Remove 5 from r4c5.", ["=145", "=159"]),
    (MultipleChains, "r1c1=123 r1c5=14 r1c7=24 r1c9=34", "Remove 4 from r1c4.", ["=34", "=35"]),
    (DynamicChains, "r1c1=123 r1c7=13 r3c2=23", "Remove 3 from r1c2.", ["=23", "=24"]),
    (DynamicChainsPlus, "r1c1=123 r1c4=123 r1c7=123", "Remove 1 from r1c2.", ["7=123", "7=1234"]),
];

fn step(reasoner: Reasoner, technique: Technique, puzzle: &Puzzle) -> Option<Step> {
    reasoner.techniques([technique]).max_steps(1).explain(puzzle).steps().first().cloned()
}

fn trusting(technique: Technique, terms: &str) -> Option<Step> {
    step(Reasoner::new().verified_unique(true), technique, &position(terms))
}

#[test]
fn each_fires() {
    let wrong = EXAMPLES.iter().filter_map(|&(technique, terms, ending, _)| {
        let step = trusting(technique, terms).filter(|step| step.technique() == Some(technique));
        let words = step.map_or_else(|| "no step".into(), |step| step.to_string());
        (!words.ends_with(ending)).then(|| format!("{technique} on {terms}: {words}\n"))
    });
    assert_eq!(wrong.collect::<String>(), "");
    assert!(Technique::ALL.iter().all(|technique| EXAMPLES.iter().any(|example| example.0 == *technique)));
}

#[test]
fn none_fires_on_a_near_miss() {
    let wrong = EXAMPLES.iter().filter_map(|&(technique, terms, _, [from, to])| {
        let spoilt = terms.replace(from, to);
        trusting(technique, &spoilt).map(|step| format!("{technique} on {spoilt}: {step}\n"))
    });
    assert_eq!(wrong.collect::<String>(), "");
}

#[test]
fn uniqueness_is_never_assumed() {
    for &(technique, terms, ..) in EXAMPLES {
        let found = step(Reasoner::new(), technique, &position(terms));
        assert_eq!(found.is_none(), matches!(technique, UniqueRectangle | UniqueLoop | Bug), "{technique}");
    }
}

#[test]
fn a_rule_that_forbids_the_swap_forbids_the_uniqueness_step() {
    assert!(trusting(UniqueRectangle, "r1c1=12 r1c5=12 r3c1=12 10@r1c1,r1c2").is_none());
    assert!(trusting(UniqueRectangle, "r1c1=12 r1c5=12 r3c1=12 10@r1c1,r2c1,r3c1").is_some());
    assert!(trusting(Bug, "grave r1c1+5 4@r1c1,r1c2").is_none());
    let with_diagonal = |diagonals: Vec<Constraint>| {
        let plain = position("r1c1=12 r1c4=12 r2c1=12");
        let puzzle =
            Puzzle::with_rules(plain.givens().clone(), plain.rules().clone().with_constraints(diagonals).unwrap());
        step(Reasoner::new().verified_unique(true), UniqueRectangle, &puzzle.unwrap())
    };
    assert!(with_diagonal(vec![Constraint::MainDiagonal {}]).is_none());
    assert!(with_diagonal(vec![Constraint::AntiDiagonal {}]).is_some());
}

#[test]
fn a_chosen_set_is_found_even_where_a_smaller_one_would_do() {
    let terms = "r1c1!5 r1c2!6 r1c3!7 r1c4!8 r1c5!9 r1c6=123 r1c7=123 r1c8=123";
    assert!(trusting(NakedTriple, terms).unwrap().to_string().ends_with("Remove 1, 2 and 3 from r1c9."));
}

#[test]
fn a_step_names_its_parts() {
    let step = trusting(XWing, "5:r2=27 5:r6=27").unwrap();
    assert_eq!(format!("{:?}", step.cells()), "[r2c2, r2c7, r6c2, r6c7]");
    assert_eq!(format!("{:?} {:?}", step.digits(), step.houses()), "{5} [Row(1), Row(5), Column(1), Column(6)]");
    assert_eq!((step.placements().len(), step.eliminations().len()), (0, 14));
}

#[test]
fn names_are_read_leniently() {
    for &technique in Technique::ALL {
        assert_eq!(technique.name().parse(), Ok(technique));
        assert_eq!(Technique::parse_list(technique.name()), Ok(vec![technique]));
    }
    assert_eq!(Technique::parse_list("Twins, XWing,lone_rangers"), Ok(vec![HiddenSingle, NakedPair, XWing]));
    assert_eq!(Technique::parse_list("locked-candidate,quads"), Ok(vec![Pointing, Claiming, NakedQuad, HiddenQuad]));
    assert!(Technique::parse_list("singles,").is_err());
}

/// With `REDRAW=1` this writes the pictures afresh.
#[test]
fn the_manual_shows_each() {
    let docs = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs");
    for &technique in Technique::ALL {
        let file = format!("techniques/{technique}.svg");
        if std::env::var_os("REDRAW").is_some() {
            let terms = EXAMPLES.iter().find(|example| example.0 == technique).unwrap().1;
            let if_few = |&marks: &Digits| if marks.len() <= 3 { marks } else { Digits::NONE };
            let position = position(terms);
            let marks =
                |rule: &Constraint| if let Constraint::Marks { digits } = rule { digits.clone() } else { Vec::new() };
            let digits = Vec::from_iter(position.rules().constraints().iter().flat_map(marks));
            let shown: Vec<Digits> = digits.iter().map(if_few).collect();
            let picture = trusting(technique, terms).unwrap().picture().clone().candidates(&shown);
            std::fs::write(docs.join(&file), picture.svg()).unwrap();
        }
        assert!(docs.join(&file).exists(), "{file}");
        assert!(std::fs::read_to_string(docs.join("techniques.md")).unwrap().contains(&file), "{file}");
    }
}
