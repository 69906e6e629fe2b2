//! Checks what each kind of evidence says about the position, and turns it into a proof form.

mod clues;
mod escapes;
mod exocet;
mod hardest;
mod links;
mod sets;

use super::cover::Cover;
use super::enumeration::Enumeration;
use super::{Argument, Board, Flaw, Supposition, Truth, deadly, forcing, require};
use crate::deduction::{Evidence, PencilledCell};
use crate::grid::{Candidate, Cell, Constraint, Digit, DigitSet, House};

pub(super) fn argument(evidence: &Evidence, board: &Board) -> Result<Argument, Flaw> {
    let claims = Claims { board };
    match evidence {
        Evidence::LastCell { house } => claims.last_cell(*house),
        Evidence::Single(constraint) => {
            let options = board.options(*constraint)?;
            require!(options.len() == 1, "the single has {} options at that point", options.len());
            claims.cover(vec![options], Vec::new())
        }
        Evidence::NakedSubset { house, cells, digits } => {
            claims.all_in(*house, cells)?;
            require!(claims.digits_of(cells) == *digits, "the cells have other candidates");
            claims.cells_cover(cells, *digits)
        }
        Evidence::HiddenSubset { house, cells, digits } => {
            claims.all_in(*house, cells)?;
            let truths = digits.iter().map(|digit| Constraint::House { house: *house, digit });
            let truths = claims.truths(truths)?;
            let outsider = truths.iter().flatten().find(|place| !cells.contains(&place.cell));
            require!(outsider.is_none(), "the digits have another place in {house}");
            claims.cover(truths, claims.truths(of_cells(cells))?)
        }
        Evidence::Fish { digit, base, cover, fins } => claims.fish(*digit, base, cover, fins),
        Evidence::Wing { digit, pivot, pincers: [a, b] } => claims.bent(*digit, &[*pivot, *a, *b]),
        Evidence::BentSubset { digit, cells } => claims.bent(*digit, cells),
        Evidence::SueDeCoq { crossing, parts } => claims.sue_de_coq(crossing, parts),
        Evidence::Chain { links, closed } => claims.chain(links, *closed),
        Evidence::Blossom { stem, petals } => claims.blossom(*stem, petals),
        Evidence::RemotePair { digits, cells } => claims.remote_pair(*digits, cells),
        Evidence::ColorTrap { digit, cluster } => claims.coloring(*digit, [cluster], &[]),
        Evidence::ColorWrap { digit, cluster, contact } => {
            let first = &cluster.colors[0];
            claims.coloring(*digit, [cluster], &[(*contact, [first, first])])
        }
        Evidence::MultiColorTrap { digit, clusters, contact } => {
            let firsts = clusters.each_ref().map(|it| &it.colors[0]);
            claims.coloring(*digit, clusters.each_ref(), &[(*contact, firsts)])
        }
        Evidence::MultiColorWrap { digit, clusters, contacts } => {
            let contact =
                |at: usize| (contacts[at], [&clusters[0].colors[0], &clusters[1].colors[at]]);
            claims.coloring(*digit, clusters.each_ref(), &[contact(0), contact(1)])
        }
        Evidence::Medusa { colors, rule } => claims.medusa(colors, rule),
        Evidence::Rectangle { digits, corners, avoidable, rule } => {
            let has_filled = corners.iter().any(|&it| board.grid().get(it).is_some());
            require!(has_filled == *avoidable, "only an avoidable rectangle has filled corners");
            claims.rectangle(deadly::rectangle_escapes(*corners, *digits, board)?, corners, rule)
        }
        Evidence::Bug { extra } => {
            claims.cover(vec![deadly::bug_escapes(vec![*extra], board)?], Vec::new())
        }
        Evidence::Loop { digits, cells, escape } => {
            claims.escape(deadly::loop_escapes(cells, *digits, board)?, escape)
        }
        Evidence::BugPlusN { extras, escape } => {
            claims.escape(deadly::bug_escapes(extras.clone(), board)?, escape)
        }
        Evidence::Direct { house, digit, after } => {
            let (pattern, mut left) = (argument(after, board)?, Vec::new());
            for place in board.options(Constraint::House { house: *house, digit: *digit })? {
                if !pattern.refutes(Supposition::new(place, true), board)? {
                    left.push(place);
                }
            }
            claims.cover(vec![left], Vec::new())
        }
        Evidence::Alignment { cells, excluders } => {
            let (cells, excluders) = (claims.pencilled(cells)?, claims.pencilled(excluders)?);
            board.spend(cells.len() * excluders.len())?;
            let sees_all = |&excluder: &Cell| cells.iter().all(|&it| board.sees(excluder, it));
            require!(excluders.iter().all(sees_all), "an excluder does not see all the cells");
            Enumeration::of(of_cells(&[cells, excluders].concat()), board)
                .map(Argument::Enumeration)
        }
        Evidence::Contradiction { links } => {
            forcing::contradiction(links, board).map(Argument::Refuted)
        }
        Evidence::Dilemma { branches } => forcing::dilemma(branches, board).map(Argument::Refuted),
        Evidence::Cases { of, branches } => {
            forcing::cases(board.options(*of)?, branches, board).map(Argument::Refuted)
        }
        Evidence::Refutation { links, empties } => {
            forcing::refutation(links, board.options(*empties)?, board).map(Argument::Refuted)
        }
        Evidence::Template { digit, after } => {
            Enumeration::of_digit(*digit, after, board).map(Argument::Enumeration)
        }
        Evidence::LockedSet(own) => claims.locked_set(own),
        Evidence::Exocet(own) => claims.exocet(own),
        Evidence::Tridagon(own) => claims.tridagon(own),
        Evidence::Fit(fit) => claims.fit(fit),
        Evidence::RegionSubset(subset) => claims.region_subset(subset),
        Evidence::Confinement(own) => claims.confinement(own),
        Evidence::Leftovers(own) => claims.leftovers(own),
        Evidence::Pattern(pattern) => {
            let of_house = |&house| {
                board.shape().digits().map(move |digit| Constraint::House { house, digit })
            };
            let constraints =
                of_cells(&pattern.cells).chain(pattern.houses.iter().flat_map(of_house));
            Enumeration::of(constraints, board).map(Argument::Enumeration)
        }
    }
}

