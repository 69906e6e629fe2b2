//! Writes a document, and the links that hold it.

use std::collections::BTreeSet;

use serde_json::{Map, Value, json};

use super::{CELL_KEYS, DIRECTIONS, INDEXERS, LINE_KEYS, SWITCHES, lockout_gap, payload};
use crate::formats::{FileFormat, Labels};
use crate::grid::{Cell, Grid, House, Shape};
use crate::rules::families::cages::Sum;
use crate::rules::families::dots::{Marks, Negative, Relation};
use crate::rules::families::regions::{Extra, Jigsaw};
use crate::rules::{Arguments, Item, Layout, Rules};

/// The error is the name of a rule that f-puzzles cannot hold.
pub(in crate::formats) fn write_link(
    format: FileFormat,
    grid: &Grid,
    labels: &Labels,
) -> Result<String, String> {
    let payload = payload::compress(&document(grid, labels)?.to_string());
    Ok(match format {
        // Some sites would make one slash of two in a path.
        FileFormat::SudokuPad => {
            format!("https://sudokupad.app/fpuzzles{}\n", payload.replace("//", "/%2F"))
        }
        _ => format!("https://f-puzzles.com/?load={payload}\n"),
    })
}

fn document(grid: &Grid, labels: &Labels) -> Result<Value, String> {
    let (shape, size) = (grid.shape(), grid.shape().size());
    let customary = Shape::of_size(size).unwrap_or(shape);
    let fields = |cell: Cell| {
        let mut fields =
            grid.get(cell).map_or(json!({}), |it| json!({"value": it.number(), "given": true}));
        let region = match grid.rules() {
            Some(rules) => rules.layout().region_of(cell),
            None => Some(shape.box_of(cell).into()),
        };
        if region != Some(customary.box_of(cell).into()) {
            fields["region"] = json!(region);
        }
        fields
    };
    let row = |row| shape.cells_in(House::Row(row)).map(fields).collect::<Value>();
    let mut keys = Map::new();
    keys.insert("size".into(), size.into());
    keys.extend(labels.id.iter().map(|title| ("title".into(), json!(title))));
    keys.extend(
        labels.comment().strip_prefix("by ").map(|author| ("author".into(), json!(author))),
    );
    keys.insert("grid".into(), (0..shape.side()).map(row).collect());
    let Some(rules) = grid.rules() else { return Ok(keys.into()) };
    if rules.layout().lowest() == 0 {
        return Err("of digits from 0".to_owned());
    }
    let mut document = Document { keys, rules };
    for item in rules.items() {
        document.add(item).ok_or_else(|| item.title())?;
    }
    // A drawing does not tell a player all, and the sites do not draw every rule.
    let sentences: Vec<_> = rules.iter().map(|(_, rule)| rule.sentence()).collect();
    document.keys.insert("ruleset".into(), sentences.join("\n").into());
    Ok(document.keys.into())
}

struct Document<'a> {
    keys: Map<String, Value>,
    rules: &'a Rules,
}

