//! What a named value may say about rules, if it is none of the lists that `rules` reads.

use super::syntax::{Member, Node};
use crate::format::{
    cells::names_cell,
    draft::{Kind, Leftover},
    error::quoted,
    vocabulary::{self, Words, is_ordinary, normal},
};
use crate::prose::Variant;
use crate::puzzle::{Constraint, NamedRule};

/// The longest value that counts as a label, in which a variant's name says what the puzzle is.
const SHORT: usize = 100;
/// The words for a puzzle that is no variant.
const CLASSIC: Words = Words(
    "normal standard classic classical regular usual ordinary traditional basic vanilla plain default original base none \
     sudoku rules rule row rows column columns box boxes block blocks unique easy medium hard expert evil daily x",
);

/// How readily a key that we do not know is taken for a rule.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(in crate::format) enum Caution {
    /// Within `meta` and the like: never.
    Nested,
    /// If it names cells or nearly spells a rule.
    Usual,
    /// Beside our own `givens`: any flag, list or object.
    Strict,
    /// Within a list of rules: any key.
    Total,
}

/// What a value says that stands outside the record, where no list of cells is read.
pub(in crate::format) fn outside(member: &Member) -> Vec<Leftover> {
    leftovers(member, Caution::Nested)
}

pub(in crate::format) fn leftovers(member: &Member, caution: Caution) -> Vec<Leftover> {
    let (name, node) = (&*member.name, &member.node);
    let items = node.items().unwrap_or(std::slice::from_ref(node)).iter();
    if node.is_nothing() {
        Vec::new()
    } else if name == "unread" {
        items.map(|item| Leftover::new(Kind::Unknown(item.text().into()), item.raw)).collect()
    } else if let Some(Ok(arrangement)) = (name == "arrangement").then(|| node.text().parse()) {
        vec![Leftover::new(Kind::Arranged(arrangement), node.raw)]
    } else if is_diagonal(name) {
        diagonals(member)
    } else if let Some(variant) = Variant::named(name) {
        let is_flag = is_on(node);
        vec![if is_flag { Leftover::stating(variant, node.raw) } else { Leftover::unknown(&member.key, node.raw) }]
    } else if let Some(members) = node.members().filter(|_| !vocabulary::is_aside(name)) {
        let within = if vocabulary::is_rule_list(name) { Caution::Total } else { Caution::Nested };
        let unknown = is_unknown(member, caution).then(|| Leftover::unknown(&member.key, node.raw));
        members.iter().flat_map(|inner| leftovers(inner, within)).chain(unknown).collect()
    } else if vocabulary::is_kind(name) {
        items.flat_map(|item| of_kind(name, item, caution)).collect()
    } else if vocabulary::is_instruction(name) {
        let kind = if name.contains("desc") { Kind::Description } else { Kind::Rules };
        let rules = items.map(|item| Leftover::new(kind(item.text().into()), item.raw));
        Leftover::names(node.text(), "the description").into_iter().chain(rules).collect()
    } else if is_unknown(member, caution) {
        vec![Leftover::unknown(&member.key, node.raw)]
    } else if vocabulary::is_remark(name) && !vocabulary::is_aside(name) {
        Leftover::in_text(node.text(), "a title or a note")
    } else if vocabulary::is_aside(name) {
        Vec::new()
    } else {
        let names =
            Leftover::names(Some(node.text()).filter(|text| text.len() <= SHORT).unwrap_or_default(), "a field");
        let sentences = node.scalar().filter(|_| !is_ordinary(name)).map(Leftover::sentences);
        names.into_iter().chain(sentences.unwrap_or_default()).collect()
    }
}

/// Whether a key or a column of this (normal) name may state a rule with a value as slight as `1`.
pub(in crate::format) fn may_state_rule(name: &str) -> bool {
    let is_named = is_diagonal(name) || Variant::named(name).is_some() || is_suspect(name);
    is_named
        || vocabulary::is_kind(name)
        || vocabulary::is_instruction(name)
        || matches!(name, "unread" | "arrangement")
}

