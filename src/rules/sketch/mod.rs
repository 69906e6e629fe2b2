//! How rules are drawn. Each adds its figures to a [`Sketch`], which becomes one [`Diagram`].
//!
//! No rule may be lost in a picture. So a kind of mark has one meaning in a puzzle, a place takes
//! one mark, and a rule that cannot be drawn clearly is stated in full.

mod areas;
mod diagram;
mod lines;
mod marks;

pub(crate) use areas::is_connected;
pub(crate) use diagram::{CELL, Diagram, Figure, Point, Tone, WALL_WIDTH, moved};
pub(crate) use lines::{RING_RADIUS, Reading, are_touching, is_path, shortened};
pub(crate) use marks::Badge;

use super::Rules;
use super::families::listed;
use super::families::regions::Jigsaw;
use crate::grid::Cell;

/// Collects the picture of a puzzle's rules, for [`Rule::draw`](super::Rule::draw).
///
/// A `meaning` is a clause such as "digits rise". It is printed once, after the name of the mark
/// that the sketch chose for it: "On a dotted line, digits rise." Each method tells whether a
/// player can read the rule from what it drew.
#[derive(Debug)]
pub struct Sketch<'a> {
    rules: &'a Rules,
    layers: [Vec<Figure>; 4],
    /// Those of cages and the like, each in the top left corner of a cell.
    labels: Vec<(Cell, String)>,
    /// The names of the marks in use, with their meanings.
    meanings: Vec<(&'static str, String)>,
    taken: Vec<(Place, Point)>,
    passages: Vec<lines::Passage>,
    /// The first and the last cell of each circle or pill.
    rings: Vec<[Cell; 2]>,
    letters: u8,
    /// For each item so far, whether the picture conveys it.
    are_clear: Vec<bool>,
    diagram: Diagram,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Layer {
    Shading,
    /// Within it, narrower figures lie on wider ones, and earlier ones on later ones.
    Lines,
    Grid,
    Marks,
}

/// What a point can be taken for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Place {
    Cage,
    Shading,
    Parity,
    Mark,
}

pub(crate) fn centre(cell: Cell) -> Point {
    [cell.column(), cell.row()].map(|it| i32::from(it) * CELL + CELL / 2)
}

impl Rules {
    pub(crate) fn diagram(&self) -> Diagram {
        let mut sketch = Sketch {
            rules: self,
            layers: Default::default(),
            labels: Vec::new(),
            meanings: Vec::new(),
            taken: Vec::new(),
            passages: Vec::new(),
            rings: Vec::new(),
            letters: 0,
            are_clear: Vec::new(),
            diagram: Diagram {
                figures: Vec::new(),
                background: 0,
                margins: [0, 0],
                padding: [4, 4],
                sentences: self.house_sentences(),
            },
        };
        for item in self.items() {
            let is_clear = item.rule.draw(&mut sketch);
            sketch.are_clear.push(is_clear);
        }
        for (item, is_clear) in self.items().iter().zip(std::mem::take(&mut sketch.are_clear)) {
            if !is_clear {
                sketch.state(item.rule.sentence());
            }
        }
        sketch.finish()
    }

    /// Every rule with its cells, for a reader who has no picture.
    pub(crate) fn in_words(&self) -> Vec<String> {
        let mut sentences = self.house_sentences();
        sentences.extend(self.iter().map(|(_, rule)| rule.sentence()));
        for (region, number) in self.all::<Jigsaw>().flat_map(|it| it.regions.iter().zip(1..)) {
            sentences.push(format!("Region {number} is {}.", listed(region)));
        }
        sentences
    }

    /// They include what walls cannot show.
    fn house_sentences(&self) -> Vec<String> {
        let layout = self.layout();
        let houses = match layout.regions() {
            [] => "row and column",
            _ if layout.has_boxes() => "row, column and box",
            _ => "row, column and outlined region",
        };
        let (least, most) = layout.values().into_inner();
        let letters = if most > 9 { ", with letters from A for 10" } else { "" };
        let mut sentences = vec![format!("Each {houses} holds {least} to {most} once{letters}.")];
        for region in layout.regions().iter().filter(|region| !is_connected(region)) {
            sentences.push(format!("The cells {} are one region.", listed(region)));
        }
        let loose: Vec<_> = layout.cells().filter(|&it| layout.region_of(it).is_none()).collect();
        if !loose.is_empty() && !layout.regions().is_empty() {
            sentences.push(format!("The cells {} lie in no region.", listed(&loose)));
        }
        sentences
    }
}

