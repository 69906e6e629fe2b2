//! Writing files in full under other names, so that a failure or an interrupt leaves the existing ones as they were.

use std::collections::HashSet;
use std::collections::hash_map::{Entry, HashMap};
use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::signals::HeldSignals;
use crate::cli::console::Diagnostic;

/// As many as Linux follows.
const MAX_LINKS: usize = 40;

/// They are deleted unless they are [put in place](Self::put_in_place).
pub(super) struct Drafts {
    /// A hidden one beside the targets, so that even a killed run leaves no more than that.
    folders: HashMap<PathBuf, TempDir>,
    drafts: Vec<Draft>,
    /// The folder and the name of each target.
    places: HashSet<(PathBuf, Option<OsString>)>,
    /// It is dropped last, when the folders are gone.
    signals: HeldSignals,
}

struct Draft {
    name: PathBuf,
    /// A link stays a link, and the file that it names is written, whether that exists or not.
    target: PathBuf,
    own: PathBuf,
}

impl Drafts {
    pub(super) fn new() -> Result<Self, Diagnostic> {
        let signals = HeldSignals::new().map_err(Diagnostic::new)?;
        Ok(Self { folders: HashMap::new(), drafts: Vec::new(), places: HashSet::new(), signals })
    }

    pub(super) fn add(&mut self, name: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
        let draft = self.write(name, bytes).map_err(|error| cannot_write(name, &error))?;
        self.drafts.push(draft);
        Ok(())
    }

    /// An interrupt waits for the last of them, so that the pages are all old or all new.
    pub(super) fn put_in_place(&self) -> Result<(), Diagnostic> {
        self.drafts.iter().try_for_each(|Draft { name, target, own }| {
            fs::rename(own, target).map_err(|error| cannot_write(name, &error))
        })
    }

    /// The new file has the permissions that the target has, or would get.
    fn write(&mut self, name: &Path, bytes: &[u8]) -> io::Result<Draft> {
        let target = target_of(name)?;
        let existing = fs::metadata(&target).ok();
        if existing.as_ref().is_some_and(|it| !it.is_file()) {
            return Err(io::Error::other("it is not a regular file"));
        } else if existing.as_ref().is_some_and(|it| it.permissions().readonly()) {
            return Err(io::Error::other("it is read-only"));
        } else if !folder_of(&target).is_dir() {
            return Err(io::Error::other("its folder does not exist"));
        }
        let place =
            (fs::canonicalize(folder_of(&target))?, target.file_name().map(OsStr::to_owned));
        if !self.places.insert(place) {
            return Err(io::Error::other("a link makes it the same file as an earlier page"));
        }
        let folder = match self.folders.entry(folder_of(&target).to_owned()) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                // The error would name the hidden folder, which means nothing to the user.
                let hidden = tempfile::Builder::new().prefix(".nonetto-").tempdir_in(new.key());
                new.insert(hidden.map_err(|error| error.kind())?)
            }
        };
        let own = folder.path().join(self.drafts.len().to_string());
        let mut file = File::create_new(&own)?;
        existing.map_or(Ok(()), |it| file.set_permissions(it.permissions()))?;
        file.write_all(bytes)?;
        file.sync_all()?;
        self.signals.check()?;
        Ok(Draft { name: name.to_owned(), target, own })
    }
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn target_of(name: &Path) -> io::Result<PathBuf> {
    let follow = |path: &PathBuf| Some(folder_of(path).join(fs::read_link(path).ok()?));
    let mut chain = std::iter::successors(Some(name.to_owned()), follow).take(MAX_LINKS);
    chain.find(|path| !path.is_symlink()).ok_or_else(|| io::Error::other("it is a loop of links"))
}

pub(super) fn cannot_write(name: &Path, cause: &dyn std::fmt::Display) -> Diagnostic {
    Diagnostic::new(format_args!("{}: cannot write it: {cause}", name.display()))
}
