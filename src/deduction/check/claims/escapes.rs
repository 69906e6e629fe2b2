//! The ways in which a deadly pattern's escapes lead to its eliminations.

use super::{Claims, of_cells};
use crate::deduction::check::enumeration::Enumeration;
use crate::deduction::check::implication::Clauses;
use crate::deduction::check::{Argument, Flaw, Truth, require};
use crate::deduction::{EscapeRule, RectangleRule};
use crate::grid::{Cell, Constraint, DigitSet, House};

impl Claims<'_> {
    /// One of the `escapes` of a loop or a BUG is true.
    pub(super) fn escape(self, escapes: Truth, rule: &EscapeRule) -> Result<Argument, Flaw> {
        let holders: Vec<Cell> = escapes.iter().map(|it| it.cell).collect();
        let extras: DigitSet = escapes.iter().map(|it| it.digit).collect();
        let of_digits = |house: House, digits: DigitSet, others: &[Cell]| {
            let constraints: Vec<_> =
                digits.iter().map(|digit| Constraint::House { house, digit }).collect();
            let is_named = |cell| holders.contains(cell) || others.contains(cell);
            let places = self.truths(constraints.iter().copied())?.concat();
            require!(
                places.iter().all(|it| is_named(&it.cell)),
                "a digit has another place in {house}"
            );
            Ok(constraints)
        };
        let constraints = match rule {
            EscapeRule::Lone => {
                require!(holders.windows(2).all(|it| it[0] == it[1]), "another cell has extras");
                Vec::new()
            }
            EscapeRule::SharedExtra => {
                require!(extras.len() == 1, "the cells have other extras");
                Vec::new()
            }
            EscapeRule::NakedSubset { house, cells, digits } => {
                self.all_in(*house, &[&holders[..], cells].concat())?;
                let fits =
                    self.digits_of(cells) | extras == *digits && digits.len() == cells.len() + 1;
                require!(fits, "the cells and the extras are no naked subset");
                of_cells(cells).collect()
            }
            EscapeRule::HiddenSubset { house, cells, digits } => of_digits(*house, *digits, cells)?,
            EscapeRule::ConjugatePair { house, digit } => {
                of_digits(*house, DigitSet::of(*digit), &[])?
            }
        };
        Ok(Argument::Enumeration(
            Enumeration::of(constraints.into_iter(), self.board)?.and(escapes),
        ))
    }

    /// One of the `escapes` is true. The rule names the other constraints that its proof needs.
    pub(super) fn rectangle(
        self,
        escapes: Truth,
        corners: &[Cell; 4],
        rule: &RectangleRule,
    ) -> Result<Argument, Flaw> {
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
                *extras == escapes.iter().map(|it| it.digit).collect(),
                "the corners have other extras"
            );
            let limits =
                (*extras | self.digits_of(&others)).iter().map(|it| self.places(it, &cells));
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
        Ok(Argument::Implication(clauses))
    }
}
