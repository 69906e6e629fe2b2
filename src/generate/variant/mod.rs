//! Variant puzzles: sketch a solution with more clues than it needs, then dig.
//!
//! | File | Job |
//! |---|---|
//! | `kinds` | The variants, and the items that need no solution |
//! | `sketch` | A solution and its clues, from `regions`, `lines`, `cages` and `marks` on a `board` |
//! | `dig` | Takes out the givens, then the clues |
//! | `killer` | Cages that cover the grid, which are mended instead |
//!
//! Every rule is written as an item and read back, so a puzzle is just what its line says.

mod board;
mod cages;
mod dig;
mod killer;
mod kinds;
mod lines;
mod marks;
mod regions;
mod sketch;

use board::Board;
use dig::Dug;
use killer::Cover;
pub use kinds::Variant;

use super::dig::Plan;
use super::judge::{Judge, Miss};
use super::{Generated, ImpossibleTargets, Symmetry, Target};
use crate::grid::{Grid, Shape};
use crate::limit::{Limit, Stopped, UNLIMITED, unstopped};
use crate::random::{Random, fingerprint};
use crate::rules::families::regions::NoBoxes;
use crate::rules::{Layout, RuleRegistry, Rules};
use crate::solve::{Solver, Sought};
use crate::techniques::Level;

const SMALLEST_SIZE: usize = 4;

/// After so many failures of one kind, a puzzle does without what they were for: a symmetry of its own
/// clues, a killer's lack of givens, or a use for each variant.
const PATIENCE: u32 = 48;

/// What all the puzzles of a variant generator share.
#[derive(Clone, Debug)]
pub(super) struct VariantSetter {
    layout: Layout,
    /// Sorted, and each once.
    variants: Vec<Variant>,
    plain: Board,
    symmetric: Board,
}

/// A cage, line or mark with its images under the symmetry, which go or stay together.
#[derive(Clone)]
struct Clue {
    variant: Variant,
    items: Vec<String>,
}

/// Makes one puzzle.
struct Maker<'a> {
    setter: &'a VariantSetter,
    plan: &'a Plan,
    solver: &'a Solver,
    judge: Option<&'a Judge>,
    random: Random,
    limit: &'a Limit,
}

impl Clue {
    fn new(variant: Variant, items: impl Iterator<Item = String>) -> Self {
        Self { variant, items: items.collect() }
    }
}

impl VariantSetter {
    /// There must be a variant.
    pub(super) fn new(size: usize, variants: &[Variant]) -> Result<Self, ImpossibleTargets> {
        let refuse = |cause| Err(ImpossibleTargets::new(Target::Size, cause));
        let Some(layout) = Layout::new(size, 1).ok().filter(|_| size >= SMALLEST_SIZE) else {
            let most = Layout::MAX_SIZE;
            return refuse(format!(
                "variants are made from {SMALLEST_SIZE}×{SMALLEST_SIZE} to {most}×{most}, not {size}×{size}"
            ));
        };
        let mut variants = variants.to_vec();
        variants.sort_unstable();
        variants.dedup();
        let plain = Board::new(layout.shape(), Symmetry::None);
        let setter = Self { layout, variants, symmetric: plain.clone(), plain };
        if let Err(error) = Shape::of_size(size) {
            if let Some(variant) = setter.among([Variant::Windoku, Variant::Disjoint]).next() {
                return refuse(format!("{error}, and {variant} needs them"));
            } else if !setter.has(Variant::Jigsaw) {
                return refuse(format!("{error}; add the variant jigsaw"));
            }
        }
        Ok(setter)
    }

    /// Refuses variants that have no grid, or none that a bounded search finds.
    pub(super) fn check(&self, plan: &Plan) -> Result<(), ImpossibleTargets> {
        let (size, random, limit) = (self.layout.size(), Random::new(0, 0), &UNLIMITED);
        let mut maker =
            Maker { setter: self, plan, solver: &plan.solver, judge: None, random, limit };
        // No jigsaw has a solution if the rows and columns alone have none.
        let mut items = self.shared_items();
        items.extend(self.has(Variant::Jigsaw).then(|| NoBoxes::NAME.to_owned()));
        let most_tries = if size > 9 { 32 } else { 255 };
        let mut cause = format!("no {size}×{size} grid was found for {self}; there may be none");
        for tries in 1..=most_tries {
            if unstopped(maker.sketch(&self.plain, tries)).is_some() {
                return Ok(());
            } else if tries.is_power_of_two()
                && matches!(
                    unstopped(maker.fill(&items, None, 2 * u64::from(tries))),
                    Sought::Absent
                )
            {
                cause = format!("no {size}×{size} grid exists for {self}");
                break;
            }
        }
        Err(ImpossibleTargets::new(Target::Variants, cause))
    }

    pub(super) fn shape(&self) -> Shape {
        self.layout.shape()
    }

    pub(super) fn variants(&self) -> &[Variant] {
        &self.variants
    }

