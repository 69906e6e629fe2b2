//! A forcing proof as an outline: a line for each link, indented under its case or its lemma.
//!
//! Every line is a whole sentence, and cases and lemmas are numbered. So the proof can still be
//! followed where its lines are run together.

use super::branch::{Told, emptied, is_same_proof, reason, told_in};
use super::chains::{chain_as_lemma, eureka};
use super::phrases::{Speller, all_of, one_of};
use crate::deduction::{Clue, Evidence, Ground, Link, StrongLink};
use crate::grid::{Candidate, Constraint};

/// The lines that follow a step's first. Each starts with a line break.
pub(super) struct Outline<'a> {
    spell: Speller<'a>,
    text: String,
    depth: usize,
    /// The proofs of the lemmas so far, in the order of their numbers.
    lemmas: Vec<&'a Evidence>,
    /// The clues that have been named in full.
    clues: Vec<&'a Clue>,
}

impl<'a> Outline<'a> {
    pub(super) fn new(spell: Speller<'a>) -> Self {
        Self { spell, text: String::new(), depth: 1, lemmas: Vec::new(), clues: Vec::new() }
    }

    /// A case for each branch, and the words that lead to the step's conclusion.
    pub(super) fn by_cases(mut self, branches: &'a [Vec<Link>]) -> String {
        self.cases(branches);
        self.line(match branches.len() {
            1 => "So",
            2 => "Either way",
            _ => "In every case",
        });
        self.text
    }

    /// The same for links that lead to something `impossible`.
    pub(super) fn by_refutation(mut self, links: &'a [Link], impossible: &str) -> String {
        self.refutation(links, &told_in(links), impossible);
        self.line("So the supposition is false");
        self.text
    }

    /// The same for links whose last denies an earlier one.
    pub(super) fn by_contradiction(mut self, links: &'a [Link]) -> String {
        let (told, impossible) = clash(links, self.spell);
        self.refutation(links, &told, &impossible);
        self.line("So the supposition is false");
        self.text
    }

    fn line(&mut self, text: &str) {
        self.text += &format!("\n{}{text}", "  ".repeat(self.depth));
    }

    fn indented(&mut self, write: impl FnOnce(&mut Self)) {
        self.depth += 1;
        write(self);
        self.depth -= 1;
    }

    fn statement(&self, link: &Link) -> String {
        self.spell.statement(link.candidate, link.holds)
    }

    fn cases(&mut self, branches: &'a [Vec<Link>]) {
        for (number, links) in (1..).zip(branches) {
            let (supposition, end) = (self.statement(&links[0]), links.len() - 1);
            let mut told = told_in(links);
            let own = told.pop_if(|it| it.positions == [end] && !is_lemma(&links[end]));
            if end == 0 {
                self.line(&format!("Case {number}. If {supposition}, there is nothing to show."));
                continue;
            }
            let notation = Some(links).filter(|_| self.depth == 1 && end > 1);
            let notation = notation.and_then(|links| branch_notation(links, self.spell));
            let notation = notation.map(|it| format!(" [{it}]")).unwrap_or_default();
            let conclusion = |outline: &mut Self| match &own {
                Some(own) => outline.with_reason(own, links) + &notation,
                None => outline.statement(&links[end]) + &notation,
            };
            if told.is_empty() {
                let conclusion = conclusion(self);
                self.line(&format!("Case {number}. If {supposition}, then {conclusion}."));
                continue;
            }
            self.line(&format!("Case {number}. Suppose that {supposition}."));
            self.indented(|outline| {
                told.iter().for_each(|it| outline.tell(it, links));
                let conclusion = conclusion(outline);
                outline.line(&format!("So {conclusion}."));
            });
        }
    }

    fn refutation(&mut self, links: &'a [Link], told: &[Told], impossible: &str) {
        self.line(&format!("Suppose that {}.", self.statement(&links[0])));
        self.indented(|outline| {
            told.iter().for_each(|it| outline.tell(it, links));
            outline.line(&format!("That {impossible}."));
        });
    }

    fn tell(&mut self, told: &Told, links: &'a [Link]) {
        let link = &links[told.positions[0]];
        match link.by.as_deref().filter(|_| is_lemma(link)) {
            Some(proof) => self.lemma(&told.claim(links, self.spell), proof),
            None => {
                let text = self.with_reason(told, links);
                self.line(&format!("{text}."));
            }
        }
    }

    /// "r1c2 is 5 (last place in row 1)".
    fn with_reason(&mut self, told: &Told, links: &'a [Link]) -> String {
        let (link, spell) = (&links[told.positions[0]], self.spell);
        let reason = match link.by.as_deref() {
            Some(Evidence::Fit(fit)) => {
                format!("by {}", all_of(fit.clues.iter().map(|clue| self.clue(clue))))
            }
            None if link.holds && link.because.is_empty() => "a single in any case".to_owned(),
            _ => reason(link, links, spell).unwrap_or_else(|| {
                let premises = link.because.iter().map(|&at| self.statement(&links[at]));
                format!("as {}", all_of(premises))
            }),
        };
        format!("{} ({reason})", told.claim(links, spell))
    }

