//! The ways in which a rectangle's escapes lead to its eliminations.

use super::{Claims, of_cells};
use crate::deduction::RectangleRule;
use crate::deduction::check::implication::Clauses;
use crate::deduction::check::{Flaw, Proof, Truth, require};
use crate::grid::{Cell, Constraint, House};

impl Claims<'_> {
    /// One of the `escapes` is true. The rule names the other constraints that its proof needs.
    pub(super) fn rectangle(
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
