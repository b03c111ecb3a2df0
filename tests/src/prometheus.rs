//! A Prometheus server.

use std::{fs, path::Path};

use anyhow::{Result, ensure};
use serde_json::{Value as Json, json};

use crate::{Process, port::Port, process::http_get, tools};

pub struct Prometheus {
    port: Port,
    _server: Process,
}

impl Prometheus {
    /// Scrapes these addresses and evaluates the rules twice a second. Every series gets these labels.
    pub async fn start(dir: &Path, targets: &[String], labels: &Json, rules: &Json) -> Result<Prometheus> {
        let job = json!({"job_name": "trestle", "static_configs": [{"targets": targets, "labels": labels}]});
        let (port, file) = (Port::claim()?, dir.join("prometheus.yaml"));
        let global = json!({"scrape_interval": "500ms", "evaluation_interval": "500ms"});
        fs::write(dir.join("rules.yaml"), rules.to_string())?;
        fs::write(
            &file,
            json!({"global": global, "scrape_configs": [job], "rule_files": ["rules.yaml"]}).to_string(),
        )?;
        let server = Process::new(tools::pinned("prometheus")?, dir.join("prometheus.log"))
            .flag("--config.file", file.display())
            .flag("--storage.tsdb.path", dir.join("prometheus").display())
            .flag("--web.listen-address", format!("127.0.0.1:{port}"));
        server.spawn()?;
        server.logged("ready to receive web requests").await?;
        Ok(Prometheus { port, _server: server })
    }

    /// The series that a query gives now.
    pub async fn query(&self, query: &str) -> Result<Vec<Json>> {
        let query = form_urlencoded::Serializer::new(String::new()).append_pair("query", query).finish();
        let (status, body) =
            http_get(&format!("127.0.0.1:{}", self.port), &format!("/api/v1/query?{query}")).await?;
        ensure!(status == 200, "{body}");
        Ok(serde_json::from_value(serde_json::from_str::<Json>(&body)?["data"]["result"].take())?)
    }
}
