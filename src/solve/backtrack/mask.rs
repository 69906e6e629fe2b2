//! Words of the widths that grids need.

use std::ops::{BitAnd, BitOr, Not, Shl, Sub};
use std::panic::{RefUnwindSafe, UnwindSafe};

/// A set of a constraint's options: the digits of a cell, or the slots of a house.
pub(super) trait Mask:
    Copy
    + Eq
    + Send
    + Sync
    + UnwindSafe
    + RefUnwindSafe
    + 'static
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + Not<Output = Self>
    + Sub<Output = Self>
    + Shl<usize, Output = Self>
{
    const EMPTY: Self;
    const FIRST: Self;

    /// The lowest member of a mask that has any.
    fn lowest(self) -> usize;

    fn of(member: usize) -> Self {
        Self::FIRST << member
    }

    fn members(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let member = (self != Self::EMPTY).then(|| self.lowest())?;
            self = self & (self - Self::FIRST);
            Some(member)
        })
    }
}

macro_rules! masks {
    ($($word:ty),*) => {$(
        impl Mask for $word {
            const EMPTY: Self = 0;
            const FIRST: Self = 1;

            fn lowest(self) -> usize {
                self.trailing_zeros() as usize
            }
        }
    )*};
}

masks!(u16, u32, u64, u128);
