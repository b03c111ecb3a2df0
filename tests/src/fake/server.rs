//! Serves a fake on a free loopback port, for as long as its handle lives.

use std::{io, net::SocketAddr, sync::Arc};

use anyhow::Result;
use axum::{Router, serve::ListenerExt};
use hyper::server::conn::http1;
use hyper_util::{rt::TokioIo, service::TowerToHyperService};
use rcgen::{CertifiedKey, KeyPair};
use tokio::{
    io::{AsyncBufReadExt, AsyncWriteExt, BufReader, copy_bidirectional},
    net::{TcpListener, TcpStream},
};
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

    pub(super) fn https(
        listener: TcpListener,
        routes: Router,
        identity: CertifiedKey<KeyPair>,
    ) -> Result<Server> {
        #[allow(deprecated, reason = "ring lacks post-quantum key exchange, which loopback does not need")]
        let config = ServerConfig::builder_with_provider(Arc::new(ring::default_provider()))
            .with_safe_default_protocol_versions()?
            .with_no_client_auth()
            .with_single_cert(vec![identity.cert.into()], identity.signing_key.into())?;
        let acceptor = TlsAcceptor::from(Arc::new(config));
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

    /// The domain whose hosts a [`Server::proxy`] leads to this port of loopback.
    pub(super) fn domain_of(port: u16) -> String {
        format!("port-{port}.invalid")
    }

    /// An HTTPS proxy that reaches nothing but loopback.
    pub(super) async fn proxy() -> Result<Server> {
        let listener = TcpListener::bind("127.0.0.1:0").await?;
        let address = listener.local_addr()?;
        let task = tokio::spawn(async move {
            loop {
                tokio::spawn(tunnel(listener.accept().await?.0));
            }
        });
        Ok(Server { address, _task: AbortOnDropHandle::new(task) })
    }
}

async fn tunnel(client: TcpStream) -> io::Result<()> {
    let (mut client, mut head) = (BufReader::new(client), String::new());
    while client.read_line(&mut head).await? > "\r\n".len() {}
    let host = head.strip_prefix("CONNECT ").and_then(|rest| rest.split_once(".invalid:443 "));
    let Some(port) = host.and_then(|(host, _)| host.rsplit_once(".port-")?.1.parse::<u16>().ok()) else {
        return client.write_all(b"HTTP/1.1 403 Forbidden\r\n\r\n").await;
    };
    let mut server = TcpStream::connect(("127.0.0.1", port)).await?;
    client.write_all(b"HTTP/1.1 200 OK\r\n\r\n").await?;
    copy_bidirectional(&mut client, &mut server).await.map(drop)
}
