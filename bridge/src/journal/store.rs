//! The journal on disk: `journal/ID.json` for each apply, replaced whole, so that no write can harm another entry.

use std::{
    fs::{self, DirBuilder, File, TryLockError},
    io::{self, ErrorKind, Write},
    os::unix::fs::DirBuilderExt,
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};

use super::entry::{End, Entry, OperationId};

const FORMAT: u32 = 1;
const UNFINISHED_WRITE: &str = ".partial";

#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    #[error("cannot use {path}: {cause}; check that --state-dir is writable and has free space")]
    Io { path: PathBuf, cause: io::Error },
    #[error("another bridge is using {0}; stop it, or give this one its own --state-dir")]
    Locked(PathBuf),
    #[error("{path} has format {found}, and this bridge reads only {FORMAT}; run the release that wrote it")]
    Format { path: PathBuf, found: u32 },
}

fn at(path: &Path) -> impl Fn(io::Error) -> Error {
    move |cause| Error::Io { path: path.to_owned(), cause }
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    format: u32,
    #[serde(flatten)]
    content: T,
}

pub(super) struct Store {
    folder: PathBuf,
    /// The kernel releases the lock however the bridge ends.
    _lock: File,
}

impl Store {
    pub(super) fn open(state_dir: &Path) -> Result<Store, Error> {
        let folder = state_dir.join("journal");
        DirBuilder::new().recursive(true).mode(0o700).create(&folder).map_err(at(&folder))?;
        let lock = File::open(state_dir).map_err(at(state_dir))?;
        lock.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => Error::Locked(state_dir.to_owned()),
            TryLockError::Error(cause) => at(state_dir)(cause),
        })?;
        lock.sync_all().map_err(at(state_dir))?;
        Ok(Store { folder, _lock: lock })
    }

    /// The id is stored with the entries, so losing them changes it. A caller then knows that a missing entry does
    /// not prove that its apply never started.
    pub(super) fn journal_id(&self) -> Result<String, Error> {
        let path = self.folder.join("id");
        match fs::read_to_string(&path) {
            Ok(id) if !id.trim().is_empty() => Ok(id.trim().to_owned()),
            Err(cause) if cause.kind() != ErrorKind::NotFound => Err(at(&path)(cause)),
            _ => {
                let id = uuid::Uuid::new_v4().to_string();
                self.replace(&path, format!("{id}\n").as_bytes()).map_err(at(&path))?;
                Ok(id)
            }
        }
    }

    pub(super) fn load(&self) -> Result<Vec<(OperationId, Entry)>, Error> {
        let mut entries = Vec::new();
        for file in fs::read_dir(&self.folder).map_err(at(&self.folder))? {
            let file = file.map_err(at(&self.folder))?;
            let (path, name) = (file.path(), file.file_name().to_string_lossy().into_owned());
            if name.ends_with(UNFINISHED_WRITE) {
                fs::remove_file(&path).map_err(at(&path))?;
            } else if let Some(id) = name.strip_suffix(".json").and_then(|id| id.parse().ok()) {
                entries.push((id, read(&path)?));
            }
        }
        Ok(entries)
    }

    pub(super) fn write(&self, id: &OperationId, entry: &Entry) -> Result<(), Error> {
        let path = self.path(id);
        let json = serde_json::to_vec(&Versioned { format: FORMAT, content: entry }).map_err(io::Error::from);
        json.and_then(|json| self.replace(&path, &json)).map_err(at(&path))
    }

    pub(super) fn remove(&self, id: &OperationId) -> Result<(), Error> {
        let path = self.path(id);
        match fs::remove_file(&path) {
            Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(()),
            removed => removed.and_then(|()| self.sync_folder()).map_err(at(&path)),
        }
    }

    fn path(&self, id: &OperationId) -> PathBuf {
        self.folder.join(format!("{id}.json"))
    }

    fn replace(&self, path: &Path, content: &[u8]) -> io::Result<()> {
        // A temporary file is made with mode 0600.
        let mut file = tempfile::Builder::new().suffix(UNFINISHED_WRITE).tempfile_in(&self.folder)?;
        file.write_all(content)?;
        file.as_file().sync_all()?;
        file.persist(path)?;
        self.sync_folder()
    }

    fn sync_folder(&self) -> io::Result<()> {
        File::open(&self.folder)?.sync_all()
    }
}

fn read(path: &Path) -> Result<Entry, Error> {
    #[derive(Deserialize)]
    struct Anything {}

    let json = fs::read(path).map_err(at(path))?;
    if let Ok(Versioned::<Anything> { format: found, .. }) = serde_json::from_slice(&json)
        && found != FORMAT
    {
        return Err(Error::Format { path: path.to_owned(), found });
    }
    // The file's name still proves that the apply may have started. The parser's message could quote a secret.
    Ok(serde_json::from_slice(&json).map(|stored: Versioned<Entry>| stored.content).unwrap_or_else(|_| {
        tracing::warn!(path = %path.display(), "a journal entry is damaged, so its apply counts as lost");
        Entry { start: None, end: Some(End::lost("its journal entry is damaged")) }
    }))
}
