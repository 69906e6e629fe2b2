//! A step in words: the technique's name, the reasoning, a colon and the conclusion.

mod branch;
mod chains;
mod clues;
mod colors;
mod deadly;
mod forcing;
mod hardest;
mod patterns;
mod phrases;

use std::slice;

pub(crate) use branch::branches_in_words;
use branch::emptied;
use chains::{blossom, chain};
use colors::{coloring, medusa, seeing};
use deadly::{WITHOUT_EXTRAS, bug_plus_n, rectangle, unique_loop};
use forcing::Outline;
use patterns::{hidden_subset, naked_subset};
use phrases::{Speller, all_of};

use super::{Evidence, Focus, Step};
use crate::grid::{Candidate, Constraint, Symbols};
use crate::rules::regions::Region;

impl Step {
    /// The first tier of a hint: the technique alone.
    pub fn nudge(&self) -> String {
        format!("Try {}", self.name())
    }

    /// The second tier: the technique and its [`focus`](Self::focus), without the conclusion.
    pub fn where_to_look(&self, symbols: &Symbols) -> String {
        let Focus { houses: lines, cells, digits } = self.focus();
        let mut text = self.nudge();
        if !digits.is_empty() {
            text += &format!(" on {}", all_of(digits.iter().map(|it| symbols.symbol(it))));
        }
        let (spell, regions) =
            (Speller { symbols, rules: self.rules() }, self.evidence().regions());
        if !regions.is_empty() {
            text += &format!(" in {}", spell.regions(&regions));
        } else if !lines.is_empty() {
            text += &format!(" in {}", spell.houses(&lines));
        }
        if !cells.is_empty() && regions.is_empty() {
            text += &format!(" at {}", all_of(cells));
        }
        text
    }

    /// The reasoning and its conclusion, for a player. This is a hint's last tier.
    ///
    /// A long proof, such as one by cases, has further lines, which are indented with spaces. The
    /// conclusion always follows the last `": "`.
    pub fn text(&self, symbols: &Symbols) -> String {
        sentence(self, symbols)
    }

    /// The [`text`](Self::text) with its lines run together, for a log or a table.
    pub fn text_on_one_line(&self, symbols: &Symbols) -> String {
        self.text(symbols).lines().map(str::trim_start).collect::<Vec<_>>().join(" ")
    }
}

fn sentence(step: &Step, symbols: &Symbols) -> String {
    let spell = Speller { symbols, rules: step.rules() };
    let mut conclusions: Vec<_> =
        step.placements().iter().map(|&placement| spell.statement(placement, true)).collect();
    conclusions.extend(spell.denials(step.eliminations()));
    let rating = step.se_rating().map(|it| format!(" ({it})")).unwrap_or_default();
    let gap = if matches!(step.evidence(), Evidence::Fit(_)) { "" } else { " " };
    let reasoning = reasoning(step.evidence(), step.eliminations(), spell);
    let opening = format!("{}{rating}{gap}{reasoning}", step.name());
    format!("{}: {}", opening.trim_end(), conclusions.join("; "))
}

