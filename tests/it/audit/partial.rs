//! Partial audits: any split of a set, merged in any order, gives the audit of the whole.

use super::*;
use crate::support::seeded;
use itertools::Itertools;
use ninefold::internal::BadPartial;
use ninefold::{Audit, AuditError, AuditEvent, AuditJob, Auditor, Finding, PartialAudit, Position};
use proptest::prelude::*;
use std::num::NonZeroUsize;
use std::sync::LazyLock;

/// Few enough that a random set has repeats of every sort.
static POOL: LazyLock<Vec<String>> = LazyLock::new(|| {
    let classic = [UNIQUE.into(), MULTIPLE.into(), eased(40), unsolvable().to_string(), "1..4..1..3..4..3".into()];
    let copies = classic.iter().flat_map(|line| (0..3).map(|seed| format!(r#""givens":"{}""#, disguised(line, seed))));
    let odd = [
        format!(r#""givens":"{}""#, &UNIQUE[1..]),
        format!(r#""givens":"{HARDER}","solution":"{}","clues":3"#, solution(UNIQUE)),
        r#""givens":"1..4..1..3..4..3","cages":[{"sum":5,"cells":["r1c2","r1c3"]}]"#.into(),
        r#""givens":"1...............","regions":"1112122233343444""#.into(),
    ];
    copies.chain(odd).collect()
});

/// A JSON array on one line, so that lines cannot stand in for the order of the records.
fn file(name: &str, picks: &[(usize, usize)]) -> Vec<Record> {
    let object = |(id, &(pick, label)): (usize, &(usize, usize))| {
        format!(r#"{{"id":"no. {}",{},"difficulty":"{}"}}"#, id % 9, POOL[pick], ["easy", "hard", "2"][label])
    };
    records(name, &format!("[{}]", picks.iter().enumerate().map(object).join(",")))
}

fn picks(most: usize) -> impl Strategy<Value = Vec<(usize, usize)>> {
    prop::collection::vec((0..POOL.len(), 0..3usize), 1..most).prop_map(|rest| [vec![(0, 0)], rest].concat())
}

fn merged(partials: impl IntoIterator<Item = PartialAudit>) -> PartialAudit {
    let mut whole = PartialAudit::default();
    partials.into_iter().for_each(|partial| whole.merge(PartialAudit::from_bytes(&partial.to_bytes()).unwrap()));
    whole
}

fn result(partials: impl IntoIterator<Item = PartialAudit>) -> (Vec<String>, String, String) {
    let mut audit = Audit::new();
    let findings = partials.into_iter().flat_map(|partial| audit.add(partial)).collect_vec();
    (findings.iter().map(Finding::to_json).collect(), audit.to_json(), audit.to_html())
}

/// The result of taking the parts in one after another.
fn as_shards(parts: &[PartialAudit]) -> (Vec<String>, String, String) {
    let mut findings = Vec::new();
    let shard = |job: AuditJob<'static>, part: &PartialAudit| {
        let bytes = part.to_bytes();
        job.shard("", || Ok(bytes))
    };
    let audit = parts.iter().fold(AuditJob::new(Auditor::new()).threads(1), shard).run(|event| {
        if let AuditEvent::Findings(found) = event {
            findings.extend(found.iter().map(Finding::to_json));
        }
        Ok::<(), AuditError>(())
    });
    audit.map(|audit| (findings, audit.to_json(), audit.to_html())).unwrap()
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn any_split_in_any_order_gives_the_audit_of_the_whole(
        (first, second, other) in (picks(14), picks(14), picks(4)),
        lengths in prop::collection::vec(1..7usize, 40),
        arrival in Just((0..40).collect_vec()).prop_shuffle(),
        buckets in 1..6usize,
    ) {
        let files = [file("b.json", &first), file("a.json", &second)];
        let other = file("other.json", &other);
        let rules = ["rotate180", "clues=-30", "ids", "labels", "distinct-solutions"];
        let auditor = rules.iter().fold(Auditor::new(), |auditor, rule| auditor.require(rule.parse().unwrap()));
        let start = Position::default();
        let whole = result([auditor.examine_other(start, &other), auditor.examine(start, &files.concat())?]);

        let mut lengths = lengths.into_iter();
        let mut parts = (0..other.len()).map(|at| auditor.examine_other(start.after(at), &other[at..=at])).collect_vec();
        for (input, mut rest) in (0..).zip(files.iter().map(Vec::as_slice)) {
            let cuts = std::iter::from_fn(|| rest.split_off(..lengths.next()?.min(rest.len())).filter(|cut| !cut.is_empty()));
            for (part, cut) in (0..).zip(cuts) {
                parts.push(auditor.examine(Position::new(input, part), cut)?);
            }
        }
        prop_assert_eq!(&as_shards(&parts), &whole);

        let parts = arrival.into_iter().filter_map(|at| parts.get(at).cloned()).collect_vec();
        prop_assert_eq!(&result([merged(parts.clone())]), &whole);

        let dealt = parts.into_iter().map(|part| part.split(NonZeroUsize::new(buckets).unwrap())).collect_vec();
        let settled = (0..buckets).rev().map(|number| {
            let mut bucket = merged(dealt.iter().map(|part| part[number].clone()));
            bucket.settle();
            bucket
        });
        prop_assert_eq!(&result([merged(settled)]), &whole);
    }
}

#[test]
fn changed_bytes_are_refused() {
    let bytes = Auditor::new().examine(Position::default(), &records("set", MULTIPLE)).unwrap().to_bytes();
    for at in 0..bytes.len() {
        let mut changed = bytes.clone();
        changed[at] ^= 2;
        let expected = match at {
            0..7 => BadPartial::Foreign,
            7 => BadPartial::Version(0),
            _ => BadPartial::Damaged,
        };
        assert_eq!(PartialAudit::from_bytes(&changed).unwrap_err(), expected);
        assert!(PartialAudit::from_bytes(&bytes[..at]).is_err());
    }
}

#[test]
fn buckets_share_the_keys_out() {
    let set = (0..64).map(|cell| puzzle(UNIQUE).with_given(Cell::new(cell / 9, cell % 9), 1).unwrap()).join("\n");
    let partial = Auditor::new().examine_other(Position::default(), &records("set", &set));
    let whole = partial.to_bytes().len();
    let buckets = partial.split(NonZeroUsize::new(4).unwrap());
    assert!(buckets.iter().all(|bucket| (whole / 10..whole / 2).contains(&bucket.to_bytes().len())));
}
