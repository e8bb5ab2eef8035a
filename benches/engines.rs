//! Each stage of a verdict, on generated puzzles. Compare figures only within one run.

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use ninefold::internal::SimdLevel;
use ninefold::{Encoding, Engine, Generator, Level, Puzzle, Reader, Verifier};
use std::hint::black_box;

const BATCH: usize = 4096;
/// Puzzles for the stages that take far longer than the lanes.
const FEW: usize = 128;

/// A few puzzles of one level in many disguises.
fn puzzles(level: Level) -> Vec<Puzzle> {
    let made = Generator::new(1).level(level).minimal(true).generate(64).expect("every level can be generated");
    (0..BATCH).map(|at| ninefold::internal::disguise(made[at % made.len()].puzzle(), at as u64)).collect()
}

fn stages(criterion: &mut Criterion) {
    for level in [Level::Easy, Level::Diabolical] {
        let all = puzzles(level);
        let mut group = criterion.benchmark_group(level.name());
        let mut stage = |name: &str, count: usize, work: &dyn Fn(&[Puzzle])| {
            group.throughput(Throughput::Elements(count as u64));
            group.bench_function(name, |bencher| bencher.iter(|| work(black_box(&all[..count]))));
        };
        let only = |engine| Verifier::new().engines([engine]);
        let batch = |verifier: Verifier| move |puzzles: &[Puzzle]| drop(black_box(verifier.verify_batch(puzzles)));

        let text: String = all.iter().map(|puzzle| format!("{puzzle}\n")).collect();
        stage("read", BATCH, &|_| assert_eq!(read(&text).count(), BATCH));
        stage("parse", BATCH, &|_| text.lines().for_each(|line| drop(black_box(line.parse::<Puzzle>()))));
        stage("encode", FEW, &|puzzles| puzzles.iter().for_each(|puzzle| drop(black_box(ninefold::to_dimacs(puzzle)))));
        stage("sat", FEW, &batch(only(Engine::Sat)));
        stage("sat-full", FEW, &batch(only(Engine::Sat).encoding(Encoding::Full)));
        for simd in SimdLevel::available() {
            stage(&format!("lanes/{simd}"), BATCH, &batch(only(Engine::Native).simd(simd)));
        }
        stage("crook", FEW, &batch(only(Engine::Crook)));
        let native = only(Engine::Native);
        stage("single-call", FEW, &|puzzles| puzzles.iter().for_each(|puzzle| drop(black_box(native.verify(puzzle)))));
        stage("verify", BATCH, &batch(Verifier::new()));
        group.finish();
    }
}

fn read(text: &str) -> Reader {
    ninefold::ReadOptions::new().read("set", std::io::Cursor::new(text.to_owned())).expect("the text is a set")
}

criterion_group!(benches, stages);
criterion_main!(benches);
