//! The one line that a plugin prints once it listens: `1|PROTOCOL|NETWORK|ADDRESS|grpc|CERTIFICATE`.

use std::net::SocketAddr;

use crate::protocol::Protocol;

#[derive(Debug, PartialEq, thiserror::Error)]
pub(crate) enum Error {
    #[error("it printed {0:?} instead of a handshake; check that the file is a Terraform provider")]
    NotAHandshake(String),
    #[error("it speaks plugin protocol {0}; use a release that speaks protocol 5 or 6")]
    Unsupported(String),
    #[error("it listens on {0}, which is neither a unix socket nor a loopback port")]
    NotLocal(String),
}

#[derive(Debug, PartialEq)]
pub(super) struct Handshake {
    pub(super) protocol: Protocol,
    pub(super) endpoint: String,
}

pub(super) fn parse(line: &str) -> Result<Handshake, Error> {
    let line = line.trim();
    let fields: Vec<_> = line.split('|').collect();
    let ["1", version, network, address, ref rest @ ..] = fields[..] else {
        return Err(Error::NotAHandshake(line.chars().take(120).collect()));
    };
    // A provider that shares no version with us still announces its own.
    let protocol = match (version, rest.first()) {
        ("5", Some(&"grpc")) => Protocol::V5,
        ("6", Some(&"grpc")) => Protocol::V6,
        ("5" | "6", _) => return Err(Error::Unsupported(format!("{version} without gRPC"))),
        _ => return Err(Error::Unsupported(version.to_owned())),
    };
    let endpoint = match (network, address.parse::<SocketAddr>()) {
        ("unix", _) => format!("unix://{address}"),
        ("tcp", Ok(port)) if port.ip().is_loopback() => format!("http://{port}"),
        _ => return Err(Error::NotLocal(format!("{network} {address}"))),
    };
    Ok(Handshake { protocol, endpoint })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sockets_loopback_ports_and_extra_fields_are_accepted() {
        let socket = Handshake { protocol: Protocol::V5, endpoint: "unix:///run/p1".into() };
        assert_eq!(parse("1|5|unix|/run/p1|grpc|\n"), Ok(socket));
        let port = Handshake { protocol: Protocol::V6, endpoint: "http://127.0.0.1:7000".into() };
        assert_eq!(parse("1|6|tcp|127.0.0.1:7000|grpc||true\n"), Ok(port));
    }

    #[test]
    fn anything_else_is_named_for_what_it_is() {
        assert_eq!(parse("Usage: tool\n"), Err(Error::NotAHandshake("Usage: tool".into())));
        assert_eq!(parse("1|4|unix|/run/p1|netrpc"), Err(Error::Unsupported("4".into())));
        assert_eq!(parse("1|5|unix|/run/p1"), Err(Error::Unsupported("5 without gRPC".into())));
        assert_eq!(parse("1|6|tcp|192.0.2.1:80|grpc"), Err(Error::NotLocal("tcp 192.0.2.1:80".into())));
    }
}
