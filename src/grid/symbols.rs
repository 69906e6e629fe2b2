//! How digits are written.

use std::fmt::{self, Write};
use std::str::FromStr;
use std::sync::Arc;

use super::{Candidate, Digit, Shape};

/// The standard symbols: `1`–`9`, `A`–`Z`, `a`–`z`, then accented letters up to the largest size.
const STANDARD: [char; Shape::MAX_SIZE] = {
    let ranges = [('1', '9'), ('A', 'Z'), ('a', 'z'), ('À', 'Ö'), ('Ø', 'ö'), ('ø', 'ý')];
    let mut symbols = ['.'; Shape::MAX_SIZE];
    let (mut range, mut filled) = (0, 0);
    while range < ranges.len() {
        let mut code = ranges[range].0 as u8;
        while code <= ranges[range].1 as u8 {
            symbols[filled] = code as char;
            (filled, code) = (filled + 1, code + 1);
        }
        range += 1;
    }
    assert!(filled == Shape::MAX_SIZE);
    symbols
};

/// The n distinct characters that stand for a grid's digits. Parse one from a string.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Symbols {
    count: u8,
    /// `None` for the standard symbols, so that the common case allocates nothing. The pointer is
    /// a thin one, as batches move millions of grids.
    custom: Option<Arc<Vec<char>>>,
}

/// Why a string is not a list of symbols. `position` counts characters from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages describe the variants")]
pub enum SymbolsError {
    #[error("the symbol {symbol:?} is repeated")]
    Repeated { symbol: char, position: usize },
    #[error("'.' marks an empty cell and cannot be a symbol")]
    Dot { position: usize },
    #[error("white space ({symbol:?}) cannot be a symbol")]
    WhiteSpace { symbol: char, position: usize },
    #[error("a control character ({symbol:?}) cannot be a symbol")]
    Control { symbol: char, position: usize },
    #[error("there must be from 1 to {} symbols", Shape::MAX_SIZE)]
    Count,
}

impl SymbolsError {
    pub(crate) fn position(&self) -> usize {
        match *self {
            Self::Repeated { position, .. }
            | Self::Dot { position }
            | Self::WhiteSpace { position, .. }
            | Self::Control { position, .. } => position,
            Self::Count => 1,
        }
    }
}

impl Symbols {
    /// The usual symbols for a shape: `1` to `9`, then `A` to `Z`, `a` to `z` and accented letters.
    pub const fn standard(shape: Shape) -> Self {
        Self { count: shape.side(), custom: None }
    }

    /// The symbols, in the digits' order.
    pub fn as_slice(&self) -> &[char] {
        self.custom.as_deref().map_or(&STANDARD[..usize::from(self.count)], Vec::as_slice)
    }

    /// How a digit is written; `?` if it is not one of this list's.
    pub fn symbol(&self, digit: Digit) -> char {
        self.as_slice().get(digit.index()).copied().unwrap_or('?')
    }

    /// The digit that a character stands for.
    pub fn digit(&self, symbol: char) -> Option<Digit> {
        let index = self.as_slice().iter().position(|&known| known == symbol)?;
        Some(Digit::from_index(index as u8))
    }

    /// A candidate as traces write it: `r1c2=5`.
    pub(crate) fn notation(&self, Candidate { cell, digit }: Candidate) -> String {
        format!("{cell}={}", self.symbol(digit))
    }
}

impl FromStr for Symbols {
    type Err = SymbolsError;

    fn from_str(text: &str) -> Result<Self, SymbolsError> {
        let symbols: Vec<char> = text.chars().take(Shape::MAX_SIZE + 1).collect();
        if !(1..=Shape::MAX_SIZE).contains(&symbols.len()) {
            return Err(SymbolsError::Count);
        }
        for (position, &symbol) in (1..).zip(&symbols) {
            if symbol == '.' {
                return Err(SymbolsError::Dot { position });
            } else if symbol.is_whitespace() {
                return Err(SymbolsError::WhiteSpace { symbol, position });
            } else if symbol.is_control() {
                return Err(SymbolsError::Control { symbol, position });
            } else if symbols[..position - 1].contains(&symbol) {
                return Err(SymbolsError::Repeated { symbol, position });
            }
        }
        let count = symbols.len() as u8;
        Ok(Self { count, custom: (!STANDARD.starts_with(&symbols)).then(|| symbols.into()) })
    }
}

impl fmt::Display for Symbols {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_slice().iter().try_for_each(|&symbol| f.write_char(symbol))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_standard_symbols_are_valid_at_every_size() {
        for side in 1..=11 {
            let standard = Symbols::standard(Shape::square(side * side).unwrap());
            assert_eq!(standard.to_string().parse(), Ok(standard));
        }
    }
}
