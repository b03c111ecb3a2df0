//! The fake REST service, where pods can reach it: it listens on loopback, and each pod has a loopback of its own.

use std::{
    io,
    net::{IpAddr, SocketAddr},
};

use anyhow::Result;
use serde_json::Value as Json;
use tokio::{
    io::copy_bidirectional,
    net::{TcpListener, TcpStream},
};
use tokio_util::task::AbortOnDropHandle;
use trestle_tests::fake::Rest;

pub struct Cloud {
    pub rest: Rest,
    address: SocketAddr,
    _relay: AbortOnDropHandle<io::Result<()>>,
}

impl Cloud {
    pub async fn start(node: IpAddr) -> Result<Cloud> {
        let (rest, listener) = (Rest::start().await?, TcpListener::bind((node, 0)).await?);
        let (address, target) = (listener.local_addr()?, rest.url().trim_start_matches("http://").parse()?);
        Ok(Cloud { rest, address, _relay: AbortOnDropHandle::new(tokio::spawn(relay(listener, target))) })
    }

    pub fn provider_config(&self) -> Json {
        let mut config = self.rest.provider_config();
        config["uri"] = format!("http://{}", self.address).into();
        // By default the provider gives up after a minute, which a held write may outlast on a busy machine.
        config["timeout"] = 600.into();
        config
    }
}

async fn relay(listener: TcpListener, target: SocketAddr) -> io::Result<()> {
    loop {
        let (mut pod, _) = listener.accept().await?;
        tokio::spawn(
            async move { copy_bidirectional(&mut pod, &mut TcpStream::connect(target).await?).await },
        );
    }
}
