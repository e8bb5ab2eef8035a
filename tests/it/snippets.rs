//! The manual's Rust, word for word, so that it is compiled and run.

use itertools::Itertools;
use ninefold::{Game, Reasoner, Verifier};
use std::{error::Error, fs, path::PathBuf};

#[test]
fn the_snippets_run() -> Result<(), Box<dyn Error>> {
    let puzzle: ninefold::Puzzle = "1..4..1..3..4..3".parse()?;
    if let ninefold::Verdict::Unique(solution) = ninefold::verify(&puzzle)? {
        println!("{solution}");
    }

    let rating = ninefold::rate(&puzzle)?; // the puzzle must have been verified unique
    let explanation = Reasoner::new().verified_unique(true).explain(&puzzle);
    for step in explanation.steps() {
        println!("{step}\n{}", step.picture().text(false));
    }
    assert_eq!((rating.level().name(), explanation.steps().len()), ("easy", 10));

    let game = Game::new(puzzle).with_entry("r1c2".parse()?, 2)?;
    let hint = Verifier::new().hint(&game)?;
    println!("{:?} {:?}", hint.mistakes(), hint.placement());
    assert_eq!(hint.placement(), Some(("r1c3".parse()?, 3)));
    Ok(())
}

#[test]
fn every_snippet_of_the_manual_is_here() {
    let words = |text: &str| text.split_whitespace().join(" ");
    let here = words(include_str!("snippets.rs"));
    let pages = fs::read_dir("docs").unwrap().map(|entry| entry.unwrap().path()).chain([PathBuf::from("README.md")]);
    for page in pages.filter(|path| path.extension().is_some_and(|extension| extension == "md")) {
        for block in fs::read_to_string(&page).unwrap().split("```rust").skip(1) {
            let snippet = block.split("```").next().unwrap();
            assert!(here.contains(&words(snippet)), "{}: {snippet}", page.display());
        }
    }
}
