//! Alternating chains: strong links joined by weak ones, so that one of the two ends is true.
//!
//! They are one search. A technique only says which links it may use, and how many.

mod search;

use std::ops::{ControlFlow, RangeInclusive};

use super::shared::almost_locked::USUAL_MAX_CELLS;
use super::shared::links::Strong;
use super::{Definition, Findings, Level, Setting, Settings, Technique};
use crate::deduction::{ChainShape, LinkKind, ProofShape};
use crate::grid::{CandidateGrid, DigitSet};

const LONGEST: usize = CandidateGrid::MAX_SIZE * CandidateGrid::MAX_SIZE;
const MAX_LINKS: Setting =
    Setting::new("max_links", 2..=LONGEST, "The most strong links in a chain.");
pub(super) const MAX_SET_CELLS: Setting =
    Setting::new("max_set_cells", 2..=12, "The most cells in an almost locked set.")
        .with_default(USUAL_MAX_CELLS);

/// A cell with two candidates is the smallest almost locked set.
const OF_SETS: ChainShape = ChainShape::of(&[LinkKind::Bivalue, LinkKind::Set]);

pub(super) fn x_chain() -> Definition {
    Definition::new("x-chain", "X-Chain", Level::Expert, |it| Chain {
        strong: Strong::OneDigit(DigitSet::default()),
        ..Chain::open(2, it.get(MAX_LINKS.name))
    })
    .described(
        "Two or more conjugate pairs of one digit, each ending in a cell that sees the start \
         of the next. Cells that see both ends lose the digit. The shortest chain comes \
         first.",
    )
    .with_setting(MAX_LINKS)
    .for_jigsaws_too()
    .proving_by(ProofShape::Chain(ChainShape::of(&[LinkKind::ConjugatePair]).open()))
    .also_called(&["x-cycle"])
}

pub(super) fn xy_chain() -> Definition {
    Definition::new("xy-chain", "XY-Chain", Level::Expert, |it| Chain::open(2, it.get("max_cells")))
        .described(
            "Two or more two-candidate cells, each seeing the next, are entered on one digit and \
             left on the other. If both ends have z spare, cells that see both ends lose z. The \
             shortest chain comes first.",
        )
        .with_setting(Setting::new("max_cells", 2..=LONGEST, "The most cells in a chain."))
        .for_jigsaws_too()
        .proving_by(ProofShape::Chain(ChainShape::of(&[LinkKind::Bivalue]).open()))
        .also_called(&["y-chain"])
}

pub(super) fn aic() -> Definition {
    Definition::new("aic", "AIC", Level::Expert, |it| Chain::mixed(Strong::Pairs, it))
        .described(
            "An alternating inference chain of two or more strong links, each a two-candidate \
             cell or a conjugate pair, joined by weak links. Candidates that either end would \
             rule out are false. If the ends are weakly linked too, the chain is a loop, and that \
             holds for each of its weak links. The shortest chain comes first.",
        )
        .with_setting(MAX_LINKS)
        .for_jigsaws_too()
        .proving_by(ProofShape::Chain(ChainShape::of(&[
            LinkKind::Bivalue,
            LinkKind::ConjugatePair,
        ])))
        .also_called(&[
            "alternating-inference-chain",
            "nice-loop",
            "h-wing",
            "l-wing",
            "m-wing",
            "s-wing",
        ])
}

pub(super) fn grouped_aic() -> Definition {
    Definition::new("grouped-aic", "Grouped AIC", Level::Expert, |it| {
        Chain::mixed(Strong::Groups, it)
    })
    .described(
        "An AIC in which a node may be a group: a digit's places where a box and a line \
         cross, taken as one.",
    )
    .with_setting(MAX_LINKS)
    .for_jigsaws_too()
    .proving_by(ProofShape::Chain(ChainShape::of(&[
        LinkKind::Bivalue,
        LinkKind::ConjugatePair,
        LinkKind::Grouped,
    ])))
    .also_called(&["grouped-nice-loop"])
}

