//! The documents in which clouds describe themselves, such as the domains of their storage.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use serde_json::Value as Json;
use tokio::sync::Mutex;
use tokio::time::Instant;
use tracing::warn;

const TIMEOUT: Duration = Duration::from_secs(5);
const ASK_AGAIN: Duration = Duration::from_secs(60);

/// The document, or when it could not be had. Its lock is held during a request, so that one serves all.
type Known = Arc<Mutex<Option<Result<Arc<Json>, Instant>>>>;

/// By URL, so that a host that does not answer holds up no other.
#[derive(Default)]
pub struct Discovery(Mutex<HashMap<String, Known>>);

impl Discovery {
    /// A failure is no error, since a profile has values for the public clouds, and only the provider must reach them.
    pub async fn document(&self, url: &str) -> Option<Arc<Json>> {
        let known = self.0.lock().await.entry(url.to_owned()).or_default().clone();
        let mut known = known.lock().await;
        if known.as_ref().is_none_or(|it| it.as_ref().is_err_and(|at| at.elapsed() > ASK_AGAIN)) {
            *known = Some(fetch(url).await.map(Arc::new).map_err(|error| {
                warn!(
                    url,
                    error = format!("{error:#}"),
                    "cannot ask the cloud for its domains; assuming the profile's"
                );
                Instant::now()
            }));
        }
        known.clone()?.ok()
    }
}

async fn fetch(url: &str) -> anyhow::Result<Json> {
    // It fails only if one is installed already.
    #[allow(deprecated, reason = "ring lacks post-quantum key exchange, and the document is public")]
    let _ = rustls::crypto::ring::default_provider().install_default();
    // Building a client reads the system's certificates.
    let client =
        tokio::task::spawn_blocking(|| reqwest::Client::builder().timeout(TIMEOUT).build()).await??;
    Ok(client.get(url).send().await?.error_for_status()?.json().await?)
}
