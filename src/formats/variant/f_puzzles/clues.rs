//! Turns the objects under each of a document's keys into items.

use std::collections::BTreeSet;

use serde_json::Value;

use super::{CELL_KEYS, DIRECTIONS, INDEXERS, LINE_KEYS, lockout_gap};
use crate::formats::error::excerpt;
use crate::formats::variant::draft::Draft;
use crate::grid::Cell;
use crate::rules::Layout;
use crate::rules::families::cages::little_killer_direction;

/// What the negative rules depend on. They are added last.
#[derive(Default)]
pub(super) struct Clues {
    differences: Negatable,
    ratios: Negatable,
    sums: Negatable,
    bans_consecutive: bool,
    bans_xv: bool,
    has_unordered_pill: bool,
}

/// The numbers on the dots of one kind, and whether all such dots are given.
#[derive(Default)]
struct Negatable {
    in_use: BTreeSet<i32>,
    is_complete: bool,
}

impl Negatable {
    fn banned(&self, usual: Option<i32>) -> BTreeSet<i32> {
        let numbers = self.in_use.iter().copied().chain(usual.filter(|_| self.in_use.is_empty()));
        numbers.filter(|_| self.is_complete).collect()
    }
}

/// Adds the items of one object.
type Read = fn(&mut Clues, &str, &Value, &mut Draft) -> Result<(), String>;

impl Clues {
    /// Gives `false` if the key is unknown.
    pub(super) fn read(
        &mut self,
        key: &str,
        value: &Value,
        draft: &mut Draft,
    ) -> Result<bool, String> {
        let read: Read = match key {
            "nonconsecutive" => {
                self.bans_consecutive = true;
                return need_true(value).map(|()| true);
            }
            "negative" => Self::negative,
            "difference" | "ratio" | "xv" | "sum" => Self::dot,
            "arrow" => Self::arrow,
            "killercage" => cage,
            "littlekillersum" => little_killer,
            "sandwichsum" | "xsum" | "skyscraper" => outside_clue,
            "quadruple" => quadruple,
            "clone" => clone,
            _ if key == "extraregion" || INDEXERS.iter().any(|it| it.0 == key) => cell_list,
            _ if CELL_KEYS.iter().any(|it| it.0 == key) => cell_mark,
            _ if LINE_KEYS.iter().any(|it| it.key == key) => lines,
            _ => return Ok(false),
        };
        list(value)?.iter().try_for_each(|object| read(self, key, object, draft)).map(|()| true)
    }

    pub(super) fn note(&self) -> Option<&'static str> {
        self.has_unordered_pill
            .then_some("an arrow's pill is read row by row, and not in the order of its cells")
    }

    pub(super) fn finish(self, draft: &mut Draft) {
        let (mut differences, ratios) =
            (self.differences.banned(Some(1)), self.ratios.banned(Some(2)));
        differences.extend(self.bans_consecutive.then_some(1));
        let has_dots = !self.differences.in_use.is_empty() || !self.ratios.in_use.is_empty();
        let mut negatives = vec![("NoSum", self.sums.banned(None))];
        if differences == [1].into() && ratios == [2].into() {
            draft.add("StrictKropki", &[]);
        } else if differences == [1].into() && !has_dots {
            draft.add("AntiConsecutive", &[]);
            negatives.push(("NoRatio", ratios));
        } else {
            negatives.extend([("NoDifference", differences), ("NoRatio", ratios)]);
        }
        for (name, numbers) in negatives.into_iter().filter(|(_, numbers)| !numbers.is_empty()) {
            draft.add(name.to_owned() + &spell_numbers(numbers), &[]);
        }
        draft.items.extend(self.bans_xv.then(|| "StrictXV".to_owned()));
    }

    fn negative(&mut self, _: &str, name: &Value, _: &mut Draft) -> Result<(), String> {
        match name.as_str().map(str::to_ascii_lowercase).as_deref() {
            Some("difference") => self.differences.is_complete = true,
            Some("ratio") => self.ratios.is_complete = true,
            Some("sum") => self.sums.is_complete = true,
            Some("xv") => self.bans_xv = true,
            Some("fogofwar" | "foglight") => {}
            _ => return Err(format!("the negative rule {} is not supported", shown(name))),
        }
        Ok(())
    }

    fn dot(&mut self, key: &str, dot: &Value, draft: &mut Draft) -> Result<(), String> {
        let cells = cells(&dot["cells"], &draft.layout)?;
        let [a, b] = cells[..] else {
            return Err(format!("a dot joins 2 cells, not {}", cells.len()));
        };
        let value = dot.get("value");
        let (name, number, kind) = match (key, value.and_then(Value::as_str).map(str::trim)) {
            ("difference", _) => {
                ("Difference", number(value)?.unwrap_or(1), Some(&mut self.differences))
            }
            ("ratio", _) => ("Ratio", number(value)?.unwrap_or(2), Some(&mut self.ratios)),
            ("sum", _) => {
                ("SumDot", number(value)?.ok_or("a sum has no value")?, Some(&mut self.sums))
            }
            (_, Some("X" | "x")) => ("SumDot", 10, None),
            (_, Some("V" | "v")) => ("SumDot", 5, None),
            (_, Some("")) => return Ok(()),
            _ if dot["value"].is_null() => return Ok(()),
            _ => return Err(expected("X or V", &dot["value"])),
        };
        kind.into_iter().for_each(|kind| _ = kind.in_use.insert(number));
        let item = match (name, number, a.row().abs_diff(b.row()) + a.column().abs_diff(b.column()))
        {
            ("Difference", 1, 1) => "WhiteDot".to_owned(),
            ("Ratio", 2, 1) => "BlackDot".to_owned(),
            ("SumDot", 10, 1) => "X".to_owned(),
            ("SumDot", 5, 1) => "V".to_owned(),
            _ => format!("{name}~{number}"),
        };
        draft.add(item, &cells);
        Ok(())
    }

    fn arrow(&mut self, _: &str, arrow: &Value, draft: &mut Draft) -> Result<(), String> {
        let bulb = cells(&arrow["cells"], &draft.layout)?;
        self.has_unordered_pill |= !bulb.is_sorted();
        let item =
            if bulb.len() == 1 { "Arrow".to_owned() } else { format!("PillArrow~{}", bulb.len()) };
        for line in list(&arrow["lines"])? {
            // A line starts in the bulb.
            if let [_, shaft @ ..] = &cells(line, &draft.layout)?[..]
                && !shaft.is_empty()
            {
                draft.add(&item, &[&bulb, shaft].concat());
            }
        }
        Ok(())
    }
}

