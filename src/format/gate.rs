//! The one gate between a draft and a record: the right puzzle, or no verdict. It knows nothing of formats.

use super::{
    draft::{Draft, Kind, Leftover},
    error::{Invalid, Setting, quoted},
    options::ReadOptions,
    record::Details,
};
use crate::check::clashes;
use crate::prose;
use crate::puzzle::{Arrangement, BoardError, Constraint, NamedRule, Puzzle, Rules};
use crate::verify::{Disagreement, Engine, Verdict, Verifier};
use itertools::Itertools;
use std::{cell::LazyCell, collections::HashSet, time::Duration};

/// The puzzle with every rule that is stated for it, and its details with all that is unread.
pub(super) fn resolve(draft: Draft, options: &ReadOptions) -> (Result<Puzzle, Invalid>, Details) {
    let Draft { board, mut details, leftovers, is_shape_stated } = draft;
    let board = board.and_then(|puzzle| {
        if let Some(doubt) = leftovers.iter().find_map(|leftover| doubt_about_digits(&puzzle, leftover)) {
            details.unread = unread(&puzzle, &leftovers).into_iter().map(|(words, _)| words).collect();
            return Err(doubt);
        }
        if let Some(doubt) = doubt_about_shape(&puzzle).filter(|_| !is_shape_stated && options.box_shape.is_none()) {
            return Err(doubt);
        }
        let asked = options.rules.iter().map(|&rule| Leftover::new(Kind::Rule(rule), ""));
        let puzzle = asked.chain(leftovers.iter().cloned()).try_fold(puzzle, enforce)?;
        let unread = unread(&puzzle, &leftovers);
        details.unread = unread.iter().map(|(words, _)| words.clone()).collect();
        if unread.is_empty() || options.ignore_unread { Ok(puzzle) } else { Err(withheld(puzzle, &unread)) }
    });
    (board, details)
}

/// Whether the puzzle would have come through as it did, had these leftovers been known in time.
pub(super) fn is_unaffected(puzzle: &Puzzle, leftovers: Vec<Leftover>) -> bool {
    let draft = Draft { leftovers, is_shape_stated: true, ..Ok(puzzle.clone()).into() };
    resolve(draft, &ReadOptions::new()).0.as_ref() == Ok(puzzle)
}

/// Adds the rule that a leftover states, if it states one. Statements add up; none replaces another.
fn enforce(puzzle: Puzzle, leftover: Leftover) -> Result<Puzzle, Invalid> {
    let rules = puzzle.rules().clone();
    let is_non_consecutive = |rule: &Constraint| matches!(rule, Constraint::NoDifference { difference: 1, .. });
    let ruled = match leftover.kind {
        // The puzzle's own statement of it also says which edges are spared.
        Kind::Rule(NamedRule::NonConsecutive) if rules.constraints().iter().any(is_non_consecutive) => Ok(rules),
        Kind::Rule(rule) => rule.add_to(rules),
        Kind::Diagonal(diagonal) => rules.with_constraints([diagonal]),
        Kind::Arranged(told) if Arrangement::of(&puzzle.geometry()) != Some(told) => {
            let (count, own) = (told.corners().count(), puzzle.geometry());
            let own = Arrangement::of(&own).map_or_else(|| own.to_string(), |other| other.to_string());
            return Err(Invalid::new(
                leftover.spot,
                format!("this board is {own}, expected the {count} grids of {told}"),
            ));
        }
        Kind::Rival(name) => {
            let invalid = Invalid::new(leftover.spot, format!("{} holds another puzzle", quoted(&name)));
            return Err(invalid.advising("choose one", Setting::Column));
        }
        _ => return Ok(puzzle),
    };
    let puzzle = ruled.and_then(|rules| Puzzle::with_rules(puzzle.givens().clone(), rules));
    puzzle.map_err(|error: BoardError| Invalid::new(leftover.spot, error))
}

/// What the leftovers say that the puzzle's rules do not, in words.
fn unread<'a>(puzzle: &Puzzle, leftovers: &'a [Leftover]) -> Vec<(String, &'a Leftover)> {
    let rules = puzzle.rules();
    let is_unique = LazyCell::new(|| is_unique(puzzle));
    let whole = |sentences: Vec<&str>| sentences.iter().map(|it| format!("\"{}\"", it.trim())).collect_vec();
    let words = |leftover: &Leftover| match &leftover.kind {
        Kind::Rule(_) | Kind::Diagonal(_) | Kind::Rival(_) | Kind::Arranged(_) | Kind::Reading(_) => Vec::new(),
        Kind::Doubt(_) => Vec::new(),
        Kind::Claim(variant) | Kind::Name(variant, _) if variant.is_in(rules) => Vec::new(),
        Kind::Claim(variant) => vec![format!("this is {} Sudoku, but no such rule is stated", variant.name())],
        // Clues that are missing cannot have been needed if the rest is unique, and the word may be mere talk.
        Kind::Name(variant, _) if variant.needs_clues() && *is_unique => Vec::new(),
        Kind::Name(variant, place) => vec![format!("{place} speaks of {} Sudoku", variant.name())],
        Kind::Foretold(variant) if variant.is_in(rules) || *is_unique => Vec::new(),
        Kind::Foretold(variant) => vec![format!("an earlier page speaks of {} Sudoku", variant.name())],
        Kind::Enforced(text) if !rules.is_classic() && text.split(';').count() <= rules.summary().len() => Vec::new(),
        Kind::Enforced(text) => vec![format!("the rules {}", quoted(text))],
        Kind::Rules(text) if lists_own_constraints(text, rules) => Vec::new(),
        Kind::Rules(text) => whole(prose::unaccounted(text, rules)),
        Kind::Description(text) => {
            whole(prose::unaccounted(text, rules).into_iter().filter(|it| prose::may_bear_on_grid(it)).collect())
        }
        Kind::Sentence(text) => whole(prose::unaccounted_beside(text, rules)),
        Kind::Unknown(words) => vec![words.clone()],
        Kind::CutShort if *is_unique => Vec::new(),
        Kind::CutShort => vec!["this small grid among 9x9s may be one that was cut short".into()],
    };
    let all = leftovers.iter().flat_map(|leftover| words(leftover).into_iter().map(move |words| (words, leftover)));
    all.unique_by(|(words, _)| words.clone()).collect()
}

