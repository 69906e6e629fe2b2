//! From the name of an item to the function that reads it.

use std::sync::{Arc, LazyLock};

use super::{Arguments, Rule, RuleError, families};

type Read = fn(&mut Arguments) -> Result<Box<dyn Rule>, RuleError>;

/// The reader takes these items itself, for the size and the givens.
const RESERVED: [&str; 3] = ["Shape", "Given", ""];

/// A kind of rule: its id, what it means, and the items that write it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RuleDefinition {
    /// In lower case, with hyphens: `little-killer`.
    pub id: &'static str,
    /// What it asks of a solution, in a sentence or two.
    pub description: &'static str,
    /// The ways to write it.
    pub items: Vec<ItemForm>,
}

/// One way to write a rule in the one-line notation.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct ItemForm {
    /// What stands between its `.` and its arguments: `Cage`.
    pub name: &'static str,
    /// Its name, and what its arguments are: `Cage~TOTAL~CELLS`.
    pub usage: &'static str,
    /// One for a 9×9: `Cage~10~R1C1~R1C2`.
    pub example: &'static str,
    pub(super) read: Read,
}

impl RuleDefinition {
    /// A definition that has no [items](Self::item) yet.
    pub fn new(id: &'static str, description: &'static str) -> Self {
        Self { id, description, items: Vec::new() }
    }

    /// Adds a way to write it. The usage starts with the item's name, which is ASCII letters.
    #[must_use]
    pub fn item(mut self, usage: &'static str, example: &'static str, read: Read) -> Self {
        let name = usage.split_once('~').map_or(usage, |(name, _)| name);
        self.items.push(ItemForm { name, usage, example, read });
        self
    }
}

/// The variant rules that a puzzle may name. A [`Reader`](crate::Reader) takes one.
#[derive(Clone, Debug)]
pub struct RuleRegistry {
    definitions: Arc<Vec<RuleDefinition>>,
}

/// A registry already has a rule with this id, or an item with this name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a rule named {0:?} is already registered")]
pub struct DuplicateRule(&'static str);

impl RuleRegistry {
    /// A registry of the built-in rules.
    pub fn new() -> Self {
        Self::built_in().clone()
    }

    /// Adds a rule of your own.
    ///
    /// # Errors
    ///
    /// If its id, or the name of one of its items, is taken.
    pub fn register(&mut self, definition: RuleDefinition) -> Result<(), DuplicateRule> {
        let is_taken = |name: &&str| {
            self.find(name).is_some() || RESERVED.iter().any(|it| it.eq_ignore_ascii_case(name))
        };
        let same_id = self.definitions.iter().map(|it| it.id).find(|&id| id == definition.id);
        if let Some(name) = same_id.or(definition.items.iter().map(|it| it.name).find(is_taken)) {
            return Err(DuplicateRule(name));
        }
        Arc::make_mut(&mut self.definitions).push(definition);
        Ok(())
    }

    /// Every rule, in the order of registration.
    pub fn definitions(&self) -> &[RuleDefinition] {
        &self.definitions
    }

    pub(crate) fn built_in() -> &'static Self {
        static BUILT_IN: LazyLock<RuleRegistry> =
            LazyLock::new(|| RuleRegistry { definitions: Arc::new(families::built_in()) });
        &BUILT_IN
    }

    /// The item with this name, in any letter case, and the id of its rule.
    pub(crate) fn find(&self, name: &str) -> Option<(&'static str, &ItemForm)> {
        self.definitions.iter().find_map(|definition| {
            let form = definition.items.iter().find(|form| form.name.eq_ignore_ascii_case(name))?;
            Some((definition.id, form))
        })
    }
}

impl Default for RuleRegistry {
    fn default() -> Self {
        Self::new()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_that_the_reader_takes_itself_is_refused() {
        for name in ["Shape", "given", ""] {
            let own = RuleDefinition::new("own", "").item(name, name, |_| Err("unread".into()));
            assert_eq!(RuleRegistry::new().register(own), Err(DuplicateRule(name)));
        }
    }
}