impl<'a> Sketch<'a> {
    /// All the puzzle's rules, for one that depends on others.
    pub(crate) fn rules(&self) -> &'a Rules {
        self.rules
    }

    /// Prints a sentence beside the grid, unless it is there already.
    pub fn state(&mut self, sentence: impl Into<String>) {
        let sentence = sentence.into();
        if !self.diagram.sentences.contains(&sentence) {
            self.diagram.sentences.push(sentence);
        }
    }

    /// The position of the mark that has this meaning, or else of the first that has none yet.
    pub(crate) fn mark_for(&mut self, names: &[&'static str], meaning: &str) -> Option<usize> {
        let is_free = |name| self.meanings.iter().all(|it| it.0 != name || it.1 == meaning);
        let at = names.iter().position(|&name| is_free(name))?;
        if self.meanings.iter().all(|it| it.0 != names[at]) {
            self.meanings.push((names[at], meaning.to_owned()));
            self.state(format!("{}, {meaning}.", names[at]));
        }
        Some(at)
    }

    /// Takes all of the points, or none.
    pub(crate) fn take(&mut self, place: Place, points: &[Point]) -> bool {
        let are_free = points.iter().all(|&point| !self.taken.contains(&(place, point)));
        if are_free {
            self.taken.extend(points.iter().map(|&point| (place, point)));
        }
        are_free
    }

    pub(crate) fn add(&mut self, layer: Layer, figure: Figure) {
        self.layers[layer as usize].push(figure);
    }

    /// The symbols of digits that have these values.
    pub(crate) fn spell(&self, values: &[i32]) -> String {
        let layout = self.rules.layout();
        let symbols = layout.symbols();
        values.iter().map(|value| symbols.as_slice()[(value - layout.lowest()) as usize]).collect()
    }

    /// Keeps pencil marks so far from the top of every cell, and so far from its other sides.
    pub(crate) fn pad(&mut self, top: i32, sides: i32) {
        let [own_top, own_sides] = self.diagram.padding;
        self.diagram.padding = [own_top.max(top), own_sides.max(sides)];
    }

    fn finish(mut self) -> Diagram {
        self.place_labels();
        self.grid();
        let [mut figures, lines, grid, marks] = self.layers;
        let width = |figure: &Figure| match figure {
            Figure::Stroke { width, .. } => *width,
            _ => CELL,
        };
        for each in (0..=CELL).rev() {
            figures.extend(lines.iter().rev().filter(|it| width(it) == each).cloned());
        }
        figures.extend(grid);
        let background = figures.len();
        figures.extend(marks);
        Diagram { figures, background, ..self.diagram }
    }

    /// The cells' lines, and then the walls of the regions over them.
    fn grid(&mut self) {
        let layout = self.rules.layout();
        let (size, mut walls) = (layout.size() as u8, Vec::new());
        for (is_upright, at) in
            [false, true].into_iter().flat_map(|it| (0..=size).map(move |at| (it, at)))
        {
            let turned = |along: u8, at: u8| if is_upright { [at, along] } else { [along, at] };
            let point = |along| turned(along, at).map(|it| i32::from(it) * CELL);
            let region = |[column, row]: [u8; 2]| layout.region_of(Cell::new(row, column));
            let is_wall = |along| {
                at % size == 0 || region(turned(along, at - 1)) != region(turned(along, at))
            };
            self.add(Layer::Grid, Figure::stroke(&[point(0), point(size)], 1, Tone::Dark));
            let mut start = 0;
            for end in (0..=size).filter(|&along| along == size || !is_wall(along)) {
                if start < end {
                    walls.push(Figure::stroke(&[point(start), point(end)], WALL_WIDTH, Tone::Ink));
                }
                start = end + 1;
            }
        }
        self.layers[Layer::Grid as usize].extend(walls);
    }
}
