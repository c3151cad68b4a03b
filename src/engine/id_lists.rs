//! Many short lists of ids in two allocations.

use super::words::WordId;

/// A numbered sequence of lists of ids.
#[derive(Clone, Debug)]
pub(crate) struct IdLists {
    /// List `i` is `items[bounds[i]..bounds[i + 1]]`.
    bounds: Vec<u32>,
    items: Vec<u32>,
}

impl Default for IdLists {
    fn default() -> Self {
        Self { bounds: vec![0], items: Vec::new() }
    }
}

impl IdLists {
    pub(crate) fn with_capacity(lists: usize, items: usize) -> Self {
        let mut bounds = Vec::with_capacity(lists + 1);
        bounds.push(0);
        Self { bounds, items: Vec::with_capacity(items) }
    }

    pub(crate) fn append(&mut self, other: &Self) {
        self.bounds.extend(other.bounds[1..].iter().map(|bound| self.items.len() as u32 + bound));
        self.items.extend(&other.items);
    }

    /// A list for each id below `count`, to which each of the `groups` that holds the id adds
    /// `size(group)` entries. `write` is given the group's number, the group, the id's place in
    /// it, and the entries to fill.
    pub(super) fn by_member<'a>(
        count: usize,
        groups: impl Iterator<Item = &'a [WordId]> + Clone,
        size: impl Fn(&[WordId]) -> usize,
        write: impl Fn(usize, &[WordId], usize, &mut [u32]),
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
                bounds[id as usize] -= size(group) as u32;
                write(number, group, at, &mut items[bounds[id as usize] as usize..]);
            }
        }
        Self { bounds, items }
    }

    pub(crate) fn push(&mut self, list: impl IntoIterator<Item = u32>) {
        self.items.extend(list);
        self.bounds.push(self.items.len() as u32);
    }

    #[inline]
    pub(crate) fn get(&self, index: u32) -> &[u32] {
        let bounds = &self.bounds[index as usize..][..2];
        &self.items[bounds[0] as usize..bounds[1] as usize]
    }

    /// Shows `visit` the lists of `indexes` joined into long runs, until it returns true.
    ///
    /// A loop over each short list would end in a mispredicted branch, and so wait for one cache
    /// miss at a time. Here a list is copied with whatever follows it, at a fixed size.
    #[inline]
    pub(crate) fn any_joined(
        &self,
        indexes: &[u32],
        mut visit: impl FnMut(&[u32]) -> bool,
    ) -> bool {
        const WIDTH: usize = 16;
        const LISTS: usize = 16;
        let mut run = [0; LISTS * WIDTH];
        indexes.chunks(LISTS).any(|block| {
            let (mut filled, mut enough) = (0, false);
            for &index in block {
                let (list, from) = (self.get(index), self.bounds[index as usize] as usize);
                match self.items[from..].first_chunk::<WIDTH>().filter(|_| list.len() <= WIDTH) {
                    Some(padded) => {
                        run[filled..][..WIDTH].copy_from_slice(padded);
                        filled += list.len();
                    }
                    None => enough |= visit(list),
                }
            }
            enough | visit(&run[..filled])
        })
    }

    pub(crate) fn len(&self) -> usize {
        self.bounds.len() - 1
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &[u32]> + Clone {
        self.bounds.windows(2).map(|list| &self.items[list[0] as usize..list[1] as usize])
    }

    pub(crate) fn memory(&self) -> usize {
        4 * (self.bounds.len() + self.items.len())
    }
}
