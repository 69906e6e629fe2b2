//! The weak links that a chain can cross, as flat lists.

use super::graph::NodeId;
use super::links::Links;

/// The nodes that a search starts from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::techniques) enum Sources {
    /// Those with a strong link, which are all that a chain passes.
    Bonded,
    /// Every candidate as well, as a case split may assume any.
    All,
}

/// Each source with those of its rivals that have a strong link.
pub(super) struct WeakLinks {
    /// Each with its range in `rivals`.
    sources: Vec<(NodeId, u32, u32)>,
    rivals: Vec<NodeId>,
}

impl WeakLinks {
    pub(super) fn new(links: &Links, wanted: Sources) -> Self {
        let count = links.node_count();
        // For each bonded node, the last source that listed it, counted from 1.
        const UNBONDED: usize = usize::MAX;
        let mut listed_by = vec![UNBONDED; count];
        links.seats().iter().for_each(|node| listed_by[node.index()] = 0);
        let (mut sources, mut rivals) = (Vec::with_capacity(count), Vec::with_capacity(12 * count));
        for index in 0..count {
            if wanted == Sources::Bonded && listed_by[index] == UNBONDED {
                continue;
            }
            let (node, start) = (NodeId::from_index(index), rivals.len());
            links.list_neighbours(node, &mut rivals);
            listed_by[index] = listed_by[index].max(index + 1);
            // Writing each one and keeping some costs less than a branch that cannot be predicted.
            let (own, mut kept) = (&mut rivals[start..], 0);
            for at in 0..own.len() {
                let listed = &mut listed_by[own[at].index()];
                own[kept] = own[at];
                kept += usize::from(*listed <= index);
                *listed = (index + 1).max(*listed);
            }
            rivals.truncate(start + kept);
            sources.push((node, start as u32, rivals.len() as u32));
        }
        Self { sources, rivals }
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (NodeId, &[NodeId])> {
        let rivals = |start, end| &self.rivals[start as usize..end as usize];
        self.sources.iter().map(move |&(node, start, end)| (node, rivals(start, end)))
    }
}
