//! Verifies one puzzle, and says how to mend it if it is not unique.
//!
//!     cargo run --example verify_one -- 1..4..1..3..4...

use ninefold::{Picture, Puzzle, Verdict, Verifier};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let puzzle: Puzzle = std::env::args().nth(1).ok_or("give a puzzle as the argument")?.parse()?;
    let verifier = Verifier::new();
    match verifier.verify(&puzzle)?.into_verdict() {
        Verdict::Unique(solution) => print!("{}", Picture::new(&puzzle).filled(&solution).text(false)),
        Verdict::Undecided(limit) => println!("undecided: {limit}"),
        verdict => {
            println!("{}", verdict.name());
            if let Some(conflict) = verifier.conflict(&puzzle)? {
                println!("{conflict}");
            }
            verifier.suggest(&puzzle)?.repairs().iter().for_each(|repair| println!("to make it unique: {repair}"));
        }
    }
    Ok(())
}
