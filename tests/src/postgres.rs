//! A PostgreSQL server that checks passwords.

use std::{
    fs,
    os::unix::fs::chown,
    path::{Path, PathBuf},
};

use anyhow::Result;
use regex::bytes::{Captures, Regex};
use rustix::process::{Signal, geteuid};
use tokio::process::Command;
use uuid::Uuid;

use crate::{Process, Scratch, output, port::Port, tools};

const SUPERUSER: &str = "postgres";
const NOBODY: u32 = 65534;

pub struct Postgres {
    server: Process,
    port: Port,
    password: String,
    _home: Scratch,
}

impl Postgres {
    /// Starts an empty server that logs into `dir`.
    pub async fn start(dir: &Path) -> Result<Postgres> {
        let (home, port, password) = (Scratch::new()?, Port::claim()?, Uuid::new_v4().to_string());
        let (data, password_file) = (home.path().join("data"), home.path().join("password"));
        fs::write(&password_file, &password)?;

        // PostgreSQL refuses to run as root.
        let user = geteuid().is_root().then_some(NOBODY);
        let prefix = if user.is_some() { copy_installation(home.path()).await? } else { tools::prefix()? };
        for path in [home.path(), &password_file] {
            chown(path, user, user)?;
        }
        let program = |name| Process::new(prefix.join("bin").join(name), dir.join("postgres.log")).user(user);

        let initdb = program("initdb")
            .args(["--no-sync", "--no-locale"])
            .flag("--pgdata", data.display())
            .flag("--encoding", "UTF8")
            .flag("--auth", "scram-sha-256")
            .flag("--username", SUPERUSER)
            .flag("--pwfile", password_file.display());
        initdb.spawn()?;
        initdb.succeeded().await?;

        let server = program("postgres")
            .env("PGDATA", data)
            .flag("--port", &port)
            .flag("--listen_addresses", "127.0.0.1")
            .flag("--unix_socket_directories", "")
            .flag("--fsync", "off")
            .flag("--log_statement", "all")
            .flag("--log_line_prefix", "%u ")
            // SIGKILL would leak its shared memory.
            .last_signal(Signal::QUIT);
        server.spawn()?;
        server.logged("ready to accept connections").await?;
        Ok(Postgres { server, port, password, _home: home })
    }

    pub fn port(&self) -> u16 {
        self.port.number
    }

    /// That of the superuser, `postgres`.
    pub fn password(&self) -> &str {
        &self.password
    }

    /// Runs SQL as the superuser, and returns the bare rows.
    pub async fn sql(&self, statement: &str) -> Result<String> {
        self.psql(SUPERUSER, &self.password, statement).await
    }

    pub async fn has_role(&self, name: &str) -> Result<bool> {
        Ok(self.sql(&format!("SELECT count(*) FROM pg_roles WHERE rolname = '{name}'")).await? == "1")
    }

    /// False only if the password is refused; any other failure is an error.
    pub async fn logs_in(&self, user: &str, password: &str) -> Result<bool> {
        match self.psql(user, password, "SELECT 1").await {
            Ok(_) => Ok(true),
            Err(error) if error.to_string().contains("password authentication failed") => Ok(false),
            Err(error) => Err(error),
        }
    }

    /// How many of the statements that `user` has sent contain `text`.
    pub fn statements(&self, user: &str, text: &str) -> Result<usize> {
        // An entry's further lines start with a tab.
        let (prefix, log) = (format!("{user} LOG:"), self.server.logs()?.replace("\n\t", " "));
        Ok(log.lines().filter(|entry| entry.starts_with(&prefix) && entry.contains(text)).count())
    }

    async fn psql(&self, user: &str, password: &str, statement: &str) -> Result<String> {
        let mut psql = Command::new(tools::pinned("psql")?);
        psql.env_clear().env("PGHOST", "127.0.0.1").env("PGPORT", self.port.to_string());
        psql.env("PGDATABASE", "postgres").env("PGUSER", user).env("PGPASSWORD", password);
        psql.args(["--no-psqlrc", "--no-password", "--tuples-only", "--no-align", "--command", statement]);
        Ok(output(&mut psql).await?.trim_end().to_owned())
    }
}

/// Root's cache is closed to other users, so the server gets a copy of what it needs.
async fn copy_installation(home: &Path) -> Result<PathBuf> {
    let (prefix, programs) = (tools::prefix()?, ["bin/postgres", "bin/initdb"]);
    let mut copy = Command::new("cp");
    output(copy.args(["--recursive", "--parents", "lib", "share"]).arg(home).current_dir(&prefix)).await?;
    for program in programs {
        let staged = home.join("relocated");
        fs::write(&staged, relocate(&fs::read(prefix.join(program))?, &prefix, home)?)?;
        // A file that this process wrote could still be open in a forked child, and then it could not be run.
        output(Command::new("install").arg("-D").arg(&staged).arg(home.join(program))).await?;
    }
    output(Command::new("chown").arg("--recursive").arg(NOBODY.to_string()).arg(home)).await?;
    Ok(home.into())
}

/// Moves the paths that are compiled into a program. Conda pads each with zeros to leave room for just this.
fn relocate(program: &[u8], from: &Path, to: &Path) -> Result<Vec<u8>> {
    let paths = Regex::new(&format!(r"(?-u){}(/[^\x00]*)\x00+", regex::escape(&from.to_string_lossy())))?;
    let moved = paths.replace_all(program, |path: &Captures| {
        let mut moved = [to.as_os_str().as_encoded_bytes(), &path[1]].concat();
        moved.resize(path[0].len(), 0);
        moved
    });
    Ok(moved.into_owned())
}
