//! The moves between words, by id.
//!
//! Small groups are expanded into links, the fastest form to search. Large ones
//! stay groups, since a group of n words has n(n - 1) links: memory follows the input.

use crate::engine::id_lists::IdLists;
use crate::engine::meter::{Halt, Meter};
use crate::engine::words::WordId;

/// The most links for each word, on average, that expanding groups may add. English stays
/// below it at every word length.
const EXTRA_LINKS_PER_WORD: usize = 24;
const LARGEST_EXPANDED_GROUP: usize = 32;

/// Two words one move apart are linked or share exactly one large group, never both.
#[derive(Debug)]
pub(crate) struct Adjacency {
    /// For each word, its neighbours in small groups.
    pub(crate) links: IdLists,
    /// For each word, its large groups.
    pub(crate) groups: IdLists,
    /// For each large group, its words.
    pub(crate) members: IdLists,
    /// The mean cost of following one word's links, for the meter.
    pub(crate) steps_per_word: usize,
}

impl Adjacency {
    /// Joins every two of `count` words that share one of `all` the groups.
    pub(super) fn build(count: usize, all: &IdLists, meter: &dyn Meter) -> Result<Self, Halt> {
        // How many groups there are of each size that could be expanded.
        let mut sizes = [0; LARGEST_EXPANDED_GROUP + 1];
        let mut all_members = 0;
        for size in all.iter().map(<[_]>::len) {
            all_members += size;
            sizes.get_mut(size).into_iter().for_each(|groups| *groups += 1);
        }
        let largest = largest_to_expand(&sizes, count);
        let small = all.iter().filter(|group| group.len() <= largest);
        let link_count: usize = (2..=largest).map(|size| sizes[size] * size * (size - 1)).sum();
        let member_count =
            all_members - (2..=largest).map(|size| sizes[size] * size).sum::<usize>();
        meter.spend(4 * (link_count + member_count))?;
        meter.hold(4 * link_count + 10 * member_count + 8 * count)?;
        let others = |_, group: &[WordId], at: usize, links: &mut [u32]| {
            for (slot, link) in links[..group.len() - 1].iter_mut().enumerate() {
                *link = group[slot + usize::from(slot >= at)];
            }
        };
        let links = IdLists::by_member(count, small, |group| group.len() - 1, others);
        let mut members = IdLists::default();
        let large =
            all.iter().take_while(|_| member_count > 0).filter(|group| group.len() > largest);
        large.for_each(|group| members.push(group.iter().copied()));
        let number = |number, _: &[WordId], _, groups: &mut [u32]| groups[0] = number as u32;
        let groups = IdLists::by_member(count, members.iter(), |_| 1, number);

        Ok(Self {
            links,
            groups,
            members,
            steps_per_word: 4 + (link_count + member_count) / count.max(1),
        })
    }

    /// Shows `visit` the few links of `id` that `keep` picks. Which those are is a coin toss, so
    /// they are gathered with no branch to mispredict.
    #[inline]
    pub(crate) fn each_link(
        &self,
        id: WordId,
        keep: impl Fn(WordId) -> bool,
        mut visit: impl FnMut(WordId),
    ) {
        const BLOCK: usize = 32;
        let mut kept = [0; BLOCK];
        for block in self.links.get(id).chunks(BLOCK) {
            let mut count = 0;
            for &link in block {
                kept[count % BLOCK] = link;
                count += usize::from(keep(link));
            }
            kept[..count].iter().for_each(|&link| visit(link));
        }
    }

    pub(crate) fn word_count(&self) -> usize {
        self.links.len()
    }

    /// What a search of the whole graph costs, for the meter.
    pub(crate) fn steps_for_all(&self) -> usize {
        self.word_count() * self.steps_per_word
    }

    pub(crate) fn has_large_groups(&self) -> bool {
        self.members.len() > 0
    }
}

/// The size of the largest groups that become links.
///
/// Past the allowance the words are dense, as in a full table of variants, and reading each group
/// once is about twice as fast as following the links of even some of them. Pairs are always
/// expanded: as links they take less room than as groups.
fn largest_to_expand(sizes: &[usize], word_count: usize) -> usize {
    let extra_links = (3..sizes.len()).map(|size| sizes[size] * size * (size - 2));
    // The cap keeps offsets within 32 bits.
    let allowance = (EXTRA_LINKS_PER_WORD * word_count).min(1 << 30);
    if extra_links.sum::<usize>() <= allowance { LARGEST_EXPANDED_GROUP } else { 2 }
}
