//! The tridagon: twelve cells in four boxes that three digits cannot fill.

use std::collections::HashSet;
use std::ops::ControlFlow;

use crate::deduction::{self, Evidence, ProofShape, Step, TridagonRule};
use crate::grid::{CandidateGrid, Cell, DigitSet, Shape};
use crate::techniques::forcing::{MAX_LINKS, Nets};
use crate::techniques::{Definition, Findings, Level, Setting, Technique};

const MAX_GUARDIANS: Setting =
    Setting::new("max_guardians", 1..=16, "The most guardians.").with_default(8);

/// For each way to take one cell from each row and column of a box, the columns by row, and
/// whether it is an odd permutation: one that rises to the right, if it may wrap round.
const DIAGONALS: [([u8; 3], bool); 6] = [
    ([0, 1, 2], false),
    ([1, 2, 0], false),
    ([2, 0, 1], false),
    ([2, 1, 0], true),
    ([1, 0, 2], true),
    ([0, 2, 1], true),
];

/// The ways to take two of the three bands, or stacks.
const PAIRS: [[usize; 2]; 3] = [[0, 1], [0, 2], [1, 2]];

pub(in crate::techniques) fn tridagon() -> Definition {
    Definition::new("tridagon", "Tridagon", Level::Extreme, |it| Tridagon {
        max_guardians: it.value(&MAX_GUARDIANS),
        max_links: it.get(MAX_LINKS.name),
    })
    .described(
        "In a 9×9 grid, four boxes in two bands and two stacks each have a diagonal of empty \
         cells, which may wrap round. Three diagonals slope one way and one the other, and each \
         cell has two or all of three digits. Those cannot fill the twelve cells, so one of their \
         other candidates, the guardians, is true. A lone guardian is placed. Several are a \
         strong link: what follows from each by singles is true, and what rules out all is false.",
    )
    .with_setting(MAX_GUARDIANS)
    .with_setting(MAX_LINKS)
    .proving_by(ProofShape::Tridagon)
    .also_called(&["thors-hammer", "trivalue-oddagon", "chromatic-pattern"])
}

struct Tridagon {
    max_guardians: usize,
    max_links: Option<usize>,
}

#[derive(Clone, Copy)]
struct Diagonal {
    cells: [Cell; 3],
    is_odd: bool,
    guardian_count: usize,
}

impl Technique for Tridagon {
    fn find(&self, grid: &CandidateGrid, findings: &mut Findings) -> ControlFlow<()> {
        if grid.shape() != Shape::CLASSIC {
            return ControlFlow::Continue(());
        }
        let mut patterns = Vec::new();
        for digits in (0..1 << 9).map(DigitSet::from_bits).filter(|it| it.len() == 3) {
            findings.check_time()?;
            self.add_patterns(digits, grid, &mut patterns);
        }
        if patterns.is_empty() {
            return ControlFlow::Continue(());
        }
        patterns.sort_by_key(|pattern| pattern.guardians.len());
        let mut concluded = HashSet::new();
        for step in patterns.iter().filter_map(|pattern| direct_step(pattern, grid)) {
            if step.conclusions().fold(false, |is_new, it| concluded.insert(it) | is_new) {
                findings.report(step)?;
            }
        }
        let graph = findings.survey().graph(grid);
        let mut nets = Nets::new(findings, self.max_links);
        graph.candidate_ids().for_each(|_| nets.follow_next());
        for pattern in patterns.iter().filter(|it| it.guardians.len() > 1) {
            findings.check_time()?;
            let id_of =
                |&guardian| graph.candidate_ids().find(|&id| graph.candidate(id) == guardian);
            let guardians: Vec<_> = pattern.guardians.iter().filter_map(id_of).collect();
            let by =
                |rule| Evidence::Tridagon(deduction::Tridagon { rule, ..pattern.clone() }.into());
            nets.prove_by_cases(&guardians, |branches| by(TridagonRule::Cases(branches)));
            nets.refute_by_emptying(&guardians, |links| by(TridagonRule::Refutation(links)));
        }
        nets.report(findings)
    }
}

impl Tridagon {
    fn add_patterns(
        &self,
        digits: DigitSet,
        grid: &CandidateGrid,
        patterns: &mut Vec<deduction::Tridagon>,
    ) {
        let by_box = [0, 1, 2].map(|band| [0, 1, 2].map(|it| diagonals(band, it, digits, grid)));
        for ([top, bottom], [left, right]) in PAIRS.iter().flat_map(|&a| PAIRS.map(|b| (a, b))) {
            let boxes = [(top, left), (top, right), (bottom, left), (bottom, right)];
            let choices = boxes.map(|(band, stack)| &by_box[band][stack][..]);
            self.each_pattern(&choices, &mut Vec::new(), &mut |cells| {
                let of_cell = |&cell: &Cell| (grid.candidates(cell) - digits).in_cell(cell);
                let (guardians, rule) =
                    (cells.iter().flat_map(of_cell).collect(), TridagonRule::Direct);
                patterns.push(deduction::Tridagon { digits, cells, guardians, rule });
            });
        }
    }

    /// Goes on from the diagonals of the first boxes.
    fn each_pattern(
        &self,
        choices: &[&[Diagonal]; 4],
        chosen: &mut Vec<Diagonal>,
        visit: &mut dyn FnMut(Vec<Cell>),
    ) {
        let guardian_count: usize = chosen.iter().map(|it| it.guardian_count).sum();
        match choices.get(chosen.len()) {
            _ if guardian_count > self.max_guardians => {}
            Some(diagonals) => {
                for &diagonal in *diagonals {
                    chosen.push(diagonal);
                    self.each_pattern(choices, chosen, visit);
                    chosen.pop();
                }
            }
            // With no guardian the position has no solution, and there is nothing to conclude.
            None if guardian_count > 0 && chosen.iter().filter(|it| it.is_odd).count() % 2 == 1 => {
                visit(chosen.iter().flat_map(|it| it.cells).collect());
            }
            None => {}
        }
    }
}

/// Those of one box whose cells all have two or three of the digits.
fn diagonals(band: u8, stack: u8, digits: DigitSet, grid: &CandidateGrid) -> Vec<Diagonal> {
    let diagonal = |&(columns, is_odd): &([u8; 3], bool)| {
        let cells =
            [0, 1, 2].map(|row| Cell::new(3 * band + row, 3 * stack + columns[usize::from(row)]));
        let marks = cells.map(|cell| grid.candidates(cell));
        let guardian_count = marks.iter().map(|&it| (it - digits).len()).sum();
        let fits = marks.iter().all(|&it| (it & digits).len() >= 2);
        fits.then_some(Diagonal { cells, is_odd, guardian_count })
    };
    DIAGONALS.iter().filter_map(diagonal).collect()
}

/// Places a lone guardian, or eliminates the rivals of them all.
fn direct_step(pattern: &deduction::Tridagon, grid: &CandidateGrid) -> Option<Step> {
    let evidence = || Evidence::Tridagon(pattern.clone().into());
    let &[first, _, ..] = &pattern.guardians[..] else {
        return pattern.guardians.first().map(|&lone| Step::place(lone, evidence()));
    };
    let of_first = grid.candidates(first.cell).in_cell(first.cell);
    let victims: Vec<_> = (of_first.chain(grid.seeing_all(first.digit, [first.cell])))
        .filter(|&victim| pattern.guardians.iter().all(|&it| grid.are_rivals(victim, it)))
        .collect();
    (!victims.is_empty()).then(|| Step::eliminate(victims, evidence()))
}
