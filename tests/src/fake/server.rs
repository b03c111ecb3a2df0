//! Serves a fake on a free loopback port, for as long as its handle lives.

use std::{io, net::SocketAddr, sync::Arc};

use anyhow::Result;
use axum::{Router, serve::ListenerExt};
use hyper::server::conn::http1;
use hyper_util::{rt::TokioIo, service::TowerToHyperService};
use rcgen::{CertifiedKey, KeyPair};
use tokio::net::TcpListener;
use tokio_rustls::{
    TlsAcceptor,
    rustls::{ServerConfig, crypto::ring},
};
use tokio_util::task::AbortOnDropHandle;

pub(super) struct Server {
    pub(super) address: SocketAddr,
    _task: AbortOnDropHandle<io::Result<()>>,
}

impl Server {
    pub(super) async fn http(routes: Router) -> Result<Server> {
        let listener = TcpListener::bind("127.0.0.1:0").await?;
        let address = listener.local_addr()?;
        let listener = listener.tap_io(|stream| drop(stream.set_nodelay(true)));
        let task = tokio::spawn(axum::serve(listener, routes).into_future());
        Ok(Server { address, _task: AbortOnDropHandle::new(task) })
    }

    pub(super) async fn https(routes: Router, identity: CertifiedKey<KeyPair>) -> Result<Server> {
        #[allow(deprecated, reason = "ring lacks post-quantum key exchange, which loopback does not need")]
        let config = ServerConfig::builder_with_provider(Arc::new(ring::default_provider()))
            .with_safe_default_protocol_versions()?
            .with_no_client_auth()
            .with_single_cert(vec![identity.cert.into()], identity.signing_key.into())?;
        let acceptor = TlsAcceptor::from(Arc::new(config));
        let listener = TcpListener::bind("127.0.0.1:0").await?;
        let address = listener.local_addr()?;
        let task = tokio::spawn(async move {
            loop {
                let handshake = acceptor.accept(listener.accept().await?.0);
                let service = TowerToHyperService::new(routes.clone());
                tokio::spawn(async move {
                    let stream = TokioIo::new(handshake.await?);
                    anyhow::Ok(http1::Builder::new().serve_connection(stream, service).await?)
                });
            }
        });
        Ok(Server { address, _task: AbortOnDropHandle::new(task) })
    }
}
