//! For each kind, a mistake that an engine's lowering might make.

use crate::puzzle::{Constraint, Digits, Machine};

pub(super) fn misread(constraint: Constraint) -> Constraint {
    use Constraint::*;
    match constraint {
        MainDiagonal {} => AntiDiagonal {},
        AntiDiagonal {} => MainDiagonal {},
        AntiKnight {} => AntiKing {},
        AntiKing {} => AntiKnight {},
        DisjointGroups {} => AntiKnight {},
        Distinct { cells } => Distinct { cells: cells[1..].to_vec() },
        Cage(cage) => Sum { cells: cage.cells().to_vec(), sum: cage.sum() as i32, coefficients: Vec::new() },
        Marks { digits } => Marks { digits: digits.into_iter().map(|marks| marks | Digits::only(1)).collect() },
        Odd { cell } => Even { cell },
        Even { cell } => Odd { cell },
        Difference { cells, difference } => Whisper { cells: cells.to_vec(), difference },
        Ratio { cells, ratio } => Difference { cells, difference: ratio },
        Xv { cells, sum } => Xv { cells, sum: sum + 1 },
        GreaterThan { cells: [greater, lesser] } => GreaterThan { cells: [lesser, greater] },
        NoDifference { difference, .. } => NoDifference { difference, except: Vec::new() },
        NoRatio { ratio, .. } => NoRatio { ratio, except: Vec::new() },
        NoXv { sum, .. } => NoXv { sum, except: Vec::new() },
        Thermo { cells } => SlowThermo { cells },
        SlowThermo { cells } => Thermo { cells },
        Whisper { cells, difference } => Whisper { cells, difference: difference + 1 },
        Renban { cells } => Distinct { cells },
        Nabner { cells } => Whisper { cells, difference: 2 },
        Palindrome { cells } => Palindrome { cells: cells[1..].to_vec() },
        Between { cells } => Thermo { cells },
        Lockout { cells, difference } => Lockout { cells, difference: difference + 1 },
        RegionSum { cells } => RegionSum { cells: cells[1..].to_vec() },
        Zipper { cells } => DoubleArrow { cells },
        DoubleArrow { cells } => Between { cells },
        Modular { cells, modulus } => Modular { cells, modulus: modulus + 1 },
        Entropic { cells } => Modular { cells, modulus: 3 },
        Pairs { cells, allowed } => Pairs { cells, allowed: allowed.into_iter().map(|[a, b]| [b, a]).collect() },
        AllPairs { cells, allowed } => Pairs { cells, allowed },
        Arrow { bulb, cells } => Arrow { cells: [&bulb[..], &cells].concat(), bulb },
        Sum { cells, sum, .. } => Sum { cells, sum, coefficients: Vec::new() },
        LittleKiller { cells, sum } => Cage(crate::Cage::new(sum, cells)),
        Sandwich { cells, sum } => Sandwich { cells, sum: sum + 1 },
        XSum { cells, sum } => XSum { cells: cells.into_iter().rev().collect(), sum },
        Skyscraper { cells, count } => Skyscraper { cells, count: count + 1 },
        Quadruple { cells, mut digits } => {
            digits.dedup();
            Quadruple { cells, digits }
        }
        CountingCircles { cells } => Distinct { cells },
        Minimum { cells } => Maximum { cells },
        Maximum { cells } => Minimum { cells },
        Clone { cells, copy } => SameValues { groups: vec![cells, copy] },
        SameValues { groups } => Clone { cells: groups[0].clone(), copy: groups[1].clone() },
        ColumnIndex { cell } => RowIndex { cell },
        RowIndex { cell } => ColumnIndex { cell },
        BoxIndex { cell } => ColumnIndex { cell },

        Candidates { cell, digits } => Candidates { cell, digits: digits.iter().take(1).collect() },
        Table { cells, allowed } => Table { cells: cells.into_iter().rev().collect(), allowed },
        Regex { cells, pattern } => Regex { cells, pattern: format!("({pattern}).*").parse().unwrap() },
        Automaton { segments, machine, name } => {
            let (start, accept) = (machine.start()[..1].to_vec(), machine.accept().to_vec());
            let machine = Machine::new(start, accept, machine.moves().to_vec(), machine.breaks().to_vec()).unwrap();
            Automaton { segments, machine, name }
        }
        Or { of } => And { of },
        And { of } => Or { of },
        EqualSum { groups } => SameValues { groups },
        Contains { cells, digits, exactly } => Contains { cells, digits, exactly: !exactly },
        CountDistinct { cell, cells } => CountDistinct { cell, cells: [&[cell], &cells[..]].concat() },
        AntiTaxicab {} => AntiKing {},
        FullRank { cells, rank, ties } => FullRank { cells, rank, ties: !ties },
        NoTies {} => And { of: Vec::new() },
        Connected { group, digits, size } => Connected { group, digits: digits.iter().take(1).collect(), size },
        Chaos { group, size } => Connected { group: Some(group), digits: Digits::only(1), size: Some(size) },
        ChaosCount { cell, cells, offset } => ChaosCount { cell, cells, offset: 1 - offset },
        ChaosArrow { cell, origin, arms, offset } => ChaosArrow { cell, origin, arms: vec![arms.concat()], offset },
    }
}
