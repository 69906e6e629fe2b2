//! Digits that must stand around a corner.

use super::listed;
use crate::grid::Cell;
use crate::rules::primitive::{Mask, Masks};
use crate::rules::sketch::{Badge, CELL, Figure, Layer, Place, Sketch, Tone, centre};
use crate::rules::{Arguments, Conditions, Constraints, Rule, RuleDefinition, RuleError};

pub(super) fn definitions() -> Vec<RuleDefinition> {
    let description = "The digits listed stand in a square of four cells, as often as they are listed. \
                       The cell named is its top left.";
    vec![RuleDefinition::new("quadruple", description).item(
        "Quad~CELL~DIGITS",
        "Quad~R3C3~1~2",
        read,
    )]
}

#[derive(Debug)]
struct Quadruple {
    cells: Vec<Cell>,
    values: Vec<i32>,
}

fn read(arguments: &mut Arguments) -> Result<Box<dyn Rule>, RuleError> {
    let (corner, layout) = (arguments.cell()?, arguments.layout());
    let cells = layout
        .square(corner)
        .ok_or_else(|| format!("the square from {corner} reaches outside the grid"))?;
    match arguments.numbers(layout.values())? {
        values if values.len() > cells.len() => Err("it lists more than four digits".into()),
        values => Ok(Box::new(Quadruple { cells, values })),
    }
}

impl Rule for Quadruple {
    fn sentence(&self) -> String {
        format!("The cells {} include {}.", listed(&self.cells), listed(&self.values))
    }

    fn name(&self) -> String {
        "the quadruple".to_owned()
    }

    fn define(&self, conditions: &mut Conditions) {
        let count = |values: &[i32], value: &i32| values.iter().filter(|&it| it == value).count();
        let listed = self.values.clone();
        conditions.each([&self.cells[..]], move |present| {
            listed.iter().all(|value| count(present, value) >= count(&listed, value))
        });
    }

    fn constrain(&self, constraints: &mut Constraints) {
        // A row for each way to give every listed digit a cell of its own.
        let mut rows: Vec<Masks> = vec![[Mask::MAX; _]];
        for &value in &self.values {
            let digit = constraints.mask(|other| other == value);
            let placements = |row: Masks| {
                (0..self.cells.len()).filter(move |&at| row[at] == Mask::MAX).map(move |at| {
                    let mut placed = row;
                    placed[at] = digit;
                    placed
                })
            };
            rows = rows.into_iter().flat_map(placements).collect();
        }
        constraints.table(&self.cells, &rows);
        constraints.contains(&self.cells, &self.values);
    }

    fn draw(&self, sketch: &mut Sketch) -> bool {
        let [x, y] = centre(self.cells[0]).map(|it| it + CELL / 2);
        if !sketch.take(Place::Mark, &[[x, y]]) {
            return false;
        }
        sketch.badge(Badge::Circle, [x, y], 54, "", 0);
        let rows = self.values.chunks(2);
        let top = if rows.len() == 1 { y } else { y - 10 };
        for (row, y) in rows.zip([top, y + 10]) {
            let label = sketch.spell(row);
            sketch.add(Layer::Marks, Figure::text(&label, [x, y], 22, Tone::Ink));
        }
        sketch.pad(14, 14);
        sketch.state("The digits in a circle on a corner stand in the four cells around it.");
        true
    }
}
