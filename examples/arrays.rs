//! Arrays in and out, the clash check, the step log and timing.
//!
//!     cargo run --example arrays

use ninefold::{Grid, Puzzle, Reasoner, Verdict, Verifier};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let puzzle = Puzzle::new(Grid::from_rows(&[[1, 0, 0, 4], [0, 0, 1, 0], [0, 3, 0, 0], [4, 0, 0, 3]])?)?;
    println!("clashes: {:?}", ninefold::clashes(&puzzle));

    let verifier = Verifier::new().measure();
    if let Verdict::Unique(solution) = verifier.verify(&puzzle)?.verdict() {
        println!("flat: {:?}", solution.cells());
        println!("nested: {:?}", solution.rows().collect::<Vec<_>>());
        Reasoner::new().verified_unique(true).explain(&puzzle).steps().iter().for_each(|step| println!("{step}"));
    }
    verifier.stats().iter().for_each(|stats| println!("{} took {:?}", stats.engine, stats.time));
    Ok(())
}