fn cage(_: &mut Clues, _: &str, cage: &Value, draft: &mut Draft) -> Result<(), String> {
    let total = number(cage.get("value"))?.unwrap_or(0);
    draft.add(format!("Cage~{total}"), &cells(&cage["cells"], &draft.layout)?);
    Ok(())
}

fn cell_list(_: &mut Clues, key: &str, object: &Value, draft: &mut Draft) -> Result<(), String> {
    let item = INDEXERS.iter().find(|it| it.0 == key).map_or("AllDifferent", |it| it.1);
    draft.add(item, &cells(&object["cells"], &draft.layout)?);
    Ok(())
}

/// The item has the key's own name.
fn cell_mark(_: &mut Clues, key: &str, mark: &Value, draft: &mut Draft) -> Result<(), String> {
    draft.add(key, &[cell(&mark["cell"], &draft.layout)?]);
    Ok(())
}

fn lines(_: &mut Clues, key: &str, object: &Value, draft: &mut Draft) -> Result<(), String> {
    let (size, value) = (draft.layout.size(), number(object.get("value"))?);
    let item = LINE_KEYS.iter().find(|it| it.key == key).map(|it| it.item).unwrap_or_default();
    let item = match (key, value) {
        ("whispers", gap) => format!("{item}~{}", gap.unwrap_or(size.div_ceil(2) as i32)),
        ("lockout", gap) => format!("{item}~{}", gap.unwrap_or(lockout_gap(size) as i32)),
        (_, None) => item.to_owned(),
        (_, Some(value)) => {
            return Err(format!("the value {value} has no known meaning for this line"));
        }
    };
    for line in list(&object["lines"])? {
        draft.add(&item, &cells(line, &draft.layout)?);
    }
    Ok(())
}

fn clone(_: &mut Clues, _: &str, clone: &Value, draft: &mut Draft) -> Result<(), String> {
    let halves =
        [cells(&clone["cells"], &draft.layout)?, cells(&clone["cloneCells"], &draft.layout)?];
    if halves[0].len() != halves[1].len() {
        return Err("a clone has not as many cells as its original".to_owned());
    }
    draft.add("Clone", &halves.concat());
    Ok(())
}

fn quadruple(_: &mut Clues, _: &str, quadruple: &Value, draft: &mut Draft) -> Result<(), String> {
    let mut cells = cells(&quadruple["cells"], &draft.layout)?;
    cells.sort_unstable();
    if cells.first().and_then(|&corner| draft.layout.square(corner)).as_ref() != Some(&cells) {
        return Err("a quadruple's cells are no square of four".to_owned());
    }
    let values = quadruple.get("values").map_or(Ok(Vec::new()), numbers)?;
    if !values.is_empty() {
        draft.add(
            format!("Quad{}{}", crate::rules::spell_cells(&cells[..1]), spell_numbers(values)),
            &[],
        );
    }
    Ok(())
}

