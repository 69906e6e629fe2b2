//! Checks what each kind of evidence says about the position, and turns it into a proof form.

use std::collections::HashMap;

use super::cover::Cover;
use super::enumeration::Enumeration;
use super::implication::Clauses;
use super::{Board, Flaw, Proof, Truth, deadly, forcing, require};
use crate::deduction::{
    Cluster, Evidence, Ground, LockedPart, MedusaRule, Node, PencilledCell, RectangleRule,
    StrongLink,
};
use crate::grid::{Candidate, Cell, Constraint, Digit, DigitSet, House};

pub(super) fn proof(evidence: &Evidence, board: &Board) -> Result<Proof, Flaw> {
    let claims = Claims(board);
    match evidence {
        Evidence::LastCell { house } => claims.last_cell(*house),
        Evidence::Single(constraint) => claims.cover(vec![board.options(*constraint)?], Vec::new()),
        Evidence::NakedSubset { house, cells, digits } => {
            claims.all_in(*house, cells)?;
            require!(claims.digits_of(cells) == *digits, "the cells have other candidates");
            claims.cells_cover(cells, *digits)
        }
        Evidence::HiddenSubset { house, cells, digits } => {
            claims.all_in(*house, cells)?;
            let truths = digits.iter().map(|digit| Constraint::House { house: *house, digit });
            claims.cover(claims.truths(truths)?, claims.truths(of_cells(cells))?)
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
            claims.cover(vec![deadly::grave_escapes(vec![*extra], board)?], Vec::new())
        }
        Evidence::Cases { of, branches } => {
            forcing::cases(*of, branches, board).map(Proof::Refuted)
        }
        Evidence::Refutation { links, empties } => {
            forcing::refutation(links, *empties, board).map(Proof::Refuted)
        }
        Evidence::Template { digit, after } => {
            Enumeration::of_digit(*digit, after, board).map(Proof::Enumeration)
        }
        Evidence::Pattern(pattern) => {
            let of_house = |&house| {
                board.shape().digits().map(move |digit| Constraint::House { house, digit })
            };
            let constraints =
                of_cells(&pattern.cells).chain(pattern.houses.iter().flat_map(of_house));
            Enumeration::of(constraints, board).map(Proof::Enumeration)
        }
    }
}

fn of_cells(cells: &[Cell]) -> impl Iterator<Item = Constraint> {
    cells.iter().map(|&cell| Constraint::Cell { cell })
}

/// Two cells that see each other, with the colour that each must have.
type Contact<'a> = ([Cell; 2], [&'a Vec<Cell>; 2]);

#[derive(Clone, Copy)]
struct Claims<'a>(&'a Board<'a>);

