//! What a technique declares about its evidence, so that nothing stronger passes under its name.

use super::{LinkKind, StrongLink};

/// The form that every proof of a technique has. A [`Definition`](crate::Definition) declares one,
/// and a [`Verifier`](crate::Verifier) rejects a step of that technique that has another.
// The hidden variants have no `Proof` to build them, so they are not part of the API.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum ProofShape {
    /// Nothing is declared, so any sound proof will do.
    Any,
    /// A house has one empty cell.
    #[doc(hidden)]
    LastCell,
    /// So many cells of a house with as many digits. One is a naked single.
    NakedSubset(usize),
    /// So many digits of a house with as many places. One is a hidden single.
    HiddenSubset(usize),
    /// A fish of one house, where a box and a line cross.
    LockedCandidates,
    /// So many rows against as many columns, with no fins.
    Fish(usize),
    /// The same, with fins.
    FinnedFish(usize),
    /// Rows against columns, with boxes among them.
    FrankenFish,
    /// Any other fish.
    MutantFish,
    /// A pivot with so many candidates, and two pincers.
    Wing(usize),
    /// So many cells with as many digits, of which one could stand in two of them.
    BentSubset(usize),
    /// A crossing of a box and a line, with cells in both.
    #[doc(hidden)]
    SueDeCoq,
    /// An alternating chain.
    Chain(ChainShape),
    /// A stem cell with an almost locked set for each candidate.
    Blossom,
    /// Four or more cells with the same two candidates.
    #[doc(hidden)]
    RemotePair,
    /// One digit's cluster of two colours.
    #[doc(hidden)]
    SimpleColoring,
    /// Two such clusters.
    #[doc(hidden)]
    MultiColoring,
    /// A cluster of two colours across digits.
    #[doc(hidden)]
    Medusa,
    /// The ways to complete one digit.
    #[doc(hidden)]
    Template,
    /// A rectangle of empty cells, in types 1 to 6.
    #[doc(hidden)]
    UniqueRectangle,
    /// A rectangle of empty cells, with a digit confined on one corner's lines.
    #[doc(hidden)]
    HiddenRectangle,
    /// A rectangle with filled corners.
    #[doc(hidden)]
    AvoidableRectangle,
    /// Cells that must not all be left with the same two digits, such as a unique rectangle.
    DeadlyLoop,
    /// The one candidate that averts a bivalue universal grave.
    #[doc(hidden)]
    BugPlusOne,
    /// Any number of candidates, of which one must avert a bivalue universal grave.
    BugPlusN,
    /// The ways to fill so many cells.
    #[doc(hidden)]
    Alignment(usize),
    /// A hidden single, after the eliminations of a pattern of this shape.
    #[doc(hidden)]
    Direct(&'static ProofShape),
    /// Branches that start from assumptions.
    #[doc(hidden)]
    Forcing(ForcingShape),
    /// What follows from a variant's rules.
    #[doc(hidden)]
    Clues(ClueShape),
    /// A locked set around four pivots.
    #[doc(hidden)]
    SkLoop,
    /// A locked set where rows and columns cross.
    #[doc(hidden)]
    Msls,
    /// A junior exocet.
    #[doc(hidden)]
    Exocet,
    /// A tridagon, with branches of singles at most.
    #[doc(hidden)]
    Tridagon,
}

/// Which of a variant's clues a proof may use, and how.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ClueShape {
    /// A rule about one cell.
    Mark,
    /// A rule that ties cells to one whose digits are known.
    Pair,
    /// The bounds of one clue.
    Bounds,
    /// The sets of digits, or the ways, that fit one clue.
    Ways,
    /// A digit that one clue holds.
    Holds,
    /// The rule of 45 in one region.
    OneHouse,
    /// The same in several.
    SeveralHouses,
    /// What one clue or sum asks of cells outside it.
    Blocked,
    /// Two clues or sums.
    Two,
    /// A region, with any clues.
    Region,
    /// A digit's places in so many regions.
    Confinement(usize),
    /// The law of leftovers.
    Leftovers,
}

impl ProofShape {
    pub(crate) fn is_single(self) -> bool {
        matches!(self, Self::LastCell | Self::NakedSubset(1) | Self::HiddenSubset(1))
    }
}

/// How much the branches of a forcing proof may rely on.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ForcingShape {
    /// Cases, in which each link rests on the one before alone.
    Linear,
    /// Cases, or a constraint left empty. Each link may rest on any before it.
    Net,
    /// A contradiction that keeps to one digit.
    OneDigit,
    /// Any branches of singles.
    Dynamic,
    /// Those, with locked candidates, pairs and X-Wings.
    WithPatterns,
    /// Those, with chains and forcing proofs.
    Nested,
}

/// The links that a chain may have.
///
/// ```
/// use nonetto::{ChainShape, LinkKind, ProofShape};
///
/// let x_chain = ProofShape::Chain(ChainShape::of(&[LinkKind::ConjugatePair]));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct ChainShape {
    pub(super) kinds: &'static [LinkKind],
    pub(super) min_links: usize,
    pub(super) max_links: usize,
    pub(super) keeps_digits: bool,
    pub(super) may_close: bool,
    pub(super) test: fn(&[StrongLink]) -> bool,
}

impl ChainShape {
    /// Two or more strong links of these kinds, in a chain or a loop.
    pub const fn of(kinds: &'static [LinkKind]) -> Self {
        Self {
            kinds,
            min_links: 2,
            max_links: usize::MAX,
            keeps_digits: false,
            may_close: true,
            test: |_| true,
        }
    }

    /// The fewest strong links.
    #[must_use]
    pub(crate) const fn at_least(self, min_links: usize) -> Self {
        Self { min_links, ..self }
    }

    /// The most strong links.
    #[must_use]
    pub(crate) const fn at_most(self, max_links: usize) -> Self {
        Self { max_links, ..self }
    }

    /// Each weak link joins places of one digit, and both ends have one digit too.
    #[must_use]
    pub(crate) const fn keeping_digits(self) -> Self {
        Self { keeps_digits: true, ..self }
    }

    /// It [keeps digits](Self::keeping_digits), and is no loop.
    #[must_use]
    pub(crate) const fn open(self) -> Self {
        Self { may_close: false, ..self.keeping_digits() }
    }

    /// A further test, for a pattern whose name rests on where its links lie. It sees only chains
    /// that hold and that fit the rest of the shape.
    #[must_use]
    pub(crate) const fn such_that(self, test: fn(&[StrongLink]) -> bool) -> Self {
        Self { test, ..self }
    }
}
