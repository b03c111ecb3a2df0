//! A temporary directory that goes away however its owner ends.

use std::{
    fs::{self, Permissions},
    os::unix::{fs::PermissionsExt, process::CommandExt},
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
};

use anyhow::Result;

/// Runs when its input closes. The second try is for servers that were still writing as they died.
const JANITOR: &str = r#"read -r _; [ -e "$1/keep" ] || rm -rf "$1" || { sleep 2; rm -rf "$1"; }"#;

pub struct Scratch {
    path: PathBuf,
    /// A process, because statics are never dropped and a killed program drops nothing.
    janitor: Child,
}

impl Scratch {
    pub fn new() -> Result<Scratch> {
        // Not TMPDIR: a socket's path must be short, and PostgreSQL's user must be able to get here.
        let path = tempfile::Builder::new().prefix("trestle-").tempdir_in("/tmp")?.keep();
        fs::set_permissions(&path, Permissions::from_mode(0o700))?;
        let janitor = Command::new("sh")
            .args(["-c", JANITOR, "janitor"])
            .arg(&path)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .process_group(0)
            .spawn()?;
        Ok(Scratch { path, janitor })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Spares the directory, and says where it is.
    pub fn keep(&self) {
        match fs::write(self.path.join("keep"), "") {
            Ok(()) => eprintln!("The logs are kept in {}", self.path.display()),
            Err(error) => eprintln!("Cannot keep the logs in {}: {error}", self.path.display()),
        }
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        // Waiting closes the janitor's input first.
        let _ = self.janitor.wait();
    }
}
