//! The bridge's listeners. Whoever can open its socket can use every configured credential.

use std::{
    fs::{self, DirBuilder},
    io,
    net::SocketAddr,
    os::unix::{
        fs::{DirBuilderExt, FileTypeExt},
        net::UnixStream,
    },
    path::{Path, PathBuf},
};

use rustix::{fs::Mode, process::umask};
use tokio::net::UnixListener;
use tonic::transport::server::TcpIncoming;

#[derive(Debug, thiserror::Error)]
pub(super) enum Error {
    #[error("something already listens on {0}; stop it, or choose another --listen")]
    InUse(PathBuf),
    #[error("{0} exists and is not a socket; move it, or choose another --listen")]
    NotASocket(PathBuf),
    #[error("cannot listen on {path}: {cause}; give --listen a short path in a writable folder")]
    Bind { path: PathBuf, cause: io::Error },
    #[error("cannot listen on {address}: {cause}; choose another --debug-listen")]
    BindDebug { address: SocketAddr, cause: io::Error },
}

pub(super) fn bind_debug(address: SocketAddr) -> Result<TcpIncoming, Error> {
    let listener = TcpIncoming::bind(address).map_err(|cause| Error::BindDebug { address, cause })?;
    Ok(listener.with_nodelay(Some(true)))
}

/// Call it before anything else runs, since it briefly changes the whole process's umask.
pub(super) fn bind(path: &Path) -> Result<UnixListener, Error> {
    let failed = |cause| Error::Bind { path: path.to_owned(), cause };
    if let Ok(existing) = fs::symlink_metadata(path) {
        if !existing.file_type().is_socket() {
            return Err(Error::NotASocket(path.to_owned()));
        }
        match UnixStream::connect(path) {
            Ok(_) => return Err(Error::InUse(path.to_owned())),
            // A killed bridge left it behind.
            Err(cause) if cause.kind() == io::ErrorKind::ConnectionRefused => {
                fs::remove_file(path).map_err(failed)?
            }
            Err(cause) => return Err(failed(cause)),
        }
    }
    if let Some(folder) = path.parent() {
        DirBuilder::new().recursive(true).mode(0o700).create(folder).map_err(failed)?;
    }
    // A chmod afterwards would leave a moment in which anyone could connect.
    let usual = umask(Mode::from_raw_mode(0o177));
    let listener = UnixListener::bind(path);
    umask(usual);
    listener.map_err(failed)
}