/// The patterns that rest on a set cover.
impl Claims<'_> {
    fn cover(self, truths: Vec<Truth>, limits: Vec<Vec<Candidate>>) -> Result<Proof, Flaw> {
        Cover::new(truths, limits, self.0).map(Proof::Cover)
    }

    fn truths(self, constraints: impl Iterator<Item = Constraint>) -> Result<Vec<Truth>, Flaw> {
        constraints.map(|it| self.0.options(it)).collect()
    }

    fn digits_of(self, cells: &[Cell]) -> DigitSet {
        cells.iter().fold(DigitSet::default(), |all, &cell| all | self.0.digits(cell))
    }

    /// The digit's candidates among the cells.
    fn places(self, digit: Digit, cells: &[Cell]) -> Vec<Candidate> {
        cells.iter().map(|&cell| Candidate::new(cell, digit)).filter(|&it| self.0.has(it)).collect()
    }

    fn all_in(self, house: House, cells: &[Cell]) -> Result<(), Flaw> {
        let outsider = cells.iter().find(|&&cell| !self.0.is_in(house, cell));
        outsider.map_or(Ok(()), |cell| Err(format!("{cell} is not in {house}")))
    }

    /// The cells, if they have exactly the candidates that they are said to have.
    fn pencilled(self, cells: &[PencilledCell]) -> Result<Vec<Cell>, Flaw> {
        for PencilledCell { cell, digits } in cells {
            require!(self.0.digits(*cell) == *digits, "{cell} has other candidates at that point");
        }
        Ok(cells.iter().map(|it| it.cell).collect())
    }

    /// The cells are the truths, and each of these digits can fill one of them at most.
    fn cells_cover(self, cells: &[Cell], digits: DigitSet) -> Result<Proof, Flaw> {
        let limits = digits.iter().map(|digit| self.places(digit, cells)).collect();
        self.cover(self.truths(of_cells(cells))?, limits)
    }

    fn last_cell(self, house: House) -> Result<Proof, Flaw> {
        let cells = self.0.shape().cells_in(house);
        let empty: Vec<Cell> = cells.filter(|&cell| self.0.grid().get(cell).is_none()).collect();
        require!(empty.len() == 1, "{house} has {} empty cells", empty.len());
        self.cells_cover(&empty, DigitSet::default())
    }

    fn fish(
        self,
        digit: Digit,
        base: &[House],
        cover: &[House],
        fins: &[Cell],
    ) -> Result<Proof, Flaw> {
        require!(base.len() == cover.len(), "a fish has as many cover houses as base houses");
        require!(base.len() <= self.0.shape().size(), "the fish has too many houses");
        let [truths, limits] = [base, cover].map(|houses| {
            self.truths(houses.iter().map(|&house| Constraint::House { house, digit }))
        });
        let (truths, limits) = (truths?, limits?);
        let count = |sets: &[Truth], it| sets.iter().filter(|set| set.contains(it)).count();
        let is_fin = |it| count(&limits, it) == 0 || count(&truths, it) > 1;
        for place in truths.iter().flatten() {
            let flaw = if is_fin(place) { "is a fin that it does not list" } else { "is no fin" };
            require!(is_fin(place) == fins.contains(&place.cell), "{} {flaw}", place.cell);
        }
        let is_in_base = |&fin: &Cell| truths.iter().flatten().any(|it| it.cell == fin);
        require!(fins.iter().all(is_in_base), "a fin is not a place in a base house");
        self.cover(truths, limits)
    }

    fn bent(self, digit: Digit, cells: &[PencilledCell]) -> Result<Proof, Flaw> {
        let cells = self.pencilled(cells)?;
        let digits = self.digits_of(&cells);
        require!(digits.contains(digit), "none of the cells has the pattern's digit");
        self.cells_cover(&cells, digits.without(digit))
    }

    fn sue_de_coq(
        self,
        crossing: &[PencilledCell],
        parts: &[LockedPart; 2],
    ) -> Result<Proof, Flaw> {
        let crossing = self.pencilled(crossing)?;
        let (mut all, mut limits) = (crossing.clone(), Vec::new());
        for part in parts {
            let own = self.pencilled(&part.cells)?;
            let cells = [&crossing[..], &own].concat();
            self.all_in(part.house, &cells)?;
            limits.extend(part.digits.iter().map(|digit| self.places(digit, &cells)));
            all.extend(own);
        }
        // A digit of the crossing alone is locked in both houses, and counts once.
        limits.sort_unstable();
        limits.dedup();
        require!(all.len() == limits.len(), "the cells are not as many as the locked digits");
        self.cover(self.truths(of_cells(&all))?, limits)
    }
}

