//! Writing a file in full under another name, so that a failure leaves an existing one as it was.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use super::console::Diagnostic;

/// It is deleted unless it is [put in place](Self::put_in_place).
pub(super) struct Draft {
    name: PathBuf,
    /// A link stays a link, and the file that it names is replaced.
    target: PathBuf,
    own: TempPath,
}

impl Draft {
    pub(super) fn new(name: PathBuf, bytes: &[u8]) -> Result<Self, Diagnostic> {
        let target = fs::canonicalize(&name).unwrap_or_else(|_| name.clone());
        match write_beside(&target, bytes) {
            Ok(own) => Ok(Self { name, target, own }),
            Err(error) => Err(cannot_write(&name, &error)),
        }
    }

    pub(super) fn put_in_place(self) -> Result<(), Diagnostic> {
        self.own.persist(&self.target).map_err(|it| cannot_write(&self.name, &it.error))
    }
}

/// The new file has the permissions that the target has, or would get.
fn write_beside(target: &Path, bytes: &[u8]) -> io::Result<TempPath> {
    let existing = fs::metadata(target).ok();
    if existing.as_ref().is_some_and(|it| !it.is_file()) {
        return Err(io::Error::other("it is not a regular file"));
    } else if existing.as_ref().is_some_and(|it| it.permissions().readonly()) {
        return Err(io::Error::other("it is read-only"));
    }
    let folder = target.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let draft =
        tempfile::Builder::new().prefix(".nonetto-").make_in(folder, |it| File::create_new(it))?;
    let (mut file, path) = draft.into_parts();
    existing.map_or(Ok(()), |it| file.set_permissions(it.permissions()))?;
    file.write_all(bytes)?;
    file.sync_all()?;
    Ok(path)
}

fn cannot_write(name: &Path, error: &io::Error) -> Diagnostic {
    Diagnostic::new(format_args!("{}: cannot write it: {error}", name.display()))
}