fn little_killer(_: &mut Clues, _: &str, clue: &Value, draft: &mut Draft) -> Result<(), String> {
    let Some(total) = number(clue.get("value"))? else { return Ok(()) };
    let named = |(name, _): &&(&str, _)| {
        clue["direction"].as_str().is_some_and(|it| it.eq_ignore_ascii_case(name))
    };
    let &(_, (down, right)) = DIRECTIONS
        .iter()
        .find(named)
        .ok_or_else(|| expected("UL, UR, DL or DR", &clue["direction"]))?;
    let ((row, column), layout) = (coordinates(&clue["cell"])?, &draft.layout);
    let first = within(row + i32::from(down), column + i32::from(right), layout)
        .ok()
        .filter(|_| within(row, column, layout).is_err());
    let first = first.ok_or_else(|| {
        format!("the clue at r{row}c{column} does not point into the grid from outside")
    })?;
    let diagonal = layout.ray(first, (down, right));
    if clue.get("cells").is_some_and(|listed| cells(listed, layout).as_ref() != Ok(&diagonal)) {
        return Err(format!(
            "the cells of the clue at r{row}c{column} are not those that it points along"
        ));
    }
    // The notation names each diagonal from one of its ends.
    let ends = [(first, (down, right)), (diagonal[diagonal.len() - 1], (-down, -right))];
    match ends
        .into_iter()
        .find(|&(end, direction)| little_killer_direction(end, layout) == Some(direction))
    {
        Some((end, _)) => draft.add(format!("LittleKiller~{total}"), &[end]),
        None => draft.add(format!("Sum~{total}"), &diagonal),
    }
    Ok(())
}

fn outside_clue(_: &mut Clues, key: &str, clue: &Value, draft: &mut Draft) -> Result<(), String> {
    let Some(value) = number(clue.get("value"))? else { return Ok(()) };
    let ((row, column), size) = (coordinates(&clue["cell"])?, draft.layout.size() as i32);
    let (kind, line, across) =
        if (1..=size).contains(&row) { ('R', row, column) } else { ('C', column, row) };
    if !(1..=size).contains(&line) || across != 0 && across != size + 1 {
        return Err(format!("r{row}c{column} is not at the end of a row or column"));
    }
    let line = format!("{kind}{}", char::from_digit(line as u32, 36).unwrap_or_default());
    let item = match key {
        "sandwichsum" => format!("Sandwich~{value}~{line}"),
        _ if across == 0 => format!("{key}~{line}~{value}~"),
        _ => format!("{key}~{line}~~{value}"),
    };
    draft.add(item, &[]);
    Ok(())
}

pub(super) fn need_true(value: &Value) -> Result<(), String> {
    (*value == Value::Bool(true)).then_some(()).ok_or_else(|| expected("true or false", value))
}

/// A whole number, which may be in a string; `None` if it is left out or blank.
pub(super) fn number(value: Option<&Value>) -> Result<Option<i32>, String> {
    let number = match value {
        None | Some(Value::Null) => return Ok(None),
        Some(Value::String(text)) if text.trim().is_empty() => return Ok(None),
        Some(Value::String(text)) => text.trim().parse().ok(),
        Some(other) => other.as_i64().and_then(|number| number.try_into().ok()),
    };
    number.map(Some).ok_or_else(|| expected("a whole number", value.unwrap_or(&Value::Null)))
}

pub(super) fn numbers(value: &Value) -> Result<Vec<i32>, String> {
    list(value)?.iter().filter_map(|item| number(Some(item)).transpose()).collect()
}

fn spell_numbers(numbers: impl IntoIterator<Item = i32>) -> String {
    numbers.into_iter().map(|number| format!("~{number}")).collect()
}

fn list(value: &Value) -> Result<&Vec<Value>, String> {
    value.as_array().ok_or_else(|| expected("a list", value))
}

/// The row and column of `R3C7`, from 1. A clue outside the grid has 0 or n + 1.
fn coordinates(value: &Value) -> Result<(i32, i32), String> {
    let read = value.as_str().and_then(|text| {
        let (row, column) = text.trim().strip_prefix(['R', 'r'])?.split_once(['C', 'c'])?;
        Some((row.parse::<i16>().ok()?.into(), column.parse::<i16>().ok()?.into()))
    });
    read.ok_or_else(|| expected("a cell such as R1C2", value))
}

fn within(row: i32, column: i32, layout: &Layout) -> Result<Cell, String> {
    let size = layout.size() as i32;
    match [row, column].iter().all(|it| (1..=size).contains(it)) {
        true => Ok(Cell::new(row as u8 - 1, column as u8 - 1)),
        false => Err(format!("r{row}c{column} lies outside the {size}×{size} grid")),
    }
}

fn cell(value: &Value, layout: &Layout) -> Result<Cell, String> {
    coordinates(value).and_then(|(row, column)| within(row, column, layout))
}

fn cells(value: &Value, layout: &Layout) -> Result<Vec<Cell>, String> {
    list(value)?.iter().map(|item| cell(item, layout)).collect()
}

fn shown(value: &Value) -> String {
    excerpt(&value.as_str().map_or_else(|| value.to_string(), str::to_owned))
}

fn expected(what: &str, found: &Value) -> String {
    format!(
        "expected {what}, but found {}",
        if found.is_null() { "nothing".to_owned() } else { shown(found) }
    )
}
