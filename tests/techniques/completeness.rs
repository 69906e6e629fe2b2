//! On seeded positions, each technique concludes what its definition allows: no less and no more.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use nonetto::Puzzle;

use crate::common::marks::Marks;
use crate::common::{all_ids, minimal_puzzle, path, rater};
use crate::oracle::{self, Conclusions};

/// The positions in which singles fail, and a few in which they do not.
static POSITIONS: LazyLock<Vec<Puzzle>> = LazyLock::new(|| {
    let rater = rater(&all_ids());
    let steps = (0..150).flat_map(|index| path(&rater, &minimal_puzzle(9, index))).enumerate();
    let chosen = steps.filter(|(at, (_, step))| !step.eliminations().is_empty() || at % 50 == 0);
    chosen.map(|(_, (position, _))| position).collect()
});

/// Calls `compare` with what was found and what the oracle finds, on every `stride`th position.
fn compare_with_oracle(
    id: &str,
    stride: usize,
    compare: impl Fn(&Conclusions, &Conclusions, &Marks) -> bool,
) {
    let (rater, mut productive) = (rater(&[id]), 0);
    for position in POSITIONS.iter().step_by(stride) {
        let marks = Marks::of(position);
        let found = oracle::conclusions_of(&rater.all_hints(position).unwrap().steps, &marks);
        let expected = oracle::conclusions(id, &marks);
        assert!(
            compare(&found, &expected, &marks),
            "{id} differs by {:?} on {position:?}",
            &found ^ &expected
        );
        assert_eq!(
            rater.hint(position).unwrap().steps.len(),
            usize::from(!expected.is_empty()),
            "{id}"
        );
        productive += usize::from(!found.is_empty());
    }
    assert!(productive > 0, "no position exercises {id}");
}

#[test]
fn patterns_match_their_oracles() {
    for id in all_ids().into_iter().filter(|&id| id != "xy-chain" && !id.starts_with("forcing")) {
        compare_with_oracle(id, 1, |found, expected, _| found == expected);
    }
}

#[test]
fn xy_chains_are_among_the_oracles_walks_and_exist_whenever_one_does() {
    compare_with_oracle("xy-chain", 1, |found, expected, _| found.is_subset(expected));
}

#[test]
fn forcing_chains_match_their_oracle() {
    compare_with_oracle("forcing-chain", 20, |found, expected, _| found == expected);
}

#[test]
fn forcing_nets_make_every_elimination_by_contradiction_and_no_stronger_one() {
    compare_with_oracle("forcing-net", 40, |found, expected, marks| {
        found.is_subset(expected) && oracle::refuted_by_singles(marks).is_subset(found)
    });
}

#[test]
fn the_first_chain_is_as_short_as_any() {
    for id in ["xy-chain", "remote-pair", "forcing-chain", "forcing-net"] {
        let rater = rater(&[id]);
        for position in POSITIONS.iter().step_by(10) {
            let sizes: BTreeSet<_> = rater
                .all_hints(position)
                .unwrap()
                .steps
                .iter()
                .map(crate::evidence::size)
                .collect();
            let first = rater.hint(position).unwrap().steps.first().map(crate::evidence::size);
            assert_eq!(first, sizes.first().copied(), "{id} on {position:?}");
        }
    }
}

#[test]
fn forcing_proofs_replay_and_need_every_link() {
    for position in POSITIONS.iter().step_by(15) {
        let marks = Marks::of(position);
        for step in rater(&["forcing-chain", "forcing-net"]).all_hints(position).unwrap().steps {
            crate::evidence::replay_forcing(&step, &marks);
        }
    }
}
