//! A variant's figures as SVG, for the picture of a position.

use quick_xml::escape::escape;

use crate::rules::sketch::{Figure, Point};

/// The element of a figure, in the figure's own units.
pub(super) fn element(figure: &Figure, color: &str) -> String {
    let listed = |points: &[Point]| {
        points.iter().map(|[x, y]| format!("{x},{y}")).collect::<Vec<_>>().join(" ")
    };
    match figure {
        Figure::Stroke { points, width, dash, gap, .. } => {
            let dashes = match gap {
                0 => String::new(),
                _ => format!(r#" stroke-dasharray="{dash} {gap}""#),
            };
            format!(
                r#"<path d="M{}" fill="none" stroke="{color}" stroke-width="{width}"{dashes}/>"#,
                listed(points)
            )
        }
        Figure::Area { outlines, .. } => {
            let path: Vec<_> = outlines.iter().map(|points| listed(points)).collect();
            format!(r#"<path d="M{}" fill="{color}"/>"#, path.join("M"))
        }
        Figure::Text { text, at: [x, y], size, .. } => {
            let (baseline, text) = (y + size * 36 / 100, escape(text));
            format!(
                r#"<text x="{x}" y="{baseline}" font-size="{size}" fill="{color}">{text}</text>"#
            )
        }
    }
}

/// What the group around such elements must say.
pub(super) const GROUP_STYLE: &str =
    r#"stroke-linecap="round" stroke-linejoin="round" text-anchor="middle""#;