fn of_cells(cells: &[Cell]) -> impl Iterator<Item = Constraint> {
    cells.iter().map(|&cell| Constraint::Cell { cell })
}

#[derive(Clone, Copy)]
struct Claims<'a> {
    board: &'a Board<'a>,
}

impl Claims<'_> {
    fn cover(self, truths: Vec<Truth>, limits: Vec<Vec<Candidate>>) -> Result<Argument, Flaw> {
        Cover::new(truths, limits, self.board).map(Argument::Cover)
    }

    fn truths(self, constraints: impl Iterator<Item = Constraint>) -> Result<Vec<Truth>, Flaw> {
        constraints.map(|it| self.board.options(it)).collect()
    }

    fn digits_of(self, cells: &[Cell]) -> DigitSet {
        cells.iter().fold(DigitSet::default(), |all, &cell| all | self.board.digits(cell))
    }

    /// The digit's candidates among the cells.
    fn places(self, digit: Digit, cells: &[Cell]) -> Vec<Candidate> {
        cells
            .iter()
            .map(|&cell| Candidate::new(cell, digit))
            .filter(|&it| self.board.has(it))
            .collect()
    }

    fn all_in(self, house: House, cells: &[Cell]) -> Result<(), Flaw> {
        let outsider = cells.iter().find(|&&cell| !self.board.is_in(house, cell));
        outsider.map_or(Ok(()), |cell| Err(format!("{cell} is not in {house}")))
    }

    /// The cells, if they have exactly the candidates that they are said to have.
    fn pencilled(self, cells: &[PencilledCell]) -> Result<Vec<Cell>, Flaw> {
        for PencilledCell { cell, digits } in cells {
            require!(
                self.board.digits(*cell) == *digits,
                "{cell} has other candidates at that point"
            );
        }
        Ok(cells.iter().map(|it| it.cell).collect())
    }

    /// The cells are the truths, and each of these digits can fill one of them at most.
    fn cells_cover(self, cells: &[Cell], digits: DigitSet) -> Result<Argument, Flaw> {
        let limits = digits.iter().map(|digit| self.places(digit, cells)).collect();
        self.cover(self.truths(of_cells(cells))?, limits)
    }
}
