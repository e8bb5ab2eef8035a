//! Generates four puzzles of each level and prints them as a booklet.
//!
//!     cargo run --release --example booklet > booklet.html

use ninefold::{Booklet, Generator, Level, Symmetry};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut booklet = Booklet::new("Twenty puzzles");
    for &level in Level::ALL.iter() {
        for made in Generator::new(7).level(level).symmetry(Symmetry::Rotate180).generate(4)? {
            booklet.add(level.name(), made.puzzle(), Ok(made.solution()));
        }
    }
    print!("{}", booklet.html());
    Ok(())
}
