//! Every puzzle seen so far, for finding the ones that come again.

use super::finding::Place;
use super::packed::Packed;
use super::partial::Key;
use crate::canon::canonical;
use hashbrown::HashTable;

/// Entries are kept in chunks, because one vector would need twice the memory each time it grew.
const CHUNK: usize = 1 << 14;

/// Hashes only say where to look: a match is always settled on the puzzles themselves. The canonical form is not
/// kept but worked out again when hashes meet, which halves the memory.
#[derive(Default)]
pub(super) struct Index {
    chunks: Vec<Vec<Entry>>,
    /// Each file with the number of its first entry.
    sources: Vec<(usize, String)>,
    /// The first puzzle of each class, by the hash of its canonical form.
    classes: Table,
    /// The later, different puzzles of the classes, by their own hash.
    disguises: Table,
}

struct Entry {
    puzzle: Packed,
    line: u64,
}

/// The earliest record that is the same puzzle; one that is written the same comes before one in disguise.
pub(super) struct Match {
    pub place: Place,
    /// How that record is written, if differently.
    pub original: Option<Packed>,
}

impl Index {
    pub fn find(&self, key: &Key) -> Option<Match> {
        self.classes.numbers(key.class).next()?;
        let mut written_alike = self.classes.numbers(key.class).chain(self.disguises.numbers(key.puzzle.hash()));
        if let Some(number) = written_alike.find(|&number| self.entry(number).puzzle == key.puzzle) {
            return Some(Match { place: self.place(number), original: None });
        }
        let form = canonical(&key.puzzle.puzzle());
        let number = self.classes.numbers(key.class).find(|&at| canonical(&self.entry(at).puzzle.puzzle()) == form)?;
        Some(Match { place: self.place(number), original: Some(self.entry(number).puzzle.clone()) })
    }

    /// As [`Index::find`], and remembers the key unless it is an exact repeat.
    pub fn insert(&mut self, source: &str, key: &Key) -> Option<Match> {
        let (found, number) = (self.find(key), self.classes.0.len() + self.disguises.0.len());
        match &found {
            None => self.classes.insert(key.class, number),
            Some(Match { original: Some(_), .. }) => self.disguises.insert(key.puzzle.hash(), number),
            Some(_) => return found,
        }
        if self.sources.last().is_none_or(|(_, last)| last != source) {
            self.sources.push((number, source.to_owned()));
        }
        let entry = Entry { puzzle: key.puzzle.clone(), line: key.line };
        match self.chunks.last_mut().filter(|chunk| chunk.len() < CHUNK) {
            Some(chunk) => chunk.push(entry),
            None => self.chunks.push(vec![entry]),
        }
        found
    }

    fn entry(&self, number: usize) -> &Entry {
        &self.chunks[number / CHUNK][number % CHUNK]
    }

    fn place(&self, number: usize) -> Place {
        let (_, source) = &self.sources[self.sources.partition_point(|&(first, _)| first <= number) - 1];
        Place { source: source.clone(), line: self.entry(number).line }
    }
}

/// Pairs of 32 bits of hash and an entry's number. Buckets are chosen by the other 32 bits.
#[derive(Default)]
struct Table(HashTable<(u32, u32)>);

impl Table {
    fn numbers(&self, hash: u64) -> impl Iterator<Item = usize> {
        let slots = self.0.iter_hash(spread(hash as u32));
        slots.filter(move |slot| slot.0 == hash as u32).map(|slot| slot.1 as usize)
    }

    fn insert(&mut self, hash: u64, number: usize) {
        let number = u32::try_from(number).expect("four billion puzzles in one process need a split into buckets");
        self.0.insert_unique(spread(hash as u32), (hash as u32, number), |slot| spread(slot.0));
    }
}

/// The table reads both ends of a hash.
fn spread(hash: u32) -> u64 {
    u64::from(hash).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::canon::disguise;
    use crate::puzzle::Puzzle;

    #[test]
    fn equal_hashes_alone_never_make_a_repeat() {
        let with_clues =
            |clues: usize| Puzzle::nine(std::array::from_fn(|at| if at < clues { at as u8 + 1 } else { 0 }));
        let mut index = Index::default();
        let mut insert = |line: u64, puzzle: &Puzzle| {
            let key = Key { class: 7, puzzle: Packed::new(puzzle), offset: 0, line, id: None };
            index.insert("set", &key).map(|found| (found.place.line, found.original.is_some()))
        };
        for clues in 1..=9 {
            assert_eq!(insert(clues as u64, &with_clues(clues)), None);
        }
        assert_eq!(insert(10, &with_clues(4)), Some((4, false)));
        assert_eq!(insert(11, &disguise(&with_clues(5), 1)), Some((5, true)));
        assert_eq!(insert(12, &disguise(&with_clues(5), 1)), Some((11, false)));
    }
}
