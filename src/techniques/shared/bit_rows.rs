//! A matrix of bits whose width is known only at run time.

pub(in crate::techniques) struct BitRows {
    width: usize,
    words: Vec<u64>,
}

impl BitRows {
    pub(in crate::techniques) fn new(rows: usize, columns: usize) -> Self {
        let width = columns.div_ceil(64);
        Self { width, words: vec![0; rows * width] }
    }

    /// The number of words in a row.
    pub(in crate::techniques) fn width(&self) -> usize {
        self.width
    }

    pub(in crate::techniques) fn row(&self, row: usize) -> &[u64] {
        &self.words[row * self.width..][..self.width]
    }

    pub(in crate::techniques) fn row_mut(&mut self, row: usize) -> &mut [u64] {
        &mut self.words[row * self.width..][..self.width]
    }

    pub(in crate::techniques) fn insert_if(&mut self, row: usize, column: usize, is_set: bool) {
        self.words[row * self.width + column / 64] |= u64::from(is_set) << (column % 64);
    }

    /// Adds `other` to each row that is a member of `rows`.
    pub(in crate::techniques) fn unite_each(
        &mut self,
        rows: impl Iterator<Item = u64>,
        other: &[u64],
    ) {
        // With its width known, a row of a 9×9 grid takes one or two vector operations.
        fn fixed<const N: usize>(
            words: &mut [u64],
            rows: impl Iterator<Item = usize>,
            other: [u64; N],
        ) {
            let all = words.as_chunks_mut::<N>().0;
            rows.for_each(|row| unite(&mut all[row], &other));
        }
        let rows = members(rows);
        match *other {
            [a] => fixed(&mut self.words, rows, [a]),
            [a, b] => fixed(&mut self.words, rows, [a, b]),
            [a, b, c] => fixed(&mut self.words, rows, [a, b, c]),
            [a, b, c, d] => fixed(&mut self.words, rows, [a, b, c, d]),
            _ => rows.for_each(|row| unite(self.row_mut(row), other)),
        }
    }

    pub(in crate::techniques) fn remove(&mut self, row: usize, column: usize) {
        self.words[row * self.width + column / 64] &= !(1 << (column % 64));
    }
}

pub(in crate::techniques) fn has(row: &[u64], column: usize) -> bool {
    row[column / 64] >> (column % 64) & 1 != 0
}

pub(in crate::techniques) fn unite(row: &mut [u64], other: &[u64]) {
    row.iter_mut().zip(other).for_each(|(word, other)| *word |= other);
}

/// The columns that are set, lowest first.
pub(in crate::techniques) fn members(
    mut words: impl Iterator<Item = u64>,
) -> impl Iterator<Item = usize> {
    let (mut word, mut end) = (0u64, 0);
    std::iter::from_fn(move || {
        while word == 0 {
            (word, end) = (words.next()?, end + 64);
        }
        let column = end - 64 + word.trailing_zeros() as usize;
        word &= word - 1;
        Some(column)
    })
}