impl Document<'_> {
    /// `None` if f-puzzles has nothing that means the same.
    fn add(&mut self, item: &Item) -> Option<()> {
        let layout = self.rules.layout();
        let mut arguments = Arguments::new(&item.arguments, layout);
        let text = format!("{}{}", item.name, item.arguments).to_ascii_uppercase();
        let starts = |start: &str| {
            text.strip_prefix(&start.to_ascii_uppercase())
                .is_some_and(|rest| rest.is_empty() || rest.starts_with('~'))
        };
        if let Some((key, _)) = SWITCHES.iter().find(|(_, own)| starts(own)) {
            self.keys.insert((*key).into(), true.into());
        } else if let Some((key, _)) = CELL_KEYS.iter().find(|(_, own)| starts(own)) {
            arguments
                .cells(0)
                .ok()?
                .into_iter()
                .for_each(|cell| self.push(key, json!({"cell": name(cell)})));
        } else if let Some((key, _)) = INDEXERS.iter().find(|(_, own)| starts(own)) {
            arguments.word();
            self.push(key, json!({"cells": names(&arguments.cells(0).ok()?)}));
        } else if let Some(line) = LINE_KEYS.iter().find(|line| starts(line.item)) {
            let number = arguments.number_or(0, 0..=i32::MAX).ok()?;
            let lines = [names(&arguments.cells(0).ok()?)];
            let object = match line.key {
                "whispers" => {
                    json!({"lines": lines, "value": if number == 0 { 5 } else { number }.to_string()})
                }
                "lockout" if !starts(&format!("Lockout~{}", lockout_gap(layout.size()))) => {
                    return None;
                }
                _ => json!({"lines": lines}),
            };
            self.push(line.key, object);
            if let Some(colour) = line.colour {
                self.push("line", json!({"lines": lines, "outlineC": colour, "width": 0.25, "fromConstraint": line.key}));
            }
        } else if let Some(Extra { regions, .. }) = item.get() {
            self.add_regions(regions);
        } else if let Some(Jigsaw { regions }) = item.get() {
            self.add_regions(if regions == layout.regions() { &[] } else { regions });
        } else if let Some(marks) = item.get() {
            return self.add_marks(marks);
        } else if let Some(negative) = item.get() {
            return self.add_negative(negative);
        } else if let Some(Sum { total, cells }) = item.get() {
            return self.add_sum(*total, cells);
        } else {
            return self.add_other(item.name, arguments);
        }
        Some(())
    }

    fn add_other(&mut self, item: &str, mut arguments: Arguments) -> Option<()> {
        let layout = self.rules.layout();
        match item {
            "NoBoxes" => {}
            "Cage" => self.add_cage(arguments.total().ok()?, &arguments.cells(0).ok()?)?,
            "Arrow" | "PillArrow" => {
                let length = arguments.number_or(1, 1..=i32::MAX).ok()? as usize;
                let mut bulb = arguments.cells(0).ok()?;
                let line = bulb[length - 1..].to_vec();
                bulb.truncate(length);
                bulb.sort_unstable();
                self.push("arrow", json!({"cells": names(&bulb), "lines": [names(&line)]}));
            }
            "Clone" | "SameValues" => {
                let count = arguments.number_or(2, 2..=i32::MAX).ok()? as usize;
                let cells = arguments
                    .cells(0)
                    .ok()
                    .filter(|cells| item == "Clone" || cells.len() == count)?;
                let (first, others) = cells.split_at(cells.len() / count);
                for copy in others.chunks(first.len()) {
                    self.push("clone", json!({"cells": names(first), "cloneCells": names(copy)}));
                }
            }
            "Quad" => {
                let cells = layout.square(arguments.cell().ok()?)?;
                self.push("quadruple", json!({"cells": names(&cells), "values": arguments.numbers(layout.values()).ok()?}));
            }
            "Candidates" => {
                let (cell, mut values) =
                    (arguments.cell().ok()?, arguments.numbers(layout.values()).ok()?);
                let marks = &mut self.keys["grid"][usize::from(cell.row())]
                    [usize::from(cell.column())]["givenPencilMarks"];
                values.retain(|&value| {
                    marks.as_array().is_none_or(|earlier| earlier.contains(&value.into()))
                });
                // An empty list would allow every digit.
                *marks = json!(Some(values).filter(|values| !values.is_empty())?);
            }
            "Sandwich" => {
                let total = arguments.total().ok()?.to_string();
                self.push(
                    "sandwichsum",
                    json!({"cell": outside(arguments.line().ok()?, 0), "value": total}),
                );
            }
            "XSum" | "Skyscraper" => {
                let line = arguments.line().ok()?;
                for across in [0, layout.size() + 1] {
                    let Some(value) = arguments.word().filter(|value| !value.is_empty()) else {
                        continue;
                    };
                    let (key, cell) = (item.to_ascii_lowercase(), outside(line, across));
                    self.push(&key, json!({"cell": cell, "value": value}));
                    self.push("text", json!({"cells": [cell], "value": value, "fontC": "#000000", "size": 0.6, "fromConstraint": key}));
                }
            }
            _ => return None,
        }
        Some(())
    }

    fn add_regions(&mut self, regions: &[Vec<Cell>]) {
        for cells in regions {
            let key = if cells.len() == self.rules.layout().size() {
                "extraregion"
            } else {
                "killercage"
            };
            self.push(key, json!({"cells": names(cells)}));
        }
    }

    /// A cell that is listed twice counts twice in a sum here, but not there.
    fn add_cage(&mut self, total: i32, cells: &[Cell]) -> Option<()> {
        let mut cage = json!({"cells": names(cells)});
        if total > 0 {
            cage["value"] = total.to_string().into();
        }
        (cells.iter().collect::<BTreeSet<_>>().len() == cells.len())
            .then(|| self.push("killercage", cage))
    }

    /// A sum is a little killer if it fills a diagonal, and a cage if its digits differ anyway.
    fn add_sum(&mut self, total: i32, cells: &[Cell]) -> Option<()> {
        let layout = self.rules.layout();
        let is_along = |&&(_, (down, right)): &&(&str, (i8, i8))| {
            layout.offset(cells[0], -down, -right).is_none()
                && layout.ray(cells[0], (down, right)) == cells
        };
        if let Some(&(direction, (down, right))) = DIRECTIONS.iter().find(is_along) {
            let before = |index: u8, step: i8| i16::from(index) + 1 - i16::from(step);
            let cell =
                format!("R{}C{}", before(cells[0].row(), down), before(cells[0].column(), right));
            let clue = json!({"cell": cell, "cells": names(cells), "direction": direction, "value": total.to_string()});
            self.push("littlekillersum", clue);
            return Some(());
        }
        let differ = cells.iter().all(|&a| cells.iter().all(|&b| share_a_house(a, b, layout)));
        (differ && total > 0).then(|| self.add_cage(total, cells))?
    }

    fn add_marks(&mut self, Marks { relation, pairs }: &Marks) -> Option<()> {
        for &[a, b] in pairs {
            let cells = names(&[a, b]);
            let dot = |number: i32, usual| match number == usual {
                true => json!({"cells": cells}),
                false => json!({"cells": cells, "value": number.to_string()}),
            };
            match *relation {
                Relation::Difference(difference) => self.push("difference", dot(difference, 1)),
                Relation::Ratio(ratio) => self.push("ratio", dot(ratio, 2)),
                Relation::Sum(10) => self.push("xv", json!({"cells": cells, "value": "X"})),
                Relation::Sum(5) => self.push("xv", json!({"cells": cells, "value": "V"})),
                Relation::Sum(total) => self.add_sum(total, &[a, b])?,
                Relation::Greater => self.push("thermometer", json!({"lines": [names(&[b, a])]})),
            }
        }
        Some(())
    }

    /// There, a negative bans just the numbers that are in use, and any dot lifts `nonconsecutive`.
    fn add_negative(&mut self, Negative { banned, spares_marked }: &Negative) -> Option<()> {
        use Relation::{Difference, Ratio};
        let in_use: BTreeSet<_> = self.rules.all::<Marks>().map(|marks| marks.relation).collect();
        if !spares_marked && (in_use.contains(&Difference(1)) || in_use.contains(&Ratio(2))) {
            return None;
        }
        let mut banned: BTreeSet<_> = banned.iter().copied().collect();
        if banned.remove(&Difference(1)) {
            self.keys.insert("nonconsecutive".into(), true.into());
        }
        let ratios: BTreeSet<_> =
            in_use.iter().copied().filter(|it| matches!(it, Ratio(_))).collect();
        match banned {
            banned if banned.is_empty() => {}
            banned if banned == ratios || ratios.is_empty() && banned == [Ratio(2)].into() => {
                self.push("negative", json!("ratio"))
            }
            banned if banned == [5, 10].map(Relation::Sum).into() => {
                self.push("negative", json!("xv"))
            }
            _ => return None,
        }
        Some(())
    }

    fn push(&mut self, key: &str, object: Value) {
        if let Value::Array(objects) = self.keys.entry(key).or_insert(json!([])) {
            objects.push(object);
        }
    }
}

fn share_a_house(a: Cell, b: Cell, layout: &Layout) -> bool {
    let share_a_region =
        layout.region_of(a).is_some_and(|region| layout.region_of(b) == Some(region));
    a.row() == b.row() || a.column() == b.column() || share_a_region
}

fn name(cell: Cell) -> String {
    cell.to_string().to_ascii_uppercase()
}

fn names(cells: &[Cell]) -> Value {
    cells.iter().copied().map(name).collect()
}

/// The place beside a row or column, at 0 or n + 1 along it.
fn outside(line: House, across: usize) -> String {
    match line {
        House::Row(_) => format!("R{}C{across}", line.number()),
        _ => format!("R{across}C{}", line.number()),
    }
}
