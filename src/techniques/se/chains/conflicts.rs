//! Which candidates cannot be true together, by chains of any length. The ordered search for chains
//! is slow, and this tells it where there are any.

use crate::techniques::shared::bit_rows::{BitRows, has, members, unite};
use crate::techniques::shared::graph::NodeId;
use crate::techniques::shared::web::{Position, Web};

/// The relation is symmetric, since a chain reads both ways.
pub(super) struct Conflicts {
    /// Filled in for the ends of strong links alone. Every chain runs through those.
    rows: BitRows,
    /// The candidates that conflict with themselves.
    pub(super) refuted: Vec<u64>,
}

impl Conflicts {
    /// `None` if no candidate refutes itself. There is then no chain or cycle of any use.
    pub(super) fn new(web: &Web, position: &Position) -> Option<Self> {
        let (mut rows, mut sets) =
            (BitRows::new(web.count(), web.count()), BitRows::new(2, web.count()));
        let mut links = Vec::with_capacity(web.count());
        for constraint in web.graph.constraint_ids() {
            let tally = position.tally(constraint);
            if tally.count() == 2
                && let Some(first) = web.options(constraint, position).next()
                && let Some(second) = tally.partner(first)
            {
                links.push([first.index(), second.index()]);
            }
        }
        web.graph.candidate_ids().for_each(|it| sets.insert_if(0, it.index(), position.has(it)));
        links.as_flattened().iter().for_each(|&end| sets.insert_if(1, end, true));
        let (present, ends) = (sets.row(0), sets.row(1));
        for end in members(ends.iter().copied()) {
            let rivals = web.rival_rows.row(end).iter().zip(present);
            rows.row_mut(end).iter_mut().zip(rivals).for_each(|(word, (a, b))| *word = a & b);
        }
        // Warshall's algorithm, with strong links as the pivots. What conflicts with one end of a
        // link makes the other end true.
        let mut copies = [vec![0; rows.width()], vec![0; rows.width()]];
        for &link in &links {
            for (copy, [own, other]) in copies.iter_mut().zip([link, [link[1], link[0]]]) {
                copy.copy_from_slice(rows.row(own));
                if has(copy, own) {
                    unite(copy, rows.row(other));
                }
            }
            for (own, other) in [(&copies[0], &copies[1]), (&copies[1], &copies[0])] {
                for rival in members(own.iter().zip(ends).map(|(a, b)| a & b)) {
                    unite(rows.row_mut(rival), other);
                }
            }
        }
        let mut refuted = vec![0; rows.width()];
        for [a, b] in links {
            let both = rows.row(a).iter().zip(rows.row(b));
            refuted.iter_mut().zip(both).for_each(|(word, (a, b))| *word |= a & b);
        }
        refuted.iter().any(|&word| word != 0).then_some(Self { rows, refuted })
    }

    /// The candidates that the end of a strong link rules out.
    pub(super) fn of(&self, end: NodeId) -> &[u64] {
        self.rows.row(end.index())
    }
}
