//! What IDs depend on beside the spec: a cloud's own domains, or the account that credentials belong to.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use serde_json::Value as Json;
use tokio::sync::Mutex;
use tokio::time::Instant;
use tracing::warn;

use crate::reconcile::pass::Pass;

const TIMEOUT: Duration = Duration::from_secs(5);
const ASK_URL_AGAIN: Duration = Duration::from_secs(60);
const ASK_PROVIDER_AGAIN: Duration = Duration::from_secs(5);

/// The document, or why and when it could not be had. Its lock is held during a request, so that one serves all.
type Known = Arc<Mutex<Option<Result<Arc<Json>, (String, Instant)>>>>;

/// By URL or by the provider's configuration, so that one that does not answer holds up no other.
#[derive(Default)]
pub struct Discovery(Mutex<HashMap<String, Known>>);

impl Discovery {
    async fn document(
        &self,
        key: String,
        again_after: Duration,
        ask: impl Future<Output = Result<Json, String>>,
    ) -> Result<Arc<Json>, String> {
        let known = self.0.lock().await.entry(key).or_default().clone();
        let mut known = known.lock().await;
        let answer = match known.clone() {
            Some(answer) if !answer.as_ref().is_err_and(|(_, at)| at.elapsed() > again_after) => answer,
            _ => known.insert(ask.await.map(Arc::new).map_err(|why| (why, Instant::now()))).clone(),
        };
        answer.map_err(|(why, _)| why)
    }
}

impl Pass<'_> {
    pub(super) async fn discover(&mut self) {
        let Some(configuration) = self.facts.known_configuration().cloned() else { return };
        let (kind, Some(settings)) = (self.facts.kind.clone(), &configuration.block) else { return };
        if let Some((type_name, schema)) = &kind.discovery_data_source {
            let (session, scrubber) = (self.session_with(configuration.clone()), self.facts.scrubber());
            let read = async {
                let state = session.read_data(type_name, schema, &schema.block.omitted()).await;
                state.map(|it| it.to_plain_json()).map_err(|error| error.scrubbed(&scrubber).to_string())
            };
            let key = format!("{type_name} {}", configuration.revision);
            let answer = self.world.discovery.document(key, ASK_PROVIDER_AGAIN, read).await;
            self.facts.learned.discovery_error = answer.as_ref().err().cloned();
            self.facts.learned.discovered = answer.ok();
        } else if let Some(url) = kind.discovery_url(settings) {
            let read = async {
                fetch(&url).await.map_err(|error| format!("{error:#}")).inspect_err(|error| {
                    warn!(url, error, "cannot ask the cloud for its domains; assuming the profile's");
                })
            };
            // A failure is no error, since a profile has values for the public clouds.
            self.facts.learned.discovered =
                self.world.discovery.document(url.clone(), ASK_URL_AGAIN, read).await.ok();
        }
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