    pub(super) fn set_symmetry(&mut self, symmetry: Symmetry) {
        self.symmetric = Board::new(self.shape(), symmetry);
    }

    pub(super) fn make(
        &self,
        plan: &Plan,
        judge: Option<&Judge>,
        (seed, index): (u64, u64),
        limit: &Limit,
    ) -> Result<Generated, Stopped> {
        let stream = fingerprint(&self.to_string()) ^ judge.map_or(0, |judge| judge.fingerprint);
        let random = Random::new(seed ^ stream, index);
        Maker { setter: self, plan, solver: &plan.solver, judge, random, limit }.run()
    }

    fn has(&self, variant: Variant) -> bool {
        self.variants.contains(&variant)
    }

    fn among<const N: usize>(&self, variants: [Variant; N]) -> impl Iterator<Item = Variant> {
        variants.into_iter().filter(|&it| self.has(it))
    }

    /// Cages on every cell would leave other clues nothing to do.
    fn is_all_cages(&self) -> bool {
        self.variants.iter().filter(|it| it.has_marks()).eq([&Variant::Killer])
    }

    /// How many cells each kind of line may cover.
    fn room_for_lines(&self) -> usize {
        let rivals = [Variant::Thermo, Variant::Arrow, Variant::Killer, Variant::EvenOdd];
        3 * self.shape().cell_count() / (1 + 3 * self.among(rivals).count())
    }

    fn shared_items(&self) -> Vec<String> {
        self.variants.iter().flat_map(|it| it.items()).map(|&item| item.to_owned()).collect()
    }

    fn empty_grid(&self, items: &mut dyn Iterator<Item = &String>) -> Grid {
        let items: Vec<String> = items.cloned().collect();
        let rules = Rules::read(self.layout.clone(), &items, RuleRegistry::built_in());
        Grid::new(self.shape()).under(rules.ok().expect("the generator writes sound items"))
    }
}

impl std::fmt::Display for VariantSetter {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.variants.iter().map(|it| it.name()).collect::<Vec<_>>().join(" with "))
    }
}

impl Maker<'_> {
    fn level(&self) -> Option<Level> {
        self.judge.and_then(|judge| judge.targets.level)
    }

    fn run(mut self) -> Result<Generated, Stopped> {
        let Self { setter, judge, limit, .. } = self;
        let is_large = setter.shape().is_large();
        let patience = if is_large { PATIENCE / 8 } else { PATIENCE };
        // What has been seen to work is never given up, however many sketches miss the targets.
        let (mut can_be_symmetric, mut can_cover, mut is_plain) = (false, false, false);
        let (mut tries, mut short_covers, mut flaws, mut too_hard) = (0, 0, 0, 0);
        loop {
            limit.check()?;
            tries += 1;
            is_plain |=
                !can_be_symmetric && tries > patience || !can_cover && short_covers >= patience;
            let board = if is_plain { &setter.plain } else { &setter.symmetric };
            let Some(mut sketch) = self.sketch(board, tries)? else { continue };
            (tries, can_be_symmetric) = (0, can_be_symmetric || !is_plain);
            if setter.is_all_cages() {
                match self.cover(&mut sketch, board)? {
                    Cover::Done(made) => return Ok(*made),
                    Cover::WantsGivens => {}
                    Cover::Short if !can_cover && short_covers >= 2 * patience => {}
                    Cover::Short => {
                        short_covers += 1;
                        continue;
                    }
                    Cover::Missed => {
                        (can_cover, short_covers) =
                            (can_cover || !is_plain, short_covers.min(patience));
                        continue;
                    }
                }
            }
            let Some(Dug { mut made, has_idle_variant }) = self.dig(&sketch)? else { continue };
            if (has_idle_variant || made.has_undecided_clues && !is_large) && flaws < patience {
                flaws += 1;
                continue;
            }
            let Some(judge) = judge else { return Ok(made) };
            let mut miss = judge.miss(made.puzzle.grid(), limit)?;
            // Under some rules, nearly every minimal puzzle is beyond even the extreme techniques.
            too_hard += u32::from(matches!(miss, Some(Miss::TooHard(_))));
            while too_hard > 1
                && matches!(miss, Some(Miss::TooHard(_)))
                && self.give_more(&mut made)
            {
                miss = judge.miss(made.puzzle.grid(), limit)?;
            }
            if miss.is_none() {
                return Ok(made);
            }
        }
    }

    /// Puts back a random orbit of givens, if one is gone.
    fn give_more(&mut self, made: &mut Generated) -> bool {
        let mut givens = made.puzzle.givens();
        let gone: Vec<_> =
            self.plan.orbits.iter().filter(|it| givens.get(it[0]).is_none()).collect();
        let Some(orbit) = gone.get(self.random.below(gone.len())) else { return false };
        orbit.iter().for_each(|&cell| givens.put(cell, made.solution.get(cell)));
        (made.puzzle, made.is_minimal) = (givens.into(), false);
        true
    }
}