pub(super) fn als_aic() -> Definition {
    Definition::new("als-aic", "ALS-AIC", Level::Extreme, |it| {
        Chain::mixed(Strong::Groups, it).with_sets(it)
    })
    .described(
        "A grouped AIC in which a strong link may also join two digits of an almost locked \
         set. The set may take in one cell outside its house, if that cell sees all the set's \
         places for the digits that they share. In a loop, the set keeps its other digits, \
         and cells that see all of one lose it.",
    )
    .with_setting(MAX_LINKS)
    .with_setting(MAX_SET_CELLS)
    .for_jigsaws_too()
    .proving_by(ProofShape::Chain(ChainShape::of(&[
        LinkKind::Bivalue,
        LinkKind::ConjugatePair,
        LinkKind::Grouped,
        LinkKind::Set,
        LinkKind::BentSet,
    ])))
}

pub(super) fn als_xz() -> Definition {
    Definition::new("als-xz", "ALS-XZ", Level::Expert, |it| Chain {
        closes_loops: true,
        ..Chain::open(2, Some(2)).with_sets(it)
    })
    .described(
        "Two almost locked sets have a restricted common digit x: all its places in one see \
         all those in the other. Cells that see every z of both sets lose z. With two such \
         digits (doubly linked), both sets keep all their other digits.",
    )
    .with_setting(MAX_SET_CELLS)
    .for_jigsaws_too()
    .proving_by(ProofShape::Chain(OF_SETS.keeping_digits().at_most(2)))
    .also_called(&["als", "almost-locked-sets"])
}

pub(super) fn als_xy_wing() -> Definition {
    Definition::new("als-xy-wing", "ALS-XY-Wing", Level::Expert, |it| {
        Chain::open(3, Some(3)).with_sets(it)
    })
    .described(
        "An almost locked set has different restricted common digits with two others. Cells \
         that see every z of those two lose z.",
    )
    .with_setting(MAX_SET_CELLS)
    .for_jigsaws_too()
    .proving_by(ProofShape::Chain(OF_SETS.open().at_least(3).at_most(3)))
}

pub(super) fn als_chain() -> Definition {
    Definition::new("als-chain", "ALS Chain", Level::Extreme, |it| {
        Chain::open(3, it.get("max_sets")).with_sets(it)
    })
    .described(
        "Three or more almost locked sets, each joined to the next by a restricted common \
         digit that differs from the one before. Cells that see every z of the first and last \
         lose z. The shortest chain comes first.",
    )
    .with_setting(Setting::new("max_sets", 3..=LONGEST, "The most sets in a chain."))
    .with_setting(MAX_SET_CELLS)
    .for_jigsaws_too()
    .proving_by(ProofShape::Chain(OF_SETS.open().at_least(3)))
    .also_called(&["als-xy-chain"])
}

struct Chain {
    /// The digits of an X-chain are chosen anew in each position.
    strong: Strong,
    /// `None` if it uses no almost locked sets.
    max_set_cells: Option<usize>,
    /// In strong links.
    lengths: RangeInclusive<usize>,
    closes_loops: bool,
}

impl Chain {
    fn open(min_links: usize, max_links: Option<usize>) -> Self {
        let lengths = min_links..=max_links.unwrap_or(LONGEST);
        Self { strong: Strong::Cells, max_set_cells: None, lengths, closes_loops: false }
    }

    fn mixed(strong: Strong, settings: &Settings) -> Self {
        Self { strong, closes_loops: true, ..Self::open(2, settings.get(MAX_LINKS.name)) }
    }

    fn with_sets(self, settings: &Settings) -> Self {
        Self { max_set_cells: settings.get(MAX_SET_CELLS.name), ..self }
    }
}

impl Technique for Chain {
    fn find(&self, grid: &CandidateGrid, findings: &mut Findings) -> ControlFlow<()> {
        let survey = findings.survey();
        let is_classic = grid.grid().rules().is_none();
        let strong = match self.strong {
            Strong::OneDigit(_) if is_classic => Strong::OneDigit(findings.suspect_digits()),
            // A variant's weak links may rest on other digits too.
            Strong::OneDigit(_) => Strong::OneDigit(survey.overlays(grid).digits),
            other => other,
        };
        let has_no_news = match (strong, self.max_set_cells) {
            (Strong::OneDigit(digits), _) => digits.is_empty(),
            (Strong::Cells, None) => {
                is_classic && !survey.board(grid).has_new_pair(findings.last_failure())
            }
            _ => false,
        };
        if has_no_news {
            return ControlFlow::Continue(());
        }
        search::run(self, strong, grid, findings)
    }
}
