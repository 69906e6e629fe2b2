//! The text of a book's file, and errors that name a place in it.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use encoding_rs_io::DecodeReaderBytesBuilder;
use serde::de::DeserializeOwned;
use toml::{Spanned, Value};

use crate::cli::console::Diagnostic;
use crate::cli::input::Input;

/// More than the most text that a book takes, in any script.
const MAX_MEGABYTES: u64 = 1;

/// A value that the command line would take as a flag's, with its place. It may also be a number or a list.
pub(super) type Setting = Option<Spanned<Value>>;

pub(super) struct Document {
    pub(super) name: String,
    /// The paths in it start from there.
    folder: PathBuf,
    text: String,
}

impl Document {
    pub(super) fn read(path: &Path) -> Result<Self, Diagnostic> {
        let Input { name, bytes, length } = Input::open(path)?;
        let bytes = Box::new(
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes),
        );
        let file = Input { name: name.clone(), bytes, length }
            .read_up_to(MAX_MEGABYTES, "a book's file")?;
        let folder = path.parent().unwrap_or(path).to_owned();
        let document = Self { name, folder, text: String::from_utf8_lossy(&file).into_owned() };
        match str::from_utf8(&file) {
            Ok(_) => Ok(document),
            Err(error) => {
                Err(document.refusal(error.valid_up_to(), "this is not UTF-8; save the file so"))
            }
        }
    }

    pub(super) fn parse<T: DeserializeOwned>(&self) -> Result<T, Diagnostic> {
        toml::from_str(&self.text)
            .map_err(|error| self.refusal(error.span().unwrap_or_default().start, error.message()))
    }

    /// `NAME:LINE:COLUMN`.
    pub(super) fn place_of<T>(&self, value: &Spanned<T>) -> String {
        self.place_at(value.span().start)
    }

    pub(super) fn refuse<T>(&self, value: &Spanned<T>, cause: impl Display) -> Diagnostic {
        self.refusal(value.span().start, cause)
    }

    pub(super) fn path(&self, written: &Spanned<PathBuf>) -> PathBuf {
        self.folder.join(written.get_ref())
    }

    /// Reads a setting as its flag's parser would. The items of a list are joined by commas.
    pub(super) fn with<T, E: Display>(
        &self,
        setting: &Setting,
        parse: impl Fn(&str) -> Result<T, E>,
    ) -> Result<Option<T>, Diagnostic> {
        let read = |value: &Spanned<Value>| {
            let text = spelled(value.get_ref())
                .ok_or_else(|| self.refuse(value, "expected a text in quotes"))?;
            parse(text.trim()).map_err(|error| self.refuse(value, error))
        };
        setting.as_ref().map(read).transpose()
    }

    /// A name, in any letter case, or a measure.
    pub(super) fn named<T: FromStr<Err: Display>>(
        &self,
        setting: &Setting,
    ) -> Result<Option<T>, Diagnostic> {
        self.with(setting, |text| text.to_lowercase().parse())
    }

    pub(super) fn number<T: FromStr>(&self, setting: &Setting) -> Result<Option<T>, Diagnostic> {
        self.with(setting, |text| text.parse().or(Err("expected a whole number")))
    }

    /// A list of names, or one.
    pub(super) fn list<T: FromStr<Err: Display>>(
        &self,
        setting: &Setting,
    ) -> Result<Vec<T>, Diagnostic> {
        let each = |text: &str| {
            let names = text.split(',').map(str::trim).filter(|name| !name.is_empty());
            names.map(|name| name.to_lowercase().parse()).collect::<Result<_, _>>()
        };
        Ok(self.with(setting, each)?.unwrap_or_default())
    }

    fn refusal(&self, offset: usize, cause: impl Display) -> Diagnostic {
        Diagnostic::new(format_args!("{}: {cause}", self.place_at(offset)))
    }

    fn place_at(&self, offset: usize) -> String {
        let before = self.text.get(..offset).unwrap_or(&self.text);
        let own_line = before.rsplit('\n').next().unwrap_or(before);
        format!(
            "{}:{}:{}",
            self.name,
            before.matches('\n').count() + 1,
            own_line.chars().count() + 1
        )
    }
}

fn spelled(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Integer(number) => Some(number.to_string()),
        Value::Float(number) => Some(number.to_string()),
        Value::Array(items) => {
            Some(items.iter().map(spelled).collect::<Option<Vec<_>>>()?.join(","))
        }
        _ => None,
    }
}
