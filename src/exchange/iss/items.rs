//! A string as a tree of items.

use crate::exchange::draft::{Read, quoted};
use crate::puzzle::size::DEEPEST_NESTING;

/// The names that take no argument, so that a string may start with one and have no `~`.
pub(super) const SWITCHES: [&str; 15] = [
    "AntiKnight",
    "AntiKing",
    "AntiConsecutive",
    "DisjointSets",
    "NoBoxes",
    "StrictKropki",
    "StrictXV",
    "Windoku",
    "AntiTaxicab",
    "ChaosConstruction",
    "Doppelganger",
    "DutchFlatmates",
    "GlobalEntropy",
    "GlobalMod",
    "RegionSameValues",
];

/// The names that open a block, which `.End` closes.
const BLOCKS: [&str; 3] = ["Or", "And", "Replicate"];
/// Each item of an `Or` may add an `And` to the rules.
const DEEPEST_BLOCK: usize = DEEPEST_NESTING - 1;

pub(super) struct Item<'a> {
    /// Its place in the string, from 1.
    number: usize,
    pub text: &'a str,
    pub name: &'a str,
    pub arguments: Vec<&'a str>,
    /// The items of a block.
    pub contents: Vec<Item<'a>>,
}

impl Item<'_> {
    /// An error that says which item is at fault.
    pub fn fault(&self, why: impl std::fmt::Display) -> String {
        format!("constraint {}, {}: {why}", self.number, quoted(&format!(".{}", self.text)))
    }
}

/// The items outside any block.
pub(super) fn parse(text: &str) -> Read<Vec<Item<'_>>> {
    let body = text.strip_prefix('.').ok_or_else(|| format!("{} is not a constraint string", quoted(text)))?;
    let (mut top, mut open) = (Vec::new(), Vec::<Item<'_>>::new());
    for (number, text) in (1..).zip(body.split('.').filter(|text| !text.is_empty())) {
        let mut words = text.split('~');
        let name = words.next().unwrap_or_default();
        let mut item = Item { number, text, name, arguments: words.collect(), contents: Vec::new() };
        if (SWITCHES.contains(&name) || ["Or", "And", "End"].contains(&name)) && !item.arguments.is_empty() {
            return Err(item.fault("it takes no arguments"));
        }
        if BLOCKS.contains(&name) {
            if open.len() == DEEPEST_BLOCK {
                return Err(item.fault(format_args!("blocks stand more than {DEEPEST_BLOCK} deep")));
            }
            open.push(item);
            continue;
        }
        if name == "End" {
            item = open.pop().ok_or_else(|| item.fault("it closes no block"))?;
        }
        open.last_mut().map_or(&mut top, |block| &mut block.contents).push(item);
    }
    open.pop().map_or(Ok(top), |block| Err(block.fault("it has no End: was the string cut short?")))
}

pub(super) fn named<'a, 'b>(items: &'a [Item<'b>], name: &'a str) -> impl Iterator<Item = &'a Item<'b>> {
    items.iter().filter(move |item| item.name == name)
}

pub(super) fn number<N: std::str::FromStr>(text: &str) -> Read<N> {
    text.parse().map_err(|_| format!("expected a whole number, found {}", quoted(text)))
}
