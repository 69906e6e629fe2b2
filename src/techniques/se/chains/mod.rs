//! Sudoku Explainer's chains. A chain's rating rests on its number of nodes, and so on the order in
//! which nodes are derived. Every search here keeps that order exactly, and saves time only by
//! leaving out what cannot win.
//!
//! | File | Job |
//! |---|---|
//! | `linear.rs`, `hops.rs`, `conflicts.rs` | Cycles and forcing chains, and the filter that guides their search |
//! | `propagation.rs` | What follows from one assumption |
//! | `cases.rs`, `branch.rs`, `shortest.rs` | Contradictions and case splits; their sizes and evidence; the filter for multiple chains |
//! | `lemma.rs`, `patterns.rs`, `nested.rs` | What a nested propagation adds when it runs dry |
//! | `length.rs` | What a chain's length adds to its rating |

mod branch;
mod cases;
mod conflicts;
mod hops;
mod lemma;
mod length;
mod linear;
mod nested;
mod patterns;
mod propagation;
mod shortest;

use std::ops::ControlFlow;
use std::rc::Rc;

use cases::CaseSearch;
use length::length_surcharge;
use nested::find_lemmas;
use propagation::Rules;
use shortest::Shortest;

use crate::deduction::{ChainShape, ForcingShape, LinkKind, ProofShape, SeRating, Step};
use crate::grid::{CandidateGrid, DigitSet, Uniqueness};
use crate::techniques::findings::unless_stopped;
use crate::techniques::shared::links::Links;
use crate::techniques::{Definition, Findings, Level, MAX_GRID, Setting, Technique};

const CHAIN_RATING: SeRating = SeRating::from_tenths(65);

const DEPTH: Setting = Setting::new(
    "depth",
    2..=7,
    "What may stand inside: 2 cycles and chains, 3 multiple chains too, 4 dynamic chains too, and 5 \
     to 7 chains that are nested themselves.",
)
.with_default(2);

pub(in crate::techniques) fn cycle_or_chain() -> Definition {
    Definition::new("cycle-or-chain", "Cycle or Chain", Level::Expert, |_| CycleOrChain)
        .described(
            "An alternating chain of single candidates that leads from a candidate to its \
             opposite, or that closes a cycle. Cells off a cycle lose a digit if they see it both \
             true and false on the cycle. The lowest rating comes first.",
        )
        .rated(CHAIN_RATING)
        .proving_by(ProofShape::Chain(
            ChainShape::of(&[LinkKind::Bivalue, LinkKind::ConjugatePair]).at_least(1),
        ))
        .also_called(&["bidirectional-cycle"])
}

pub(in crate::techniques) fn nishio() -> Definition {
    Definition::new("nishio", "Nishio", Level::Extreme, |_| Forcing::by(Rules::NISHIO))
        .described(
            "Assume that a candidate is true, or false, and follow its digit alone through hidden \
             singles to a contradiction.",
        )
        .rated(SeRating::from_tenths(75))
        .proving_by(ProofShape::Forcing(ForcingShape::OneDigit))
}

pub(in crate::techniques) fn multiple_forcing_chain() -> Definition {
    Definition::new("multiple-forcing-chain", "Multiple Forcing Chain", Level::Extreme, |_| {
        Forcing::by(Rules::MULTIPLE)
    })
    .described(
        "Chains from each candidate of a cell, or from each place of a digit in a house, end \
         alike. The cell, or the first place, has three candidates or more.",
    )
    .rated(SeRating::from_tenths(80))
    .proving_by(ProofShape::Forcing(ForcingShape::Linear))
}

pub(in crate::techniques) fn dynamic_forcing_chain() -> Definition {
    Definition::new("dynamic-forcing-chain", "Dynamic Forcing Chain", Level::Extreme, |_| {
        Forcing::by(Rules::dynamic(0))
    })
    .described(
        "Each link may rest on all that its branch has eliminated so far. An assumption leads \
         to a contradiction, or the same follows from a candidate and from its opposite, from \
         each candidate of a cell or from each place of a digit in a house.",
    )
    .rated(SeRating::from_tenths(85))
    .proving_by(ProofShape::Forcing(ForcingShape::Dynamic))
}