fn reasoning(evidence: &Evidence, victims: &[Candidate], spell: Speller) -> String {
    match evidence {
        Evidence::LastCell { house } => {
            format!("in {}, which has one empty cell left", spell.house(*house))
        }
        Evidence::Single(Constraint::Cell { cell }) => {
            format!("in {cell}, which has one candidate left")
        }
        Evidence::Single(
            of @ (Constraint::House { digit, .. } | Constraint::Region { digit, .. }),
        ) => {
            format!("in {}, where {} has one place left", spell.place_of(*of), spell.digit(*digit))
        }
        Evidence::NakedSubset { cells, digits, .. } => naked_subset(None, cells, *digits, spell),
        Evidence::HiddenSubset { house, cells, digits } => {
            hidden_subset(Region::House(*house), cells, *digits, spell)
        }
        Evidence::RegionSubset(own) if own.is_hidden => {
            hidden_subset(own.region, &own.cells, own.digits, spell)
        }
        Evidence::RegionSubset(own) => {
            naked_subset(Some(own.region), &own.cells, own.digits, spell)
        }
        Evidence::Fit(fit) => clues::fit(fit, spell),
        Evidence::Confinement(own) => clues::confinement(own, victims, spell),
        Evidence::Leftovers(own) => clues::leftovers(own, spell),
        Evidence::Fish { digit, base, cover, fins } => {
            patterns::fish(*digit, [base, cover], fins, spell)
        }
        Evidence::Wing { digit, pivot, pincers } => patterns::wing(*digit, *pivot, *pincers, spell),
        Evidence::BentSubset { digit, cells } => patterns::bent_subset(*digit, cells, spell),
        Evidence::SueDeCoq { crossing, parts } => patterns::sue_de_coq(crossing, parts, spell),
        Evidence::Chain { links, closed } => chain(links, *closed, spell),
        Evidence::Blossom { stem, petals } => blossom(*stem, petals, spell),
        Evidence::Template { digit, after } => {
            let earlier = all_of(after.iter().map(|&it| spell.statement(it, true)));
            let earlier = match after[..] {
                [] => String::new(),
                _ => format!(" Templates show in turn that {earlier}."),
            };
            format!(
                "on {}.{earlier} Try every way to give it one place in each house. In all of them",
                spell.digit(*digit),
            )
        }
        Evidence::Medusa { colors, rule } => medusa(colors, rule, spell),
        Evidence::RemotePair { digits, cells } => format!(
            "{} along {}. Each has just those digits and sees the next, so the two alternate. A \
             cell that sees both an odd and an even cell of the chain holds neither",
            spell.set(*digits),
            all_of(cells),
        ),
        Evidence::ColorTrap { digit, cluster } => format!(
            "{}. A cell that sees both colours cannot hold it",
            coloring(*digit, slice::from_ref(cluster), spell),
        ),
        Evidence::ColorWrap { digit, cluster, contact } => format!(
            "{}. As {}, it cannot be in the first colour",
            coloring(*digit, slice::from_ref(cluster), spell),
            seeing(contact),
        ),
        Evidence::MultiColorTrap { digit, clusters, contact } => format!(
            "{}. As {}, it is not in both first colours, so it is in one of the second. A cell \
             that sees both second colours cannot hold it",
            coloring(*digit, &clusters[..], spell),
            seeing(contact),
        ),
        Evidence::MultiColorWrap { digit, clusters, contacts } => format!(
            "{}. As {}, the first cluster's first colour sees both colours of the other, and cannot \
             hold it",
            coloring(*digit, &clusters[..], spell),
            all_of(contacts.iter().map(seeing)),
        ),
        Evidence::Rectangle { digits, corners, avoidable, rule } => {
            rectangle(*digits, corners, *avoidable, rule, spell)
        }
        Evidence::Bug { extra } => {
            format!("in {}. Without its {}, {WITHOUT_EXTRAS}", extra.cell, spell.digit(extra.digit))
        }
        Evidence::Loop { digits, cells, escape } => unique_loop(*digits, cells, escape, spell),
        Evidence::BugPlusN { extras, escape } => bug_plus_n(extras, escape, spell),
        Evidence::Direct { house, digit, after } => format!(
            "{}. Then {} has one place left in {}",
            reasoning(after, victims, spell),
            spell.digit(*digit),
            spell.house(*house)
        ),
        Evidence::Alignment { cells, excluders } => patterns::alignment(cells, excluders, spell),
        Evidence::Contradiction { links } => {
            let outline = Outline::new(spell).by_contradiction(links);
            format!("from {}.{outline}", links[0].candidate.cell)
        }
        Evidence::Refutation { links, empties } => {
            let impossible = format!("leaves {}", emptied(*empties, spell));
            let outline = Outline::new(spell).by_refutation(links, &impossible);
            format!("from {}.{outline}", links[0].candidate.cell)
        }
        Evidence::Dilemma { branches } => {
            let Candidate { cell, digit } = branches[0][0].candidate;
            let outline = Outline::new(spell).by_cases(branches);
            format!("on {cell}, which either is {} or is not.{outline}", spell.digit(digit))
        }
        Evidence::Cases { of, branches } => {
            let outline = Outline::new(spell).by_cases(branches);
            format!("on {}.{outline}", forcing::options(*of, branches, spell))
        }
        Evidence::LockedSet(own) => hardest::locked_set(own, spell),
        Evidence::Exocet(own) => hardest::exocet(own, spell),
        Evidence::Tridagon(own) => hardest::tridagon(own, spell),
        Evidence::Pattern(pattern) => pattern.description.clone(),
    }
}
