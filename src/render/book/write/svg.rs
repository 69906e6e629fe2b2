//! A page as SVG, at its true size. Its text stays text, for editing, unless another program could
//! not set it alike: that in the publisher's font, or from the right, is drawn as outlines.

use std::fmt::Write;

use quick_xml::escape::escape;
use tiny_skia::PathSegment;

use super::grey_of;
use super::outlines::Outlines;
use crate::render::book::Paper;
use crate::render::book::font::FAMILY;
use crate::render::book::page::{Anchor, Ink, Mark, Page, Point, Stroke, Text};
use crate::render::book::shaping::Fonts;

pub(in crate::render::book) fn svg(page: &Page, fonts: &Fonts) -> String {
    let (Paper { width, height }, outlines) = (page.paper, Outlines::new(fonts));
    let mut svg = format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n\
         <svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width:.2}pt\" height=\"{height:.2}pt\" \
         viewBox=\"0 0 {width:.2} {height:.2}\" font-family=\"'{FAMILY}', Verdana, sans-serif\">\n\
         <rect width=\"{width:.2}\" height=\"{height:.2}\" fill=\"#ffffff\"/>\n"
    );
    for mark in &page.marks {
        let element = match mark {
            Mark::Stroke(stroke) => stroked(stroke),
            Mark::Area { outlines, ink } => {
                format!("<path d=\"{}\" fill=\"{}\"/>", path_of(outlines), color(*ink))
            }
            Mark::Text(text) if text.line.is_plain => written(text),
            Mark::Text(text) => drawn(text, &outlines),
        };
        // Writing to a string cannot fail.
        let _ = writeln!(svg, "{element}");
    }
    svg + "</svg>\n"
}

fn stroked(Stroke { paths, width, ink, is_round, dashes }: &Stroke) -> String {
    let ends = if *is_round { "\"round\" stroke-linejoin=\"round\"" } else { "\"square\"" };
    let dashes = dashes.map(|[dash, gap]| format!(" stroke-dasharray=\"{dash:.2} {gap:.2}\""));
    format!(
        "<path d=\"{}\" fill=\"none\" stroke=\"{}\" stroke-width=\"{width:.2}\" stroke-linecap={ends}{}/>",
        path_of(paths),
        color(*ink),
        dashes.unwrap_or_default()
    )
}

fn written(Text { line, size, ink, at: [x, y], anchor }: &Text) -> String {
    let anchor = match anchor {
        Anchor::Left => "start",
        Anchor::Middle => "middle",
        Anchor::Right => "end",
    };
    let weight = if line.is_bold { " font-weight=\"bold\"" } else { "" };
    let (color, content) = (color(*ink), escape(&line.text));
    format!(
        "<text x=\"{x:.2}\" y=\"{y:.2}\" font-size=\"{size:.2}\"{weight} fill=\"{color}\" \
         text-anchor=\"{anchor}\">{content}</text>"
    )
}

fn drawn(text: &Text, outlines: &Outlines) -> String {
    let command = |letter: char, points: &[tiny_skia::Point]| {
        let points: Vec<_> =
            points.iter().map(|point| format!("{:.2} {:.2}", point.x, point.y)).collect();
        format!("{letter}{}", points.join(" "))
    };
    let segment = |segment| match segment {
        PathSegment::MoveTo(to) => command('M', &[to]),
        PathSegment::LineTo(to) => command('L', &[to]),
        PathSegment::QuadTo(via, to) => command('Q', &[via, to]),
        PathSegment::CubicTo(first, second, to) => command('C', &[first, second, to]),
        PathSegment::Close => command('Z', &[]),
    };
    let path: String =
        outlines.of(text).iter().flat_map(|path| path.segments().map(segment)).collect();
    let (color, label) = (color(text.ink), escape(&text.line.text));
    format!("<path d=\"{path}\" fill=\"{color}\" aria-label=\"{label}\"/>")
}

fn path_of(paths: &[Vec<Point>]) -> String {
    let step =
        |(at, [x, y]): (usize, &Point)| format!("{}{x:.2} {y:.2}", if at == 0 { 'M' } else { 'L' });
    paths.iter().flat_map(|points| points.iter().enumerate()).map(step).collect()
}

fn color(ink: Ink) -> String {
    format!("#{0:02x}{0:02x}{0:02x}", grey_of(ink))
}
