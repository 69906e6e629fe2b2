//! The patterns that rest on an implication graph.

use std::collections::{HashMap, HashSet};

use super::{Claims, of_cells};
use crate::deduction::check::implication::Clauses;
use crate::deduction::check::{Argument, Flaw, require};
use crate::deduction::{Cluster, Ground, MedusaRule, Node, StrongLink};
use crate::grid::{Candidate, Cell, Constraint, Digit, DigitSet};

/// Two cells that see each other, with the colour that each must have.
type Contact<'a> = ([Cell; 2], [&'a Vec<Cell>; 2]);

impl Claims<'_> {
    fn are_rivals(self, a: &Node, b: &Node) -> bool {
        a.candidates().all(|a| b.candidates().all(|b| self.board.are_rivals(a, b)))
    }

    /// Adds the link's clause. `whole` adds those between all the digits of a set.
    fn add_link(self, link: &StrongLink, whole: bool, clauses: &mut Clauses) -> Result<(), Flaw> {
        let ends = [&link.from, &link.to];
        self.board
            .spend(8 * (link.from.cells.len() + link.to.cells.len()) * self.board.shape().size())?;
        for node in ends {
            require!(
                (1..=self.board.shape().size()).contains(&node.cells.len()),
                "a node has no cells, or too many"
            );
            if let Some(gone) = node.candidates().find(|&it| !self.board.has(it)) {
                require!(false, "{} is not a candidate at that point", self.board.name(gone));
            }
        }
        let start = self.board.name(Candidate::new(link.from.cells[0], link.from.digit));
        let holds = |node: &Node, all: &[Candidate]| {
            all.iter().all(|it| node.candidates().any(|own| own == *it))
        };
        match &link.within {
            Ground::Constraint(constraint) => {
                let mut options = self.board.options(*constraint)?;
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

    pub(super) fn chain(self, links: &[StrongLink], closed: bool) -> Result<Argument, Flaw> {
        require!(!links.is_empty(), "the chain has no links");
        let mut clauses = Clauses::default();
        links.iter().try_for_each(|link| self.add_link(link, closed, &mut clauses))?;
        let following = links.iter().skip(1).chain(links.first().filter(|_| closed));
        for (number, (link, next)) in (1..).zip(links.iter().zip(following)) {
            require!(
                self.are_rivals(&link.to, &next.from),
                "the chain breaks after its link {number}"
            );
        }
        Ok(Argument::Implication(clauses))
    }

    pub(super) fn blossom(self, stem: Cell, petals: &[StrongLink]) -> Result<Argument, Flaw> {
        let (mut clauses, options) =
            (Clauses::default(), self.board.options(Constraint::Cell { cell: stem })?);
        require!(petals.len() == options.len(), "the stem needs a petal for each candidate");
        for (petal, &option) in petals.iter().zip(&options) {
            self.add_link(petal, false, &mut clauses)?;
            require!(
                self.are_rivals(&option.into(), &petal.from),
                "{} has no petal",
                self.board.name(option)
            );
        }
        clauses.add_truth(options);
        Ok(Argument::Implication(clauses))
    }

    pub(super) fn remote_pair(self, digits: DigitSet, cells: &[Cell]) -> Result<Argument, Flaw> {
        let is_pair =
            digits.len() == 2 && cells.iter().all(|&cell| self.board.digits(cell) == digits);
        require!(is_pair, "the cells do not all have just the two digits");
        require!(
            cells.windows(2).all(|it| self.board.sees(it[0], it[1])),
            "the chain of cells is broken"
        );
        let mut clauses = Clauses::default();
        self.truths(of_cells(cells))?.into_iter().for_each(|truth| clauses.add_truth(truth));
        Ok(Argument::Implication(clauses))
    }

    /// Adds the strong links between the two colours, which must join them all.
    fn add_colors(self, colors: [&[Candidate]; 2], clauses: &mut Clauses) -> Result<(), Flaw> {
        self.board.spend(8 * (colors[0].len() + colors[1].len()))?;
        let colored = (0..2).flat_map(|color| colors[color].iter().map(move |&it| (it, color)));
        let color_of: HashMap<Candidate, usize> = colored.collect();
        let is_sound = colors.iter().all(|color| !color.is_empty())
            && color_of.len() == colors[0].len() + colors[1].len()
            && color_of.keys().all(|&it| self.board.has(it));
        require!(is_sound, "the colours are not two sets of candidates");
        let (mut reached, mut next) = (vec![colors[0][0]], 0);
        let mut is_reached = HashSet::from([colors[0][0]]);
        while let Some(&own) = reached.get(next) {
            for constraint in self.board.constraints_of(own) {
                let options = self.board.options(constraint)?;
                let &[a, b] = &options[..] else { continue };
                let partner = if a == own { b } else { a };
                if color_of.get(&partner) == Some(&(1 - color_of[&own]))
                    && is_reached.insert(partner)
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

    pub(super) fn coloring<const N: usize>(
        self,
        digit: Digit,
        clusters: [&Cluster; N],
        contacts: &[Contact],
    ) -> Result<Argument, Flaw> {
        let mut clauses = Clauses::default();
        for cluster in clusters {
            let [a, b] = (cluster.colors.each_ref()).map(|cells| {
                cells.iter().map(|&cell| Candidate::new(cell, digit)).collect::<Vec<_>>()
            });
            self.add_colors([&a, &b], &mut clauses)?;
        }
        for ([a, b], [of_a, of_b]) in contacts {
            let is_true = self.board.sees(*a, *b) && of_a.contains(a) && of_b.contains(b);
            require!(is_true, "{a} and {b} are not a contact of those colours");
        }
        Ok(Argument::Implication(clauses))
    }

    pub(super) fn medusa(
        self,
        [first, second]: &[Vec<Candidate>; 2],
        rule: &MedusaRule,
    ) -> Result<Argument, Flaw> {
        let mut clauses = Clauses::default();
        self.add_colors([first, second], &mut clauses)?;
        match *rule {
            MedusaRule::Trap => {}
            MedusaRule::Clash { contact: [a, b] } => {
                let is_true =
                    self.board.are_rivals(a, b) && first.contains(&a) && first.contains(&b);
                require!(is_true, "the contact is no clash of the first colour");
            }
            MedusaRule::EmptyCell { cell } => {
                clauses.add_truth(self.board.options(Constraint::Cell { cell })?)
            }
        }
        Ok(Argument::Implication(clauses))
    }
}