fn is_diagonal(name: &str) -> bool {
    matches!(name, "diagonals" | "diagonal" | "isdiagonal" | "sudokux" | "xsudoku" | "isx")
}

fn is_on(node: &Node) -> bool {
    node.is_true() || node.number() == Some(1)
}

fn diagonals(Member { key, node, .. }: &Member) -> Vec<Leftover> {
    let kind = match (key.chars().last(), node.text().to_ascii_lowercase().as_str()) {
        (Some('+'), _) if is_on(node) => Kind::Diagonal(Constraint::AntiDiagonal {}),
        (Some('-'), _) if is_on(node) => Kind::Diagonal(Constraint::MainDiagonal {}),
        (_, "main") => Kind::Diagonal(Constraint::MainDiagonal {}),
        (_, "anti") => Kind::Diagonal(Constraint::AntiDiagonal {}),
        (_, text) if is_on(node) || text == "both" => Kind::Rule(NamedRule::Diagonals),
        _ => {
            Kind::Unknown(format!("the diagonals {}, expected true, false, \"main\" or \"anti\"", quoted(node.text())))
        }
    };
    vec![Leftover::new(kind, node.raw)]
}

/// Whether the words say no more than that the puzzle is an ordinary one.
pub(in crate::format) fn is_classic(text: &str) -> bool {
    text.split(|c: char| !c.is_alphabetic()).all(|word| word.is_empty() || CLASSIC.has(&word.to_lowercase()))
}

/// One value under `type`, `variant`, `rules` or the like.
fn of_kind(key: &str, item: &Node, caution: Caution) -> Vec<Leftover> {
    let Some(text) = item.scalar() else { return vec![Leftover::unknown(item.raw, item.raw)] };
    let named = |part: &str| match normal(part).as_str() {
        "x" if caution > Caution::Nested => Variant::named("diagonal"),
        name => Variant::named(name),
    };
    let parts = text.split([',', ';', '+', '&', '|', '/']).flat_map(|part| part.split(" and "));
    if parts.clone().all(|part| named(part).is_some() || is_classic(part)) {
        return parts.filter_map(named).map(|variant| Leftover::stating(variant, item.raw)).collect();
    }
    let mut all = Leftover::names(text, "the type");
    if vocabulary::is_rule_list(key) && text.trim().contains(' ') {
        all.push(Leftover::new(Kind::Rules(text.into()), item.raw));
        return all;
    }
    // A type may be that of anything, such as a dataset's split. A variant is one of the rules.
    let name = normal(text);
    let is_variant =
        vocabulary::is_rule_list(key) || key.contains("varia") || is_suspect(&name) || name.ends_with("sudoku");
    if is_variant && all.is_empty() { vec![Leftover::unknown(text, item.raw)] } else { all }
}

/// Whether a key that is no rule of ours has the look of a rule.
fn is_unknown(Member { key, name, node }: &Member, caution: Caution) -> bool {
    if caution == Caution::Nested || is_ordinary(name) || vocabulary::is_kind(name) {
        return false;
    }
    let (text, is_list) = (node.text(), node.scalar().is_none());
    let is_drawn = is_list && ["lines", "dots", "circles", "sums", "rules"].iter().any(|noun| name.ends_with(noun));
    let is_weighty = is_on(node) || is_list || text.len() >= 16 || ["main", "anti"].contains(&text);
    let is_odd = caution == Caution::Total || caution == Caution::Strict && (node.is_true() || is_list);
    is_drawn || names_cell(text) || is_weighty && is_suspect(name) || is_odd && !(is_classic(key) && node.is_true())
}

/// Whether a (normal) name that is no rule of ours is shaped like a rule's, or nearly spells one.
fn is_suspect(name: &str) -> bool {
    let is_near = |word: &str| {
        let slips = if word.len() < 8 { 1 } else { 2 };
        word.len() >= 5 && word.len().abs_diff(name.len()) <= slips && strsim::osa_distance(word, name) <= slips
    };
    let mut rule_words = Variant::words().chain(["regions", "marks", "constraints", "ruleset"]);
    !is_ordinary(name) && (name.starts_with("anti") || name.ends_with("constraint") || rule_words.any(is_near))
}
