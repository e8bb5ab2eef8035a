//! A program's own words for its answers.

use ninefold::fuzz::{Reply, Word};
use regex_lite::{Regex, RegexBuilder};
use std::fmt;
use std::str::FromStr;

const COUNT: &str = "count";

/// One `--says ANSWER=REGEX`.
#[derive(Clone)]
pub struct Saying {
    /// `None` for a number of solutions, which the pattern's first group holds.
    word: Option<Word>,
    pattern: Regex,
}

impl FromStr for Saying {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (name, pattern) = text.split_once('=').ok_or("expected ANSWER=REGEX, as in 'unsolvable=No luck'")?;
        let word = (name != COUNT).then(|| name.parse()).transpose().map_err(|error| format!("{error}, {COUNT}"))?;
        let pattern = RegexBuilder::new(pattern).multi_line(true).crlf(true).build();
        let pattern = pattern.map_err(|error| format!("the pattern cannot be read: {error}"))?;
        if word.is_none() && pattern.captures_len() < 2 {
            return Err(r"the pattern needs a group around the number, as in 'count=found (\d+)'".into());
        }
        Ok(Self { word, pattern })
    }
}

impl fmt::Display for Saying {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.word.map_or(COUNT, Word::name), self.pattern)
    }
}

/// Gives the reply the meaning of the first saying that matches what the program printed.
pub fn interpret(sayings: &[Saying], reply: Reply, output: &str, errors: &str) -> Reply {
    let texts = [Some(output.trim_end()), Some(errors.trim_end()).filter(|errors| !errors.is_empty())];
    for (text, saying) in itertools::iproduct!(texts.into_iter().flatten(), sayings) {
        let count = || saying.pattern.captures(text)?.get(1)?.as_str().replace(',', "").parse().ok();
        match saying.word {
            Some(word) if saying.pattern.is_match(text) => return reply.meaning(word),
            Some(_) => {}
            None => {
                if let Some(count) = count() {
                    return reply.counting(count);
                }
            }
        }
    }
    reply
}