    /// Where a sum comes from is said only once.
    fn clue(&mut self, clue: &'a Clue) -> String {
        if self.clues.contains(&clue) {
            return self.spell.known_clue(clue);
        }
        self.clues.push(clue);
        self.spell.clue(clue)
    }

    fn lemma(&mut self, claim: &str, proof: &'a Evidence) {
        // A lemma rests on the suppositions around it, so another case cannot simply use its result.
        // But the checker has found that the very same argument holds there too.
        if let Some(known) = self.lemmas.iter().position(|&known| is_same_proof(known, proof)) {
            return self.line(&format!("{claim} (argued as in lemma {}).", known + 1));
        }
        self.lemmas.push(proof);
        let (number, spell) = (self.lemmas.len(), self.spell);
        self.line(&format!("Lemma {number}. Now {claim}."));
        let proves = |impossible| format!("{impossible}, which proves lemma {number}");
        self.indented(|outline| match proof {
            Evidence::Chain { links, closed } => {
                outline.line(&format!("{}.", chain_as_lemma(links, *closed, spell)))
            }
            Evidence::Refutation { links, empties } => {
                let impossible = proves(format!("leaves {}", emptied(*empties, spell)));
                outline.refutation(links, &told_in(links), &impossible)
            }
            Evidence::Contradiction { links } => {
                let (told, impossible) = clash(links, spell);
                outline.refutation(links, &told, &proves(impossible))
            }
            _ => {
                if let Evidence::Cases { of, branches } = proof {
                    outline.line(&format!("Look at {}.", options(*of, branches, spell)));
                }
                outline.cases(proof.branches());
                outline.line(&format!("Those are all the cases, which proves lemma {number}."));
            }
        });
    }
}

/// Whether it rests on a proof that needs lines of its own.
fn is_lemma(link: &Link) -> bool {
    matches!(
        link.by.as_deref(),
        Some(
            Evidence::Chain { .. }
                | Evidence::Cases { .. }
                | Evidence::Dilemma { .. }
                | Evidence::Refutation { .. }
                | Evidence::Contradiction { .. }
        )
    )
}

/// "r1c2, which can only be 3 or 4", "5 in row 1, which can only be in r1c2 or r1c3".
pub(super) fn options(of: Constraint, branches: &[Vec<Link>], spell: Speller) -> String {
    let options = branches.iter().map(|links| links[0].candidate);
    match of {
        Constraint::Cell { cell } => {
            let digits = one_of(options.map(|it| spell.digit(it.digit)));
            format!("{cell}, which can only be {digits}")
        }
        Constraint::House { digit, .. } | Constraint::Region { digit, .. } => {
            let (places, house) = (one_of(options.map(|it| it.cell)), spell.place_of(of));
            format!("{} in {house}, which can only be in {places}", spell.digit(digit))
        }
    }
}

/// What to tell of links whose last denies an earlier one, and what is then impossible.
fn clash(links: &[Link], spell: Speller) -> (Vec<Told>, String) {
    let (mut told, candidate) = (told_in(links), links[links.len() - 1].candidate);
    let [placed, denied] = [true, false]
        .map(|holds| links.iter().position(|it| (it.candidate, it.holds) == (candidate, holds)));
    // A player would not fill a cell only to find that digit gone, but sees the gap at once.
    if let Some(placed) = placed.filter(|&at| at > 0)
        && let Some(within) = links[placed].within
        && !links.iter().any(|link| link.because.contains(&placed))
    {
        told.retain(|it| it.positions != [placed]);
        return (told, format!("leaves {}", emptied(within, spell)));
    }
    let is_told = |at: &usize| *at == 0 || told.iter().any(|it| it.positions.contains(at));
    told.extend(denied.filter(|at| !is_told(at)).map(|at| Told { positions: vec![at] }));
    let Candidate { cell, digit } = candidate;
    (told, format!("makes {cell} both {0} and not {0}", spell.digit(digit)))
}

/// `None` for a branch of a net, in which some link does not rest on the one before alone.
fn branch_notation(links: &[Link], spell: Speller) -> Option<String> {
    let name = |link: &Link| spell.candidate(link.candidate);
    let is_plain = |at: usize| links[at].because[..] == [at - 1] && links[at].by.is_none();
    if !links[0].holds || !(1..links.len()).all(is_plain) {
        return None;
    }
    let strong = |pair: &[Link]| match *pair {
        [ref from, Link { candidate: to, within: Some(within), .. }] => {
            let (from, within) = (from.candidate.into(), Ground::Constraint(within));
            eureka(&StrongLink { from, to: to.into(), within }, spell)
        }
        _ => name(&pair[0]),
    };
    let parts: Vec<_> =
        [name(&links[0])].into_iter().chain(links[1..].chunks(2).map(strong)).collect();
    Some(parts.join(" - "))
}