/// The patterns that rest on an implication graph.
impl Claims<'_> {
    fn are_rivals(self, a: &Node, b: &Node) -> bool {
        a.candidates().all(|a| b.candidates().all(|b| self.0.are_rivals(a, b)))
    }

    /// Adds the link's clause. `whole` adds those between all the digits of a set.
    fn add_link(self, link: &StrongLink, whole: bool, clauses: &mut Clauses) -> Result<(), Flaw> {
        let ends = [&link.from, &link.to];
        for node in ends {
            require!(
                (1..=self.0.shape().size()).contains(&node.cells.len()),
                "a node has no cells, or too many"
            );
            if let Some(gone) = node.candidates().find(|&it| !self.0.has(it)) {
                require!(false, "{} is not a candidate at that point", self.0.name(gone));
            }
        }
        let start = self.0.name(Candidate::new(link.from.cells[0], link.from.digit));
        let holds = |node: &Node, all: &[Candidate]| {
            all.iter().all(|it| node.candidates().any(|own| own == *it))
        };
        match &link.within {
            Ground::Constraint(constraint) => {
                let mut options = self.0.options(*constraint)?;
                let is_within =
                    ends.iter().flat_map(|it| it.candidates()).all(|it| options.contains(&it));
                options.retain(|&option| !holds(&link.from, &[option]));
                require!(
                    is_within && holds(&link.to, &options),
                    "the link from {start} is not strong"
                );
            }
            Ground::Set { cells, digits } => {
                let is_almost_locked = self.digits_of(cells) == *digits
                    && digits.len() == cells.len() + 1
                    && (1..cells.len()).all(|at| !cells[..at].contains(&cells[at]));
                require!(is_almost_locked, "the set of the link from {start} is not almost locked");
                self.cells_cover(cells, *digits)?;
                let node =
                    |digit| Node::of(digit, self.places(digit, cells).iter().map(|it| it.cell));
                let is_whole = |end: &Node| digits.contains(end.digit) && *end == node(end.digit);
                let is_strong = link.from.digit != link.to.digit && ends.into_iter().all(is_whole);
                require!(is_strong, "the link from {start} is not strong");
                for digit in
                    (*digits - ends.iter().map(|it| it.digit).collect()).iter().filter(|_| whole)
                {
                    ends.iter().for_each(|&end| clauses.add([end.clone(), node(digit)]));
                }
            }
        }
        clauses.add(ends.map(Node::clone));
        Ok(())
    }

    fn chain(self, links: &[StrongLink], closed: bool) -> Result<Proof, Flaw> {
        let mut clauses = Clauses::default();
        links.iter().try_for_each(|link| self.add_link(link, closed, &mut clauses))?;
        let following = links.iter().skip(1).chain(links.first().filter(|_| closed));
        for (number, (link, next)) in (1..).zip(links.iter().zip(following)) {
            require!(
                self.are_rivals(&link.to, &next.from),
                "the chain breaks after its link {number}"
            );
        }
        Ok(Proof::Implication(clauses))
    }

    fn blossom(self, stem: Cell, petals: &[StrongLink]) -> Result<Proof, Flaw> {
        let (mut clauses, options) =
            (Clauses::default(), self.0.options(Constraint::Cell { cell: stem })?);
        require!(petals.len() == options.len(), "the stem needs a petal for each candidate");
        for (petal, &option) in petals.iter().zip(&options) {
            self.add_link(petal, false, &mut clauses)?;
            require!(
                self.are_rivals(&option.into(), &petal.from),
                "{} has no petal",
                self.0.name(option)
            );
        }
        clauses.add_truth(options);
        Ok(Proof::Implication(clauses))
    }

    fn remote_pair(self, digits: DigitSet, cells: &[Cell]) -> Result<Proof, Flaw> {
        let is_pair = digits.len() == 2 && cells.iter().all(|&cell| self.0.digits(cell) == digits);
        require!(is_pair, "the cells do not all have just the two digits");
        require!(
            cells.windows(2).all(|it| self.0.sees(it[0], it[1])),
            "the chain of cells is broken"
        );
        let mut clauses = Clauses::default();
        self.truths(of_cells(cells))?.into_iter().for_each(|truth| clauses.add_truth(truth));
        Ok(Proof::Implication(clauses))
    }

    /// Adds the strong links between the two colours, which must join them all.
    fn add_colors(self, colors: [&[Candidate]; 2], clauses: &mut Clauses) -> Result<(), Flaw> {
        let colored = (0..2).flat_map(|color| colors[color].iter().map(move |&it| (it, color)));
        let color_of: HashMap<Candidate, usize> = colored.collect();
        let is_sound = colors.iter().all(|color| !color.is_empty())
            && color_of.len() == colors[0].len() + colors[1].len()
            && color_of.keys().all(|&it| self.0.has(it));
        require!(is_sound, "the colours are not two sets of candidates");
        let (mut reached, mut next) = (vec![colors[0][0]], 0);
        while let Some(&own) = reached.get(next) {
            for constraint in self.0.constraints_of(own) {
                let options = self.0.options(constraint)?;
                let &[a, b] = &options[..] else { continue };
                let partner = if a == own { b } else { a };
                if color_of.get(&partner) == Some(&(1 - color_of[&own]))
                    && !reached.contains(&partner)
                {
                    reached.push(partner);
                    clauses.add_truth(options);
                }
            }
            next += 1;
        }
        require!(
            reached.len() == color_of.len(),
            "strong links do not join all the coloured candidates"
        );
        Ok(())
    }

    fn coloring<const N: usize>(
        self,
        digit: Digit,
        clusters: [&Cluster; N],
        contacts: &[Contact],
    ) -> Result<Proof, Flaw> {
        let mut clauses = Clauses::default();
        for cluster in clusters {
            let [a, b] = (cluster.colors.each_ref()).map(|cells| {
                cells.iter().map(|&cell| Candidate::new(cell, digit)).collect::<Vec<_>>()
            });
            self.add_colors([&a, &b], &mut clauses)?;
        }
        for ([a, b], [of_a, of_b]) in contacts {
            let is_true = self.0.sees(*a, *b) && of_a.contains(a) && of_b.contains(b);
            require!(is_true, "{a} and {b} are not a contact of those colours");
        }
        Ok(Proof::Implication(clauses))
    }

    fn medusa(
        self,
        [first, second]: &[Vec<Candidate>; 2],
        rule: &MedusaRule,
    ) -> Result<Proof, Flaw> {
        let mut clauses = Clauses::default();
        self.add_colors([first, second], &mut clauses)?;
        match *rule {
            MedusaRule::Trap => {}
            MedusaRule::Clash { contact: [a, b] } => {
                let is_true = self.0.are_rivals(a, b) && first.contains(&a) && first.contains(&b);
                require!(is_true, "the contact is no clash of the first colour");
            }
            MedusaRule::EmptyCell { cell } => {
                clauses.add_truth(self.0.options(Constraint::Cell { cell })?)
            }
        }
        Ok(Proof::Implication(clauses))
    }

    /// One of the `escapes` is true. The rule names the other constraints that its proof needs.
    fn rectangle(
        self,
        escapes: Truth,
        corners: &[Cell; 4],
        rule: &RectangleRule,
    ) -> Result<Proof, Flaw> {
        let lines = |cell: Cell| [House::Row(cell.row()), House::Column(cell.column())];
        let (holders, houses, digit): (&[Cell], Vec<House>, _) = match rule {
            RectangleRule::LoneCorner { corner } => {
                (std::slice::from_ref(corner), Vec::new(), None)
            }
            RectangleRule::SharedExtra { holders, extra } => {
                require!(
                    escapes.iter().all(|it| it.digit == *extra),
                    "the corners have other extras"
                );
                (holders, Vec::new(), None)
            }
            RectangleRule::Subset { holders, .. } => (holders, Vec::new(), None),
            RectangleRule::ConjugatePair { holders, house, digit } => {
                (holders, vec![*house], Some(*digit))
            }
            RectangleRule::Diagonal { holders, digit } => {
                (holders, holders.map(lines).concat(), Some(*digit))
            }
            RectangleRule::Hidden { corner, digit } => {
                (corners, lines(*corner).into(), Some(*digit))
            }
        };
        require!(
            holders.iter().all(|it| corners.contains(it)),
            "the rule names a cell that is no corner"
        );
        require!(escapes.iter().all(|it| holders.contains(&it.cell)), "another corner has extras");
        if let RectangleRule::Subset { house, others, extras, .. } = rule {
            let others = self.pencilled(others)?;
            let cells = [holders, &others].concat();
            self.all_in(*house, &cells)?;
            require!(
                extras.digits == escapes.iter().map(|it| it.digit).collect(),
                "the corners have other extras"
            );
            let limits =
                (extras.digits | self.digits_of(&others)).iter().map(|it| self.places(it, &cells));
            return self.cover(
                [vec![escapes], self.truths(of_cells(&others))?].concat(),
                limits.collect(),
            );
        }
        let mut clauses = Clauses::default();
        let confined =
            houses.into_iter().filter_map(|house| Some(Constraint::House { house, digit: digit? }));
        for truth in self.truths(confined)? {
            require!(
                truth.iter().all(|it| corners.contains(&it.cell)),
                "the digit has a place outside the rectangle"
            );
            clauses.add_truth(truth);
        }
        clauses.add_truth(escapes);
        Ok(Proof::Implication(clauses))
    }
}
