//! Which words are one letter apart.
//!
//! Small wildcard groups are expanded into links, the fastest form to search. Large ones
//! stay groups, since a group of n words has n(n - 1) links: memory follows the input.

use std::hash::BuildHasher;

use foldhash::fast::RandomState;

use super::{Halt, Meter, Packed, WordId, wildcard, word};

/// The most links for each word, on average, that expanding groups may add. English stays
/// below it at every word length.
const EXTRA_LINKS_PER_WORD: usize = 24;
const LARGEST_EXPANDED_GROUP: usize = 32;

/// A numbered sequence of lists of ids.
#[derive(Clone, Debug)]
pub(super) struct Lists {
    /// List `i` is `items[bounds[i]..bounds[i + 1]]`.
    bounds: Vec<u32>,
    items: Vec<u32>,
}

impl Default for Lists {
    fn default() -> Self {
        Self { bounds: vec![0], items: Vec::new() }
    }
}

impl Lists {
    /// For each id below `count`, what `tell` adds for each of the `groups` that holds it.
    /// `size` says how much that will be.
    fn by_member<'a>(
        count: usize,
        groups: impl Iterator<Item = &'a [WordId]> + Clone,
        size: impl Fn(&[WordId]) -> usize,
        tell: impl Fn(usize, &[WordId], usize, &mut [u32]),
    ) -> Self {
        let mut bounds = vec![0u32; count + 1];
        for group in groups.clone() {
            for &id in group {
                bounds[id as usize] += size(group) as u32;
            }
        }
        for id in 0..count {
            bounds[id + 1] += bounds[id];
        }
        // Each bound starts at its list's end, and filling moves it to the start.
        let mut items = vec![0; bounds[count] as usize];
        for (number, group) in groups.enumerate() {
            for (at, &id) in group.iter().enumerate() {
                let bound = &mut bounds[id as usize];
                *bound -= size(group) as u32;
                tell(number, group, at, &mut items[*bound as usize..]);
            }
        }
        Self { bounds, items }
    }

    pub(super) fn push(&mut self, list: impl IntoIterator<Item = u32>) {
        self.items.extend(list);
        self.bounds.push(self.items.len() as u32);
    }

    #[inline]
    pub(super) fn get(&self, index: u32) -> &[u32] {
        let bounds = &self.bounds[index as usize..][..2];
        &self.items[bounds[0] as usize..bounds[1] as usize]
    }

    pub(super) fn len(&self) -> usize {
        self.bounds.len() - 1
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &[u32]> + Clone {
        (0..self.len() as u32).map(|index| self.get(index))
    }

    pub(super) fn memory(&self) -> usize {
        4 * (self.bounds.len() + self.items.len())
    }
}

/// Two words one letter apart are linked or share exactly one large group, never both.
#[derive(Debug)]
pub(super) struct Graph {
    /// For each word, its neighbours in small groups.
    pub(super) links: Lists,
    /// For each word, its large groups.
    pub(super) groups: Lists,
    /// For each large group, its words.
    pub(super) members: Lists,
    /// The mean cost of following one word's links, for the meter.
    pub(super) steps_per_word: usize,
    /// A hash of each word's second half above the word's id, sorted.
    tails: Vec<u64>,
    hasher: RandomState,
}

impl Graph {
    pub(super) fn build(words: &Packed, meter: &mut dyn Meter) -> Result<Self, Halt> {
        let count = words.len();
        let all = wildcard::groups(words, meter)?;
        let largest = largest_to_expand(&all, count);
        let small = all.iter().filter(|group| group.len() <= largest);
        let large = all.iter().filter(|group| group.len() > largest);

        let link_count: usize = small.clone().map(|g| g.len() * (g.len() - 1)).sum();
        let member_count: usize = large.clone().map(<[_]>::len).sum();
        meter.spend(4 * (link_count + member_count))?;
        meter.hold(4 * link_count + 10 * member_count + 16 * count)?;
        let others = |_, group: &[WordId], at: usize, links: &mut [u32]| {
            for (slot, link) in links[..group.len() - 1].iter_mut().enumerate() {
                *link = group[slot + usize::from(slot >= at)];
            }
        };
        let links = Lists::by_member(count, small, |group| group.len() - 1, others);
        let mut members = Lists::default();
        large.for_each(|group| members.push(group.iter().copied()));
        let number = |number, _: &[WordId], _, groups: &mut [u32]| groups[0] = number as u32;
        let groups = Lists::by_member(count, members.iter(), |_| 1, number);

        meter.spend(16 * count)?;
        let hasher = RandomState::default();
        let tail = |(word, id)| hasher.hash_one(Self::halves(word).1) << 32 | id;
        let mut tails: Vec<u64> = words.iter().zip(0..).map(tail).collect();
        tails.sort_unstable();

        Ok(Self {
            links,
            groups,
            members,
            steps_per_word: 4 + (link_count + member_count) / count.max(1),
            tails,
            hasher,
        })
    }

    pub(super) fn word_count(&self) -> usize {
        self.links.len()
    }

    pub(super) fn has_large_groups(&self) -> bool {
        self.members.len() > 0
    }

    /// Splits a word between letters, at the same letter for all words of one length.
    pub(super) fn halves(word: &str) -> (&str, &str) {
        if word.is_ascii() {
            return word.split_at(word.len() / 2);
        }
        let head = word::letters(word).take(word::letter_count(word) / 2);
        word.split_at(head.map(str::len).sum())
    }

    /// Every word whose second half is `tail`, and rarely one that only hashes alike.
    pub(super) fn maybe_ending_with(&self, tail: &str) -> impl Iterator<Item = WordId> {
        let hash = self.hasher.hash_one(tail) << 32;
        self.tails[self.tails.partition_point(|&entry| entry < hash)..]
            .iter()
            .take_while(move |&&entry| entry >> 32 == hash >> 32)
            .map(|&entry| entry as WordId)
    }
}

/// The greatest size such that all groups up to it can be expanded within the allowance.
/// Pairs always are: as links they take less room than as groups.
fn largest_to_expand(groups: &Lists, word_count: usize) -> usize {
    let mut extra_links = [0; LARGEST_EXPANDED_GROUP + 1];
    for size in groups.iter().map(<[_]>::len) {
        if let Some(extra) = extra_links.get_mut(size) {
            *extra += size * (size - 2);
        }
    }
    // The cap keeps offsets within 32 bits.
    let mut allowance = (EXTRA_LINKS_PER_WORD * word_count).min(1 << 30);
    for (size, extra) in extra_links.into_iter().enumerate() {
        match allowance.checked_sub(extra) {
            Some(left) => allowance = left,
            None => return size - 1,
        }
    }
    LARGEST_EXPANDED_GROUP
}
