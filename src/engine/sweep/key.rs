//! A set of nearby squares, as bits. The states of a sweep are made of these.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};

/// Ordered as a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Key<WORDS> {
    pub const EMPTY: Self = Self([0; WORDS]);

    pub fn of(bits: impl IntoIterator<Item = usize>) -> Self {
        let mut key = Self::EMPTY;
        bits.into_iter().for_each(|bit| key.insert(bit));
        key
    }

    /// All the bits before `end`.
    pub fn below(end: usize) -> Self {
        Self(std::array::from_fn(|word| !u64::MAX.unbounded_shl(end.saturating_sub(64 * word) as u32)))
    }

    pub fn insert(&mut self, bit: usize) {
        self.0[bit / 64] |= 1 << (bit % 64);
    }

    pub fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    pub fn includes(self, other: Self) -> bool {
        other.without(self).is_empty()
    }

    /// The bits that are set, rising.
    pub fn bits(self) -> impl Iterator<Item = usize> {
        let (mut words, mut word) = (self.0, 0);
        std::iter::from_fn(move || {
            while *words.get(word)? == 0 {
                word += 1;
            }
            let lowest = words[word].trailing_zeros() as usize;
            words[word] &= words[word] - 1;
            Some(word << 6 | lowest)
        })
    }

    pub fn has(self, bit: usize) -> bool {
        self.0[bit / 64] >> (bit % 64) & 1 == 1
    }

    pub fn union(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }

    pub fn within(self, mask: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & mask.0[word]))
    }

    pub fn without(self, mask: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & !mask.0[word]))
    }

    /// Moves bit i to `places[i]`.
    pub fn moved(self, places: &[u16]) -> Self {
        let mut key = Self::EMPTY;
        for (word, mut bits) in self.0.into_iter().enumerate() {
            while bits != 0 {
                let place = usize::from(places[word << 6 | bits.trailing_zeros() as usize]);
                key.0[place / 64 % WORDS] |= 1 << (place % 64);
                bits &= bits - 1;
            }
        }
        key
    }

    /// Takes out the bits in `gaps`, and moves the higher ones down into their places.
    pub fn closed_up(self, gaps: Self) -> Self {
        gaps.bits().enumerate().fold(self, |key, (closed, gap)| {
            let above = |word: usize| key.0.get(word + 1).map_or(0, |above| above << 63);
            let (lower, shifted) =
                (Self::below(gap - closed), std::array::from_fn(|word| key.0[word] >> 1 | above(word)));
            key.within(lower).union(Self(shifted).without(lower))
        })
    }

    /// Appends its first few `bytes`, from which [`Self::read`] gets it back if it has no higher bits.
    pub fn write(self, bytes: usize, to: &mut Vec<u8>) {
        let end = to.len() + bytes;
        to.extend_from_slice(self.0.map(u64::to_le_bytes).as_flattened());
        to.truncate(end);
    }

    pub fn read(bytes: &[u8]) -> Self {
        let mut words = [[0; 8]; WORDS];
        words.as_flattened_mut()[..bytes.len()].copy_from_slice(bytes);
        Self(words.map(u64::from_le_bytes))
    }

    /// The first 64 bits.
    pub fn low(self) -> u64 {
        self.0[0]
    }
}

/// [`Key::moved`] for many keys. It looks up a byte at a time, if they are short enough for the tables to stay in the cache.
pub struct Mover<const WORDS: usize> {
    places: Vec<u16>,
    bytes: Vec<[Key<WORDS>; 256]>,
}

impl<const WORDS: usize> Mover<WORDS> {
    /// For about so many `keys`.
    pub fn new(places: &[u16], keys: usize) -> Self {
        let table = |places: &[u16]| {
            let mut table = [Key::EMPTY; 256];
            for byte in 1..1usize << places.len() {
                table[byte] = table[byte & (byte - 1)];
                table[byte].insert(places[byte.trailing_zeros() as usize].into());
            }
            table
        };
        let pays = places.len() <= 64 && keys >= if cfg!(test) { 8 } else { 256 };
        Self { places: places.into(), bytes: places.chunks(8).filter(|_| pays).map(table).collect() }
    }

    #[inline]
    pub fn moved(&self, key: Key<WORDS>) -> Key<WORDS> {
        if self.bytes.is_empty() {
            return key.moved(&self.places);
        }
        let parts = self.bytes.iter().zip(key.low().to_le_bytes());
        parts.fold(Key::EMPTY, |moved, (table, byte)| moved.union(table[usize::from(byte)]))
    }
}

impl<const WORDS: usize> FromIterator<usize> for Key<WORDS> {
    fn from_iter<Bits: IntoIterator<Item = usize>>(bits: Bits) -> Self {
        Self::of(bits)
    }
}

impl<const WORDS: usize> Default for Key<WORDS> {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<const WORDS: usize> Ord for Key<WORDS> {
    fn cmp(&self, other: &Self) -> Ordering {
        if WORDS == 1 { self.0[0].cmp(&other.0[0]) } else { self.0.iter().rev().cmp(other.0.iter().rev()) }
    }
}

impl<const WORDS: usize> PartialOrd for Key<WORDS> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<const WORDS: usize> Hash for Key<WORDS> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.iter().for_each(|&word| hasher.write_u64(word));
    }
}
