//! The audit of part of a set, in a form that can be stored, merged and shuffled.

use super::finding::Facts;
use super::packed::Packed;
use super::position::Order;
use super::tally::Tally;
use super::whole::Repeats;
use serde::{Deserialize, Serialize};
use std::num::NonZeroUsize;
use xxhash_rust::xxh3::xxh3_64;

/// The last byte is the version. It changes with any serialised type, with the hash and with the canonical form.
const MAGIC: &[u8; 8] = b"9fAudit\x01";

/// What an [`Auditor`](super::Auditor) found in some records, with the keys needed to find repeats among them.
///
/// Partial audits of different records merge in any order, and give the [`Audit`](super::Audit) of all those records.
/// Where one process cannot hold every key, [`split`](Self::split) each partial audit, merge the buckets of each
/// number, [`settle`](Self::settle) those, and merge what is left.
///
/// ```
/// use ninefold::{Audit, Auditor, PartialAudit, Position, ReadOptions};
///
/// let line = ".395........8...7.....1.9.41..4....3...........7...86...67.82...1..9...5.....1..8";
/// let mut merged = PartialAudit::default();
/// for (input, name) in [(1, "b.txt"), (0, "a.txt")] {
///     let records = ReadOptions::new().read(name, line.as_bytes())?.collect::<Result<Vec<_>, _>>()?;
///     let sent = Auditor::new().examine(Position::new(input, 0), &records)?.to_bytes();
///     merged.merge(PartialAudit::from_bytes(&sent)?);
/// }
/// let findings = Audit::new().add(merged);
/// assert_eq!((findings[0].source(), findings[0].to_string().as_str()), ("b.txt", "repeats a.txt:1"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct PartialAudit(pub(super) Contents);

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Contents {
    pub tally: Tally,
    pub findings: Vec<Facts>,
    pub keys: Vec<Run>,
    /// The keys of the set that leaks are looked for in.
    pub other_keys: Vec<Run>,
}

/// Keys from one stretch of one file, in order.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Run {
    pub start: Order,
    pub source: String,
    pub keys: Vec<Key>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Key {
    /// The hash of the canonical form.
    #[serde(with = "postcard::fixint::le")]
    pub class: u64,
    pub puzzle: Packed,
    /// The number of records since the start of the run.
    pub offset: usize,
    pub line: u64,
    pub id: Option<Box<str>>,
}

/// Why some bytes are not a [`PartialAudit`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BadPartial {
    /// They are something else.
    #[error("this is not a partial audit")]
    Foreign,
    /// They are in another version of the format.
    #[error("this partial audit is in format {0}, and this version of ninefold reads format {known}", known = MAGIC[7])]
    Version(u8),
    /// They have been cut short or changed.
    #[error("this partial audit is damaged")]
    Damaged,
}

impl PartialAudit {
    /// Takes in the partial audit of other records.
    pub fn merge(&mut self, Self(other): Self) {
        self.0.tally.merge(other.tally);
        self.0.findings.extend(other.findings);
        self.0.keys.extend(other.keys);
        self.0.other_keys.extend(other.other_keys);
    }

    /// Moves its records that many places later, for when their place was not known as they were examined.
    #[must_use]
    pub fn after(mut self, records: usize) -> Self {
        let Contents { tally, findings, keys, .. } = &mut self.0;
        let starts = keys.iter_mut().map(|run| &mut run.start).chain(tally.sources.values_mut());
        let positions = findings.iter_mut().map(|facts| &mut facts.position).chain(tally.labels.positions());
        starts.chain(positions).for_each(|position| *position = position.after(records));
        self
    }

    /// Deals the keys into buckets, so that a puzzle and all its disguises have the same bucket number on any
    /// machine. The counts and findings so far go into the first.
    pub fn split(self, buckets: NonZeroUsize) -> Vec<Self> {
        let Contents { tally, findings, keys, other_keys } = self.0;
        let contents = deal(keys, buckets).into_iter().zip(deal(other_keys, buckets));
        let mut parts: Vec<Self> =
            contents.map(|(keys, other_keys)| Self(Contents { keys, other_keys, ..Contents::default() })).collect();
        (parts[0].0.tally, parts[0].0.findings) = (tally, findings);
        parts
    }

    /// Finds the duplicates, isomorphs and leaks among the keys, and drops the keys.
    ///
    /// Nothing that is merged in afterwards is compared with them, so this must hold the whole set or a whole bucket.
    pub fn settle(&mut self) {
        Repeats::default().settle(&mut self.0);
    }

    /// The bytes to store or send. They carry a version and a checksum.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = postcard::to_extend(&self.0, MAGIC.to_vec()).expect("every part has a known length");
        bytes.extend(xxh3_64(&bytes).to_le_bytes());
        bytes
    }

    /// The inverse of [`PartialAudit::to_bytes`].
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, BadPartial> {
        match bytes.strip_prefix(&MAGIC[..7]).and_then(<[u8]>::first) {
            None => return Err(BadPartial::Foreign),
            Some(&version) if version != MAGIC[7] => return Err(BadPartial::Version(version)),
            Some(_) => {}
        }
        let whole = bytes.split_last_chunk().filter(|(summed, sum)| xxh3_64(summed).to_le_bytes() == **sum);
        let body = whole.and_then(|(summed, _)| summed.strip_prefix(MAGIC));
        body.and_then(|body| postcard::from_bytes(body).ok()).map(Self).ok_or(BadPartial::Damaged)
    }
}

fn deal(runs: Vec<Run>, buckets: NonZeroUsize) -> Vec<Vec<Run>> {
    let mut dealt: Vec<Vec<Run>> = vec![Vec::new(); buckets.get()];
    for Run { start, source, keys } in runs {
        for key in keys {
            let bucket = &mut dealt[(key.class >> 32) as usize % buckets];
            match bucket.last_mut().filter(|run| run.start == start) {
                Some(run) => run.keys.push(key),
                None => bucket.push(Run { start, source: source.clone(), keys: vec![key] }),
            }
        }
    }
    dealt
}
