//! A puzzle's rules: the one owner, from which the solver's tables and every notation are made.

use std::any::Any;
use std::collections::BTreeSet;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

use super::conditions::{Condition, Test};
use super::families::regions::{Jigsaw, NoBoxes};
use super::primitive::Primitive;
use super::regions::Regions;
use super::{Arguments, Conditions, Constraints, Layout, Rule, RuleError, RuleRegistry};
use crate::grid::{Cell, Grid};

/// Limits on a puzzle, which keep the solver's tables small. A dot on every edge of a 16×16 is 480 items.
const MAX_ITEMS: usize = 2_000;
const MAX_TEXT: usize = 64 << 10;

/// What a variant puzzle asks besides each digit once in every row and column.
/// [`Grid::rules`] gives them. They display as their ids, each once: `diagonal, killer`.
pub struct Rules {
    layout: Layout,
    items: Vec<Item>,
    conditions: OnceLock<Vec<Vec<Condition>>>,
    regions: OnceLock<Regions>,
}

/// A rule, with how it is written.
#[derive(Clone)]
pub(crate) struct Item {
    /// That of its definition.
    pub(crate) id: &'static str,
    pub(crate) name: &'static str,
    /// Each with the `~` before it.
    pub(crate) arguments: Box<str>,
    pub(crate) rule: Arc<dyn Rule>,
}

/// An item that is no rule.
pub(crate) struct Misread {
    /// Its position among the items.
    pub(crate) index: usize,
    /// `None` if the registry lacks its name.
    pub(crate) error: Option<RuleError>,
}

impl Rules {
    /// Reads items such as `Cage~10~R1C1~R1C2`. Gives `None` if they leave the classic rules as they are.
    pub(crate) fn read(
        mut layout: Layout,
        texts: &[impl AsRef<str>],
        registry: &RuleRegistry,
    ) -> Result<Option<Self>, Misread> {
        let (texts, mut length) = (texts.iter().map(AsRef::as_ref).enumerate(), 0);
        for (index, text) in texts.clone() {
            length += text.len();
            if index == MAX_ITEMS || length > MAX_TEXT {
                let cause = format!("a puzzle has up to {MAX_ITEMS} rules, in up to 64 KiB");
                return Err(Misread { index, error: Some(cause.into()) });
            }
        }
        // Other rules may depend on the regions, so those are settled first.
        let sets_regions = |&(_, text): &(usize, &str)| {
            [NoBoxes::NAME, Jigsaw::NAME]
                .iter()
                .any(|name| name.eq_ignore_ascii_case(Item::split(text).0))
        };
        let (first, others): (Vec<_>, Vec<_>) = texts.partition(sets_regions);
        let mut items = Vec::with_capacity(first.len() + others.len());
        for text in first {
            items.push(Item::read(text, &layout, registry)?);
        }
        if !layout.has_boxes() || items.iter().any(|item| item.get::<NoBoxes>().is_some()) {
            let jigsaw = items.iter().find_map(Item::get::<Jigsaw>);
            layout.replace_boxes(jigsaw.map(|it| it.regions.clone()).unwrap_or_default());
        }
        for text in others {
            items.push(Item::read(text, &layout, registry)?);
        }
        Ok(Self::of(layout, items))
    }

    fn of(layout: Layout, items: Vec<Item>) -> Option<Self> {
        (!items.is_empty() || !layout.has_boxes()).then_some(Self {
            layout,
            items,
            conditions: OnceLock::new(),
            regions: OnceLock::new(),
        })
    }

    /// The board.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// Each rule, with the id of its [definition](super::RuleDefinition).
    pub fn iter(&self) -> impl Iterator<Item = (&'static str, &dyn Rule)> {
        self.items.iter().map(|item| (item.id, &*item.rule))
    }

    /// The rules of one type.
    pub(crate) fn all<R: Rule>(&self) -> impl Iterator<Item = &R> {
        self.items.iter().filter_map(Item::get)
    }

    /// Whether a grid is full, has each digit once in every row, column and region, and passes every
    /// rule's [naive test](Rule::define). The solver has no part in this.
    pub fn hold_in(&self, grid: &Grid) -> bool {
        let (numbers, shape) = (grid.numbers(), self.layout.shape());
        let value =
            |&cell: &Cell| i32::from(numbers[shape.cell_index(cell)]) - 1 + self.layout.lowest();
        let is_met = |it: &Condition| it.is_met_by(&Vec::from_iter(it.cells.iter().map(value)));
        let is_house = |cells| is_met(&Condition { cells, test: Test::Different });
        grid.shape().size() == self.layout.size()
            && !grid.numbers().contains(&0)
            && self.layout.houses().all(is_house)
            && self.conditions().iter().flatten().all(is_met)
    }

    pub(crate) fn regions(&self) -> &Regions {
        self.regions.get_or_init(|| Regions::of(self))
    }

    /// The cells of each condition that a grid of this size has filled, and does not meet.
    pub(crate) fn broken_in(&self, grid: &Grid) -> impl Iterator<Item = &[Cell]> {
        let value = |&cell: &Cell| grid.get(cell).map(|digit| self.layout.value(digit));
        let is_broken = move |condition: &&Condition| {
            let values: Option<Vec<_>> = condition.cells.iter().map(value).collect();
            values.is_some_and(|values| !condition.is_met_by(&values))
        };
        self.conditions().iter().flatten().filter(is_broken).map(|it| &it.cells[..])
    }

