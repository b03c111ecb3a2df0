//! What a process serves on `--http-listen`.

use anyhow::Result;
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

pub struct Port<'a>(pub &'a Process);

impl Port<'_> {
    pub async fn metrics(&self) -> Result<String> {
        Ok(self.0.http_get("/metrics").await?.1)
    }
}
