//! The rules that were read, as the word lists refer to them.

use crate::puzzle::{Arrangement, Constraint, NamedRule, Rules};

/// Whether the rules meet a condition: terms with spaces between, which must all hold. A term is a fact, several facts
/// with `|` between, or `!` and a fact. A fact is a kind's name, a name with its number (`xv=10`), or one of `boxes`,
/// `regions`, `latin`, `extra-houses`, `pills`, `windows` and `overlap`, or an arrangement's name.
pub(super) fn meets(rules: &Rules, condition: &str) -> bool {
    condition.split_ascii_whitespace().all(|term| match term.strip_prefix('!') {
        Some(fact) => !has(rules, fact),
        None => term.split('|').any(|fact| has(rules, fact)),
    })
}

/// The numbers, in order, of the constraints that the first term of a condition asks for.
pub(super) fn numbers(rules: &Rules, condition: &str) -> Vec<u32> {
    let facts = condition.split(' ').take(1).flat_map(|term| term.split('|'));
    let mut numbers = Vec::from_iter(facts.flat_map(|fact| matching(rules, fact)).filter_map(number));
    numbers.sort_unstable();
    numbers
}

fn has(rules: &Rules, fact: &str) -> bool {
    match fact {
        "boxes" => rules.box_shape().is_some(),
        "regions" => rules.regions().is_some(),
        "latin" => rules.box_shape().is_none() && rules.regions().is_none(),
        "extra-houses" => {
            matching(rules, "distinct").any(|region| region.cells().len() == rules.geometry().digit_count())
        }
        "pills" => rules.constraints().iter().any(|it| matches!(it, Constraint::Arrow { bulb, .. } if bulb.len() > 1)),
        "windows" => {
            has(rules, "distinct")
                && NamedRule::Windoku.constraints(rules).is_ok_and(|all| all.iter().all(|window| rules.has(window)))
        }
        "overlap" => rules.geometry().corners().len() > 1,
        _ => {
            matching(rules, fact).next().is_some()
                || !rules.is_plain() && Arrangement::of(&rules.geometry()).is_some_and(|it| it.name() == fact)
        }
    }
}

fn matching<'a>(rules: &'a Rules, fact: &'a str) -> impl Iterator<Item = &'a Constraint> {
    let (name, wanted) = fact.split_once('=').map_or((fact, None), |(name, number)| (name, number.parse().ok()));
    rules.constraints().iter().filter(move |it| it.name() == name && (wanted.is_none() || number(it) == wanted))
}

/// The number that a sentence about the constraint may quote.
fn number(constraint: &Constraint) -> Option<u32> {
    use Constraint::*;
    match *constraint {
        Difference { difference, .. } | NoDifference { difference, .. } => Some(difference),
        Whisper { difference, .. } | Lockout { difference, .. } => Some(difference),
        Ratio { ratio, .. } | NoRatio { ratio, .. } => Some(ratio),
        Xv { sum, .. } | NoXv { sum, .. } => Some(sum),
        Modular { modulus, .. } => Some(modulus),
        _ => None,
    }
}
