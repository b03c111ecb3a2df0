//! Loopback ports for programs that cannot pick their own.

use std::{
    fmt,
    net::{Ipv4Addr, TcpListener, UdpSocket},
    ops::Range,
};

use anyhow::{Context, Result};

/// Below the kernel's ephemeral range, so that no outgoing connection takes a port while its server is down.
const CANDIDATES: Range<u16> = 20000..30000;

/// A TCP port that stays ours across restarts of its server.
pub(crate) struct Port {
    pub(crate) number: u16,
    /// Holding the UDP port of the same number keeps other stacks on this machine away.
    _claim: UdpSocket,
}

impl Port {
    pub(crate) fn claim() -> Result<Port> {
        let claim = |number| {
            let claim = UdpSocket::bind((Ipv4Addr::LOCALHOST, number)).ok()?;
            TcpListener::bind((Ipv4Addr::LOCALHOST, number)).ok()?;
            Some(Port { number, _claim: claim })
        };
        CANDIDATES.into_iter().find_map(claim).context("no loopback port is free")
    }
}

impl fmt::Display for Port {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number.fmt(f)
    }
}
