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

    pub(in crate::techniques) fn row(&self, row: usize) -> &[u64] {
        &self.words[row * self.width..][..self.width]
    }

    pub(in crate::techniques) fn set_row(
        &mut self,
        row: usize,
        columns: impl Iterator<Item = usize>,
    ) {
        let words = &mut self.words[row * self.width..][..self.width];
        words.fill(0);
        columns.for_each(|column| words[column / 64] |= 1 << (column % 64));
    }
}

pub(in crate::techniques) fn has(row: &[u64], column: usize) -> bool {
    row[column / 64] >> (column % 64) & 1 != 0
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
