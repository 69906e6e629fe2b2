//! Pictures of steps. The terminal grid and the web page are drawn from one scene description.

pub(crate) mod html;
mod scene;
#[cfg(feature = "cli")]
pub(crate) mod terminal;
