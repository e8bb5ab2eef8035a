//! The syntax of a regular expression over digits. Nothing here matches one: each engine, and the checker, does that
//! by its own means from the tree.

use super::{BoardError, Digits, MAX_SIZE};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use std::sync::Arc;
use std::{fmt, str::FromStr};

const DEEPEST_GROUP: usize = 16;
/// For the characters of a pattern, and for its parts once each repeat is written out.
const LARGEST: usize = 50_000;

/// A regular expression over digits, for [`Constraint::Regex`](super::Constraint::Regex).
///
/// It has digits (`A` or `a` is 10), `.` for any digit, classes such as `[1-35]` and `[^9]`, groups, `|`, and the
/// repeats `*`, `+`, `?`, `{n}`, `{n,}` and `{n,m}`. A repeat may follow another. White space means nothing.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pattern(Arc<Parsed>);

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Parsed {
    text: String,
    tree: Node,
    size: usize,
    digits: Digits,
}

/// A part of a pattern, which matches a stretch of a line.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Node {
    /// One digit that is in the set, at face value. For `.` and `[^9]` the set has digits that the board lacks.
    Digit(Digits),
    /// Each part in turn. With no parts it matches the empty stretch.
    Sequence(Vec<Node>),
    /// Any one of two or more parts.
    Either(Vec<Node>),
    /// The part from `least` to `most` times, or to no limit. The part may match the empty stretch.
    Repeat { part: Box<Node>, least: usize, most: Option<usize> },
}

impl Pattern {
    /// Its text, without white space.
    pub fn as_str(&self) -> &str {
        &self.0.text
    }

    pub(crate) fn tree(&self) -> &Node {
        &self.0.tree
    }

    /// Every digit that it spells out.
    pub(super) fn digits(&self) -> Digits {
        self.0.digits
    }

    /// Its parts, once each repeat is written out.
    pub(super) fn size(&self) -> usize {
        self.0.size
    }
}

impl Node {
    fn size(&self) -> usize {
        match self {
            Self::Digit(_) => 1,
            Self::Sequence(parts) | Self::Either(parts) => parts.iter().map(Self::size).fold(1, usize::saturating_add),
            Self::Repeat { part, least, most } => {
                part.size().saturating_mul(most.unwrap_or(least.saturating_add(2)).max(1)).saturating_add(1)
            }
        }
    }
}

impl FromStr for Pattern {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Self, BoardError> {
        let text = String::from_iter(text.split_whitespace());
        let too_large =
            || BoardError::new(format!("the pattern has more than {LARGEST} parts once its repeats are written out"));
        if text.len() > LARGEST {
            return Err(too_large());
        }
        let mut parser = Parser { rest: &text, digits: Digits::NONE };
        let tree = parser.whole().map_err(|why| {
            let read = text[..text.len() - parser.rest.len()].chars().count();
            BoardError::new(format!("at character {} of the pattern, {why}", read + 1))
        })?;
        let (size, digits) = (tree.size(), parser.digits);
        if size > LARGEST { Err(too_large()) } else { Ok(Self(Arc::new(Parsed { text, tree, size, digits }))) }
    }
}

struct Parser<'a> {
    rest: &'a str,
    digits: Digits,
}

impl Parser<'_> {
    fn whole(&mut self) -> Result<Node, String> {
        let tree = self.either(0)?;
        if self.rest.is_empty() { Ok(tree) } else { Err("a ) closes no group".into()) }
    }

    fn either(&mut self, depth: usize) -> Result<Node, String> {
        if depth > DEEPEST_GROUP {
            return Err(format!("groups stand more than {DEEPEST_GROUP} deep"));
        }
        let mut options = vec![self.sequence(depth)?];
        while self.takes('|') {
            options.push(self.sequence(depth)?);
        }
        Ok(if options.len() == 1 { options.remove(0) } else { Node::Either(options) })
    }

    fn sequence(&mut self, depth: usize) -> Result<Node, String> {
        let mut parts = Vec::new();
        while !self.rest.is_empty() && !self.rest.starts_with(['|', ')']) {
            let (mut part, mut repeats) = (self.atom(depth)?, 0);
            while let Some((least, most)) = self.repeat()? {
                repeats += 1;
                if repeats > DEEPEST_GROUP {
                    return Err(format!("more than {DEEPEST_GROUP} repeats follow each other"));
                }
                part = Node::Repeat { part: Box::new(part), least, most };
            }
            parts.push(part);
        }
        Ok(if parts.len() == 1 { parts.remove(0) } else { Node::Sequence(parts) })
    }

    fn atom(&mut self, depth: usize) -> Result<Node, String> {
        let any = Digits::from_iter(0..=MAX_SIZE as u8);
        if self.takes('(') {
            let group = self.either(depth + 1)?;
            return self.needs(')').map(|()| group);
        }
        Ok(Node::Digit(if self.takes('.') {
            any
        } else if !self.takes('[') {
            Digits::only(self.digit()?)
        } else if self.takes('^') {
            any - self.class()?
        } else {
            self.class()?
        }))
    }

    fn class(&mut self) -> Result<Digits, String> {
        let mut class = Digits::NONE;
        while class.is_empty() || !self.takes(']') {
            let first = self.digit()?;
            let last = if self.takes('-') { self.digit()? } else { first };
            if last < first {
                return Err("a range runs backwards".into());
            }
            class = class | Digits::from_iter(first..=last);
        }
        Ok(class)
    }

    fn digit(&mut self) -> Result<u8, String> {
        let character = self.rest.chars().next().ok_or("it ends too soon")?;
        let digit = character.to_digit(MAX_SIZE as u32 + 1).ok_or_else(|| format!("{character:?} is not a digit"))?;
        self.rest = &self.rest[1..];
        self.digits = self.digits | Digits::only(digit as u8);
        Ok(digit as u8)
    }

    fn repeat(&mut self) -> Result<Option<(usize, Option<usize>)>, String> {
        for (sign, bounds) in [('*', (0, None)), ('+', (1, None)), ('?', (0, Some(1)))] {
            if self.takes(sign) {
                return Ok(Some(bounds));
            }
        }
        if !self.takes('{') {
            return Ok(None);
        }
        let least = self.count()?;
        let most = match self.takes(',') {
            false => Some(least),
            true if self.rest.starts_with('}') => None,
            true => Some(self.count()?),
        };
        if most.is_some_and(|most| most < least) {
            return Err("a repeat's second count is less than its first".into());
        }
        self.needs('}').map(|()| Some((least, most)))
    }

    fn count(&mut self) -> Result<usize, String> {
        let after = self.rest.trim_start_matches(|character: char| character.is_ascii_digit());
        let count = self.rest[..self.rest.len() - after.len()].parse().map_err(|_| "a count is expected")?;
        self.rest = after;
        Ok(count)
    }

    fn takes(&mut self, sign: char) -> bool {
        self.rest.strip_prefix(sign).map(|rest| self.rest = rest).is_some()
    }

    fn needs(&mut self, sign: char) -> Result<(), String> {
        if self.takes(sign) { Ok(()) } else { Err(format!("a {sign} is expected")) }
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// As its text.
impl Serialize for Pattern {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}

impl<'de> Deserialize<'de> for Pattern {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}
