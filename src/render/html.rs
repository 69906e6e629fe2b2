//! The web page that steps through solutions. It holds its style, script and data, and loads nothing.

use serde_json::json;

use super::scene::Scene;
use crate::deduction;
use crate::rate::Explanation;

/// All that comes before the first puzzle.
pub(crate) const OPENING: &str = concat!(
    include_str!("page/head.html"),
    "<style>\n",
    include_str!("page/style.css"),
    "</style>\n<script>\n",
    include_str!("page/board.js"),
    include_str!("page/controls.js"),
    "</script>\n",
    include_str!("page/body.html"),
);

/// All that comes after the last.
pub(crate) const CLOSING: &str = "</body>\n</html>\n";

/// One puzzle of a page: its trace, with a scene in place of each step's evidence.
pub(crate) fn puzzle(explanation: &Explanation) -> String {
    let mut grid = explanation.start().clone();
    data(&explanation.json_with(|step, symbols| {
        let scene = Scene::of(step, &grid);
        step.apply(&mut grid);
        let object = json!({
            "name": step.name(),
            "text": step.text(symbols),
            "is_single": step.is_single(),
            "scene": scene,
        });
        deduction::spelled(object, symbols)
    }))
}

/// JSON as an element of the page. `<` occurs only within strings, where it can be escaped, so no
/// text can end the element.
pub(crate) fn data(json: &str) -> String {
    format!("<script type=\"application/json\">{}</script>\n", json.replace('<', "\\u003c"))
}

impl Explanation {
    /// A self-contained web page that steps through the solution.
    pub fn to_html(&self) -> String {
        [OPENING, &puzzle(self), CLOSING].concat()
    }
}
