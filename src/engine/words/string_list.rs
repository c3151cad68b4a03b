//! A list of strings in two allocations.

/// Strings stored end to end: no allocation and one offset for each.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct StringList {
    text: String,
    ends: Vec<usize>,
}

impl StringList {
    pub(crate) const fn new() -> Self {
        Self { text: String::new(), ends: Vec::new() }
    }

    pub(crate) fn with_capacity(strings: usize, bytes: usize) -> Self {
        Self { text: String::with_capacity(bytes), ends: Vec::with_capacity(strings) }
    }

    /// The memory that one more string of `bytes` bytes takes.
    pub(crate) const fn cost(bytes: usize) -> usize {
        bytes + size_of::<usize>()
    }

    #[inline]
    pub(crate) fn push(&mut self, string: &str) {
        self.text.push_str(string);
        self.ends.push(self.text.len());
    }

    pub(crate) fn append(&mut self, other: Self) {
        if self.is_empty() {
            return *self = other;
        }
        self.ends.extend(other.ends.iter().map(|end| self.text.len() + end));
        self.text.push_str(&other.text);
    }

    #[inline]
    pub(crate) fn get(&self, index: usize) -> &str {
        &self.text[self.range(index)]
    }

    /// As [`get`](Self::get), without the checks for character boundaries.
    #[inline]
    pub(crate) fn bytes(&self, index: usize) -> &[u8] {
        &self.text.as_bytes()[self.range(index)]
    }

    #[inline]
    fn range(&self, index: usize) -> std::ops::Range<usize> {
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        start..self.ends[index]
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.ends.len()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        (0..self.len()).map(|index| self.get(index))
    }

    /// The bytes of the longest string.
    pub(crate) fn longest(&self) -> usize {
        (0..self.len()).map(|index| self.range(index).len()).max().unwrap_or(0)
    }

    /// Every string, with nothing between them.
    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    pub(crate) fn memory(&self) -> usize {
        self.text.len() + size_of_val(&self.ends[..])
    }

    /// The place of the first entry that is not `before`, by binary search.
    pub(crate) fn partition_point(&self, before: impl Fn(&[u8]) -> bool) -> usize {
        let (mut low, mut high) = (0, self.len());
        while low < high {
            let middle = low.midpoint(high);
            if before(self.bytes(middle)) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        low
    }
}

impl<S: AsRef<str>> FromIterator<S> for StringList {
    fn from_iter<I: IntoIterator<Item = S>>(strings: I) -> Self {
        let strings = strings.into_iter();
        let mut list = Self::with_capacity(strings.size_hint().0, 0);
        for string in strings {
            list.push(string.as_ref());
        }
        list
    }
}
