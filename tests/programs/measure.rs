//! Measures a PDF as a printer's check would, from its bytes alone.

use std::collections::HashMap;
use std::io::Read;

use flate2::read::ZlibDecoder;

/// In points. The margins reach to the nearest ink on any page, with half of a stroke's width.
#[derive(Debug)]
pub struct Measures {
    pub pages: usize,
    pub size: [f32; 2],
    pub thinnest_line: f32,
    pub smallest_type: f32,
    pub inside: f32,
    pub outside: f32,
    pub top: f32,
    pub bottom: f32,
}

impl Measures {
    pub fn of(pdf: &[u8]) -> Self {
        // One character for each byte keeps the positions.
        let text: String =
            pdf.iter().map(|&it| if it.is_ascii() { it as char } else { '?' }).collect();
        let object = |number: f32| &text[text.find(&format!("\n{number} 0 obj\n")).unwrap()..];
        let mut widths = HashMap::new();
        let tree = &text[text.find("/Type /Pages").unwrap()..];
        for font in after(tree, "/Font <<").split(">>").next().unwrap().split('/').skip(1) {
            let descendant = numbers(after(object(numbers(font)[0]), "/DescendantFonts"))[0];
            let listed = numbers(after(object(descendant), "/W ").split(']').next().unwrap());
            assert_eq!(listed[0], 1.0);
            widths.insert(format!("/{}", font.split(' ').next().unwrap()), listed);
        }
        let far = f32::INFINITY;
        let mut all = Self {
            pages: 0,
            size: [0.0; 2],
            thinnest_line: far,
            smallest_type: far,
            inside: far,
            outside: far,
            top: far,
            bottom: far,
        };
        for kid in numbers(after(tree, "/Kids").split(']').next().unwrap()).into_iter().step_by(2) {
            let page = object(kid);
            let media = numbers(after(page, "/MediaBox").split(']').next().unwrap());
            (all.pages, all.size) = (all.pages + 1, [media[2], media[3]]);
            let stream = after(object(numbers(after(page, "/Contents"))[0]), "stream\n");
            let mut content = String::new();
            ZlibDecoder::new(&pdf[pdf.len() - stream.len()..])
                .read_to_string(&mut content)
                .unwrap();
            all.read(&content, &widths);
        }
        all
    }

    fn read(&mut self, content: &str, widths: &HashMap<String, Vec<f32>>) {
        let (mut width, mut points, mut font, mut size, mut pen) =
            (1.0, Vec::new(), "", 0.0, [0.0; 2]);
        for line in content.lines() {
            let (operands, operator) = line.rsplit_once(' ').unwrap_or(("", line));
            match operator {
                "w" => width = numbers(operands)[0],
                "m" | "l" => points.push(numbers(operands)),
                "S" | "f" => {
                    let reach = if operator == "S" { width / 2.0 } else { 0.0 };
                    self.thinnest_line =
                        self.thinnest_line.min(if operator == "S" { width } else { f32::INFINITY });
                    points.drain(..).for_each(|at| {
                        self.cover([at[0] - reach, at[1] - reach, at[0] + reach, at[1] + reach])
                    });
                }
                "Tf" => (font, size) = (operands.split(' ').next().unwrap(), numbers(operands)[0]),
                "Td" => pen = numbers(operands).try_into().unwrap(),
                "TJ" => {
                    self.smallest_type = self.smallest_type.min(size);
                    let length = size * thousandths(operands, &widths[font]) / 1000.0;
                    self.cover([pen[0], pen[1], pen[0] + length, pen[1] + 0.76 * size]);
                }
                // None of these moves or scales anything.
                other => assert!(["BT", "ET", "g", "G", "j", "J", "d"].contains(&other), "{line}"),
            }
        }
    }

    fn cover(&mut self, [left, bottom, right, top]: [f32; 4]) {
        let sides = [left, self.size[0] - right];
        self.inside = self.inside.min(sides[1 - self.pages % 2]);
        self.outside = self.outside.min(sides[self.pages % 2]);
        (self.top, self.bottom) = (self.top.min(self.size[1] - top), self.bottom.min(bottom));
    }
}

fn after<'a>(text: &'a str, key: &str) -> &'a str {
    text.split_once(key).unwrap().1
}

/// Those on its first line.
fn numbers(text: &str) -> Vec<f32> {
    let line = text.lines().next().unwrap_or_default();
    line.split([' ', '[', ']']).filter_map(|word| word.parse().ok()).collect()
}

/// The width of an array of strings and shifts. Each string is one glyph's number, in two bytes.
fn thousandths(array: &str, widths: &[f32]) -> f32 {
    let (mut rest, mut total) = (array.trim_start_matches('['), 0.0);
    while let Some(start) = rest.find(['(', '<']) {
        total -= numbers(&rest[..start]).iter().sum::<f32>();
        let (opening, mut bytes) = (rest.as_bytes()[start], [0; 2]);
        rest = &rest[start + 1..];
        for byte in &mut bytes {
            let (value, length) = match (opening, rest.as_bytes()) {
                (b'<', _) => (usize::from_str_radix(&rest[..2], 16).unwrap(), 2),
                (_, [b'\\', b'0'..=b'7', ..]) => {
                    (usize::from_str_radix(&rest[1..4], 8).unwrap(), 4)
                }
                (_, [b'\\', letter, ..]) => {
                    let named = b"b\x08t\tn\nf\x0cr\r".chunks(2).find(|pair| pair[0] == *letter);
                    (named.map_or(*letter, |pair| pair[1]).into(), 2)
                }
                (_, bytes) => (bytes[0].into(), 1),
            };
            (*byte, rest) = (value, &rest[length..]);
        }
        total += widths[256 * bytes[0] + bytes[1]];
        rest = &rest[1..];
    }
    total
}
