//! What a process serves on `--http-listen`.

use anyhow::{Context, Result};
use serde_json::Value as Json;
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
};
use trestle_tests::{Pair, Process, Stack};

/// A pair with JSON logs and ports of the kernel's choosing, not yet started.
pub async fn observable<'a>(stack: &'a Stack, name: &str, resources: &str) -> Result<Pair<'a>> {
    let trestle = stack.pair(name, resources).prepare().await?;
    for process in [&trestle.controller, &trestle.bridge] {
        process.set_flag("--http-listen", "127.0.0.1:0");
        process.set_flag("--log-format", "json");
    }
    Ok(trestle)
}

pub struct Port(String);

impl Port {
    pub async fn of(process: &Process) -> Result<Port> {
        process.logged("answering probes.*\n").await?;
        let logs = process.logs()?;
        let line = logs.lines().find(|line| line.contains("answering probes")).context("no such line")?;
        Ok(Port(serde_json::from_str::<Json>(line)?["address"].as_str().context("no address")?.to_owned()))
    }

    pub async fn get(&self, path: &str) -> Result<(u16, String)> {
        let (mut stream, mut answer) = (TcpStream::connect(&self.0).await?, String::new());
        stream.write_all(format!("GET {path} HTTP/1.0\r\n\r\n").as_bytes()).await?;
        stream.read_to_string(&mut answer).await?;
        let (head, body) = answer.split_once("\r\n\r\n").context("no body")?;
        Ok((head.split(' ').nth(1).context("no status")?.parse()?, body.to_owned()))
    }

    pub async fn metrics(&self) -> Result<String> {
        Ok(self.get("/metrics").await?.1)
    }
}
