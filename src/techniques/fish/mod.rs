//! Fish: a digit's places in k base houses lie in k cover houses, apart from any fins.
//!
//! Without a true fin, the base houses use up the digit in the cover houses. So a candidate of the
//! cover that is not the base's, and that sees every fin, is false.

mod search;

use std::ops::{ControlFlow, RangeInclusive};

use super::{Definition, Findings, Level, Setting, Settings, Technique};
use crate::deduction::{ProofShape, SeRating};
use crate::grid::CandidateGrid;

const MAX_FINS: Setting =
    Setting::new("max_fins", 0..=20, "The most fins that lie in one base house.").with_default(5);
const MAX_ENDO_FINS: Setting =
    Setting::new("max_endo_fins", 0..=10, "The most fins that lie in two.").with_default(2);

const fn max_size(default: usize) -> Setting {
    Setting::new("max_size", 2..=7, "The most base houses.").with_default(default)
}

pub(super) fn x_wing() -> Definition {
    Definition::new("x-wing", "X-Wing", Level::Hard, |_| Fish::of_lines(2, 0..=0))
        .described(
            "A digit's places in two rows lie in two columns, so the rest of those columns loses \
             it. Rows and columns may swap.",
        )
        .rated(SeRating::from_tenths(32))
        .with_se_scan()
        .for_jigsaws_too()
        .proving_by(ProofShape::Fish(2))
}

pub(super) fn swordfish() -> Definition {
    Definition::new("swordfish", "Swordfish", Level::Hard, |_| Fish::of_lines(3, 0..=0))
        .described(
            "A digit's places in three rows, two or three in each, lie in three columns, so the \
             rest of those columns loses it. Rows and columns may swap.",
        )
        .rated(SeRating::from_tenths(38))
        .with_se_scan()
        .for_jigsaws_too()
        .proving_by(ProofShape::Fish(3))
}

pub(super) fn jellyfish() -> Definition {
    Definition::new("jellyfish", "Jellyfish", Level::Hard, |_| Fish::of_lines(4, 0..=0))
        .described(
            "A digit's places in four rows, two to four in each, lie in four columns, so the rest \
             of those columns loses it. Rows and columns may swap.",
        )
        .rated(SeRating::from_tenths(52))
        .with_se_scan()
        .for_jigsaws_too()
        .proving_by(ProofShape::Fish(4))
}

pub(super) fn finned_x_wing() -> Definition {
    finned("finned-x-wing", "Finned X-Wing", 2)
        .described(
            "An X-Wing but for some more places in its rows, the fins. Only those of its \
             eliminations hold that see every fin. A corner may be missing (sashimi).",
        )
        .for_jigsaws_too()
        .proving_by(ProofShape::FinnedFish(2))
        .also_called(&["sashimi-x-wing", "sashimi", "finned-fish"])
}

pub(super) fn finned_swordfish() -> Definition {
    finned("finned-swordfish", "Finned Swordfish", 3)
        .described(
            "A Swordfish with fins, sashimi or not. Those of its eliminations hold that see every \
             fin.",
        )
        .for_jigsaws_too()
        .proving_by(ProofShape::FinnedFish(3))
        .also_called(&["sashimi-swordfish"])
}

pub(super) fn finned_jellyfish() -> Definition {
    finned("finned-jellyfish", "Finned Jellyfish", 4)
        .described(
            "A Jellyfish with fins, sashimi or not. Those of its eliminations hold that see every \
             fin.",
        )
        .for_jigsaws_too()
        .proving_by(ProofShape::FinnedFish(4))
        .also_called(&["sashimi-jellyfish"])
}

pub(super) fn franken_fish() -> Definition {
    complex("franken-fish", "Franken Fish", Form::Franken, max_size(4))
        .described(
            "A fish, finned or not, of rows against columns, with at least one box among its base \
             or cover houses. A place in two base houses counts as a fin. The smallest fish comes \
             first.",
        )
        .for_jigsaws_too()
        .proving_by(ProofShape::FrankenFish)
        .also_called(&["franken-x-wing", "franken-swordfish", "franken-jellyfish"])
}

pub(super) fn mutant_fish() -> Definition {
    complex("mutant-fish", "Mutant Fish", Form::Mutant, max_size(6))
        .described(
            "A fish, finned or not, whose base and cover houses are not rows against columns, \
             even with the boxes left aside. The smallest fish comes first.",
        )
        .for_jigsaws_too()
        .proving_by(ProofShape::MutantFish)
        .also_called(&["mutant-x-wing", "mutant-swordfish", "mutant-jellyfish"])
}

fn finned(id: &'static str, name: &'static str, size: usize) -> Definition {
    // The fins of a fish of lines all lie in one box.
    Definition::new(id, name, Level::Expert, move |_| Fish::of_lines(size, 1..=usize::MAX))
}

fn complex(id: &'static str, name: &'static str, form: Form, max_size: Setting) -> Definition {
    let size_setting = max_size.clone();
    Definition::new(id, name, Level::Extreme, move |it: &Settings| Fish {
        form,
        sizes: 2..=it.value(&size_setting),
        fins: 0..=it.value(&MAX_FINS),
        max_endo_fins: it.value(&MAX_ENDO_FINS),
    })
    .with_setting(max_size)
    .with_setting(MAX_FINS)
    .with_setting(MAX_ENDO_FINS)
}

/// Which kinds of house a fish has.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    /// Rows against columns.
    Lines,
    /// The same, with boxes among them.
    Franken,
    /// Any other.
    Mutant,
}

struct Fish {
    form: Form,
    sizes: RangeInclusive<usize>,
    /// Not counting the endo-fins.
    fins: RangeInclusive<usize>,
    max_endo_fins: usize,
}

impl Fish {
    fn of_lines(size: usize, fins: RangeInclusive<usize>) -> Self {
        Self { form: Form::Lines, sizes: size..=size, fins, max_endo_fins: 0 }
    }

    fn may_have_fins(&self) -> bool {
        self.form != Form::Lines || *self.fins.end() > 0
    }
}

impl Technique for Fish {
    fn find(&self, grid: &CandidateGrid, findings: &mut Findings) -> ControlFlow<()> {
        // Where rows stand in for the boxes, a franken fish would be a plain one.
        if self.form != Form::Lines && grid.grid().rules().is_some_and(|it| !it.layout().is_tiled())
        {
            return ControlFlow::Continue(());
        }
        search::run(self, grid, findings)
    }
}