    /// The naive test of each item.
    pub(crate) fn conditions(&self) -> &[Vec<Condition>] {
        let define = |item: &Item| {
            let mut conditions = Conditions::new(self);
            item.rule.define(&mut conditions);
            conditions.finish()
        };
        self.conditions.get_or_init(|| self.items.iter().map(define).collect())
    }

    pub(crate) fn items(&self) -> &[Item] {
        &self.items
    }

    /// The houses and every rule, as the solver takes them.
    pub(crate) fn primitives(&self) -> Vec<Primitive> {
        let mut constraints = Constraints::new(self);
        self.layout.houses().for_each(|house| constraints.all_different(&house));
        self.items.iter().for_each(|item| item.rule.constrain(&mut constraints));
        constraints.finish()
    }

    /// The rows, the columns, any usual boxes and the items at these positions. Each item means what it
    /// does among all the others, so that fewer of them never ask more.
    pub(crate) fn primitives_of_only(&self, indices: &[usize]) -> Vec<Primitive> {
        let mut constraints = Constraints::new(self);
        let regions = self.layout.regions();
        let is_own_jigsaw = |&index: &usize| {
            self.items[index].get::<Jigsaw>().is_some_and(|jigsaw| jigsaw.regions == regions)
        };
        let has_regions = self.layout.has_boxes() || indices.iter().any(is_own_jigsaw);
        let houses = self.layout.houses().skip(if has_regions { 0 } else { regions.len() });
        houses.for_each(|house| constraints.all_different(&house));
        indices.iter().for_each(|&index| self.items[index].rule.constrain(&mut constraints));
        constraints.finish()
    }

    /// Whether the item at this position is one that the layout was made from.
    pub(crate) fn sets_regions(&self, index: usize) -> bool {
        let is_jigsaw = |item: &Item| item.get::<Jigsaw>().is_some();
        self.items[index].get::<NoBoxes>().is_some()
            || !self.layout.has_boxes() && self.items.iter().position(is_jigsaw) == Some(index)
    }

    /// The rules as if an item, which must not set the regions, had not been written.
    pub(crate) fn without(&self, index: usize) -> Option<Self> {
        let mut items = self.items.clone();
        items.remove(index);
        Self::of(self.layout.clone(), items)
    }

    pub(crate) fn primitives_of(&self, item: &Item) -> Vec<Primitive> {
        let mut constraints = Constraints::new(self);
        item.rule.constrain(&mut constraints);
        constraints.finish()
    }

    /// `9x9`, or `9x9~0-8` with digits from 0.
    pub(crate) fn spell_shape(size: usize, lowest: i32) -> String {
        let range = if lowest == 0 { format!("~0-{}", size - 1) } else { String::new() };
        format!("{size}x{size}{range}")
    }

    /// The one line of a grid that has these rules and these cells.
    ///
    /// Release 0.1.0 must refuse it, and would skip ISS's plain text as a title. The size that is glued to
    /// the cells makes them a damaged puzzle there.
    pub(crate) fn line(&self, cells: &str) -> String {
        let mut items: String = self.items.iter().map(Item::to_string).collect();
        // It would also try a long run of n² characters as cells. An empty item changes nothing else.
        if items.len() > 40 && items.len().isqrt().pow(2) == items.len() {
            items.push('.');
        }
        format!("{}~{cells}:{items}", Self::spell_shape(self.layout.size(), self.layout.lowest()))
    }

    fn identity(&self) -> (usize, i32, Vec<(&str, &str)>) {
        let items = self.items.iter().map(|item| (item.name, &*item.arguments));
        (self.layout.size(), self.layout.lowest(), items.collect())
    }
}

impl Item {
    fn read(
        (index, text): (usize, &str),
        layout: &Layout,
        registry: &RuleRegistry,
    ) -> Result<Self, Misread> {
        let (name, text) = Self::split(text);
        let (id, form) = registry.find(name).ok_or(Misread { index, error: None })?;
        let mut arguments = Arguments::new(text, layout);
        let rule = (form.read)(&mut arguments).and_then(|rule| arguments.finish().map(|()| rule));
        let rule = rule.map_err(|error| Misread { index, error: Some(error) })?;
        Ok(Self { id, name: form.name, arguments: text.into(), rule: rule.into() })
    }

    pub(crate) fn get<R: Rule>(&self) -> Option<&R> {
        (&*self.rule as &dyn Any).downcast_ref()
    }

    /// Its rule's id and its own name, for a message.
    pub(crate) fn title(&self) -> String {
        format!("{} ({})", self.id, self.name)
    }

    /// An item's name, and its arguments.
    pub(crate) fn split(text: &str) -> (&str, &str) {
        text.split_at(text.bytes().position(|byte| byte == b'~').unwrap_or(text.len()))
    }
}

impl fmt::Display for Item {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, ".{}{}", self.name, self.arguments)
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ids: BTreeSet<_> = self.items.iter().map(|item| item.id).collect();
        f.write_str(&if ids.is_empty() {
            "no boxes".to_owned()
        } else {
            Vec::from_iter(ids).join(", ")
        })
    }
}

impl PartialEq for Rules {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for Rules {}

impl Hash for Rules {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.items.iter().map(Item::to_string)).finish()
    }
}