/// Whether the text only lists constraints that the puzzle has, as a row of our own results may.
fn lists_own_constraints(text: &str, rules: &Rules) -> bool {
    let own = LazyCell::new(|| rules.constraints().iter().map(|it| format!("{it:#}")).collect::<HashSet<_>>());
    text.starts_with("the ") && text.split("; ").all(|item| own.contains(item))
}

/// The record of a puzzle that gets no verdict. It keeps the puzzle, so that a job can say what that gives.
fn withheld(puzzle: Puzzle, unread: &[(String, &Leftover)]) -> Invalid {
    let reason = format!("not read: {}", unread.iter().map(|(words, _)| words).join("; "));
    let invalid = Invalid::new(unread[0].1.spot.clone(), reason).withholding(puzzle);
    let rule = unread.iter().find_map(|(_, leftover)| match leftover.kind {
        Kind::Name(variant, _) | Kind::Foretold(variant) => variant.named_rule(),
        _ => None,
    });
    let is_overlap =
        |it: &Leftover| matches!(it.kind, Kind::Name(variant, _) | Kind::Claim(variant) if variant.is_overlapping());
    match rule {
        _ if unread.iter().any(|(_, leftover)| is_overlap(leftover)) => {
            invalid.advising("ignore what is unread, or name the arrangement", Setting::Arrangement)
        }
        Some(rule) => invalid.advising("ignore what is unread, or add the rule", Setting::Rule(rule)),
        None => invalid.advising("the puzzle can be checked without it", Setting::IgnoreUnread),
    }
}

impl Invalid {
    /// Where only something unread stands in the way: the fault with what the rules that were read give, and that verdict.
    pub(crate) fn with_verdict_as_read(
        &self,
        verifier: &Verifier,
    ) -> Result<Option<(Self, &'static str)>, Disagreement> {
        let Some(puzzle) = self.as_read() else { return Ok(None) };
        let verdict = verifier.verify(puzzle)?.verdict().name();
        Ok(Some((self.clone().giving(verdict), verdict)))
    }
}

/// No option settles this one, and no verdict is worked out for it: a misread puzzle is often unique.
fn doubt_about_digits(puzzle: &Puzzle, leftover: &Leftover) -> Option<Invalid> {
    let Kind::Doubt(why) = &leftover.kind else { return None };
    let invalid = Invalid::new(leftover.spot.clone(), format!("the picture is in doubt: {why}"));
    Some(invalid.hinting(format!("compare it with the best reading, and give that as text: {puzzle}")))
}

/// Why the usual boxes are not to be assumed for these givens, if they are not.
pub(super) fn doubt_about_shape(puzzle: &Puzzle) -> Option<Invalid> {
    let (rows, columns) = puzzle.rules().box_shape().filter(|&shape| shape != (3, 3))?;
    let (size, givens) = (puzzle.geometry().plain_size()?, puzzle.givens());
    // One or two high digits may be typos. A sparse grid may lack them by chance.
    let high = givens.cells().iter().filter(|&&digit| digit > 9).count();
    if size > 9 && high <= size.saturating_sub(12).min(2) && givens.clue_count() >= 2 * size {
        let likely = "several 9x9s that overlap or have run together";
        let invalid =
            Invalid::at("", format!("this {size}x{size} has next to no digit above 9, and seems to be {likely}"));
        return Some(invalid.advising("if it is one grid, state its boxes", Setting::BoxShape(Some((rows, columns)))));
    }
    let turned = Rules::boxes(columns, rows).and_then(|rules| Puzzle::with_rules(givens.clone(), rules)).ok()?;
    let is_turned = puzzle.rules().is_classic() && !clashes(puzzle).is_empty() && clashes(&turned).is_empty();
    is_turned.then(|| {
        let reason = format!("the givens clash in boxes of {rows}x{columns}, but not in boxes the other way up");
        Invalid::at("", reason).advising("state the boxes", Setting::BoxShape(Some((columns, rows))))
    })
}

/// This only decides whether the puzzle goes on to the engines, so one engine will do, and a doubt counts as no.
pub(super) fn is_unique(puzzle: &Puzzle) -> bool {
    const PATIENCE: Duration = Duration::from_secs(2);
    let outcome = Verifier::new().engines([Engine::Native]).timeout(PATIENCE).verify(puzzle);
    outcome.is_ok_and(|outcome| matches!(outcome.verdict(), Verdict::Unique(_)))
}