pub(in crate::techniques) fn dynamic_forcing_chain_plus() -> Definition {
    let (id, name) = ("dynamic-forcing-chain-plus", "Dynamic Forcing Chain Plus");
    Definition::new(id, name, Level::Extreme, |_| Forcing::by(Rules::dynamic(1)))
        .described(
            "A dynamic forcing chain whose branches may also use locked candidates, hidden and \
             naked pairs and X-Wings.",
        )
        .rated(SeRating::from_tenths(90))
        .proving_by(ProofShape::Forcing(ForcingShape::WithPatterns))
}

pub(in crate::techniques) fn nested_forcing_chain() -> Definition {
    Definition::new("nested-forcing-chain", "Nested Forcing Chain", Level::Extreme, |it| Forcing {
        rules: Rules::dynamic(it.value(&DEPTH)),
        max_grid: it.value(&MAX_GRID),
    })
    .described(
        "A dynamic forcing chain whose branches may use those patterns and whole chains. Each \
         depth takes many times as long as the one before, and no depth can settle a puzzle \
         with several solutions, so it is not tried there.",
    )
    .with_setting(DEPTH)
    .with_setting(MAX_GRID)
    .assuming(Uniqueness::Position)
    .rated(SeRating::from_tenths(95))
    .proving_by(ProofShape::Forcing(ForcingShape::Nested))
}

struct CycleOrChain;

impl Technique for CycleOrChain {
    fn find(&self, grid: &CandidateGrid, findings: &mut Findings) -> ControlFlow<()> {
        let implications = findings.survey().implications(grid);
        // A variant's overlays go by its rules too, but then they suspect only more.
        let (digits, wants_all) = (findings.survey().overlays(grid).digits, findings.wants_all());
        let found =
            linear::find(implications, &implications.start, digits, wants_all, findings.limit());
        for chain in unless_stopped(found)? {
            let evidence = chain.evidence(implications);
            let step = match chain.placement() {
                Some(id) => Step::place(implications.graph.candidate(id), evidence),
                None => Step::eliminate(
                    chain.victims.iter().map(|&it| implications.graph.candidate(it)),
                    evidence,
                ),
            };
            findings.report(step.harder_by(chain.rating().tenths() - CHAIN_RATING.tenths()))?;
        }
        ControlFlow::Continue(())
    }
}

struct Forcing {
    rules: Rules,
    max_grid: usize,
}

impl Forcing {
    fn by(rules: Rules) -> Self {
        Self { rules, max_grid: CandidateGrid::MAX_SIZE }
    }
}

impl Technique for Forcing {
    fn find(&self, grid: &CandidateGrid, findings: &mut Findings) -> ControlFlow<()> {
        let digits: DigitSet = match self.rules {
            Rules::NISHIO => findings.survey().overlays(grid).digits,
            _ => grid.shape().digits().collect(),
        };
        if digits.is_empty() || grid.shape().size() > self.max_grid {
            return ControlFlow::Continue(());
        }
        let implications = findings.survey().implications(grid);
        let mut shortest = None;
        if self.rules == Rules::MULTIPLE && !findings.wants_all() {
            let graph = &implications.graph;
            let ends = graph.pairs().iter().map(|&pair| graph.ends(pair)).collect();
            let links =
                Links::of_pairs(Rc::clone(graph), graph.pairs().to_vec(), ends, true).into();
            shortest = unless_stopped(Shortest::find(&links, findings.limit()))?;
            if shortest.is_none() {
                return ControlFlow::Continue(());
            }
        }
        let mut search = CaseSearch::new(
            implications,
            grid,
            &implications.start,
            self.rules,
            find_lemmas,
            findings.limit(),
        );
        let found = match shortest {
            Some(shortest) => search.find_shortest(digits, &shortest),
            None => search.find(digits, findings.wants_all()),
        };
        let depth_surcharge = 5 * (self.rules.depth.clamp(2, 4) as u16 - 2);
        for case in unless_stopped(found)? {
            let (evidence, _) = unless_stopped(search.explain(&case))?;
            let step = Step::decide(case.conclusion.meaning(&implications.graph), evidence);
            findings.report(step.harder_by(depth_surcharge + length_surcharge(case.size)))?;
        }
        ControlFlow::Continue(())
    }
}
