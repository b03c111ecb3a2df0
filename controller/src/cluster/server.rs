//! Single requests to the API server.

use std::time::Duration;

use kube::api::{DeleteParams, GetParams, ListParams, Patch, PatchParams, PostParams, Preconditions};
use serde_json::Value as Json;

use crate::api::{Names, SecretName};
use crate::object::Key;

const FIELD_MANAGER: &str = "trestle";
/// The client has no read timeout of its own, and the server gives a request a minute.
const TIMEOUT: Duration = Duration::from_secs(70);

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Address {
    /// "v1", or "group/version".
    pub api_version: String,
    pub plural: String,
    pub namespace: Option<String>,
    pub name: String,
}

impl Address {
    pub fn new(api_version: &str, plural: &str, namespace: Option<&str>, name: &str) -> Self {
        Self {
            api_version: api_version.to_owned(),
            plural: plural.to_owned(),
            namespace: namespace.map(str::to_owned),
            name: name.to_owned(),
        }
    }

    pub fn of(names: &Names, key: &Key) -> Self {
        Self::new(
            format!("{}/{}", names.group, names.version).trim_start_matches('/'),
            &names.plural,
            key.namespace.as_deref(),
            &key.name,
        )
    }

    /// For listing a kind in every namespace.
    pub fn all(names: &Names) -> Self {
        Self::of(names, &Key::default())
    }

    pub fn secret(name: &SecretName) -> Self {
        Self::new("v1", "secrets", Some(&name.namespace), &name.name)
    }

    pub fn secrets(namespace: &str) -> Self {
        Self::new("v1", "secrets", Some(namespace), "")
    }

    pub fn pod(namespace: &str, name: &str) -> Self {
        Self::new("v1", "pods", Some(namespace), name)
    }

    pub fn lease(namespace: &str, name: &str) -> Self {
        Self::new("coordination.k8s.io/v1", "leases", Some(namespace), name)
    }

    pub fn namespace(name: &str) -> Self {
        Self::new("v1", "namespaces", None, name)
    }

    pub fn crd(name: &str) -> Self {
        Self::new("apiextensions.k8s.io/v1", "customresourcedefinitions", None, name)
    }

    fn collection(&self) -> String {
        let root = if self.api_version.contains('/') { "apis" } else { "api" };
        let scope =
            self.namespace.as_ref().map(|namespace| format!("/namespaces/{namespace}")).unwrap_or_default();
        format!("/{root}/{}{scope}/{}", self.api_version, self.plural)
    }

    /// Names come from manifests and end up in a URL, where a slash or a query would lead elsewhere.
    fn check(&self) -> Result<(), ApiError> {
        let is_plain = |name: &str| {
            name.starts_with(|c: char| c.is_ascii_alphanumeric())
                && name.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '-' | '.'))
        };
        match self
            .namespace
            .iter()
            .map(String::as_str)
            .chain([self.name.as_str(), &self.plural])
            .chain(self.api_version.splitn(2, '/'))
            .filter(|name| !name.is_empty())
            .find(|name| !is_plain(name))
        {
            Some(name) => Err(ApiError::Refused(format!("{name:?} is not a valid Kubernetes name"))),
            None => Ok(()),
        }
    }
}

pub enum Request {
    Get,
    /// The kinds in the address's group and version.
    Discover,
    /// One page of the address's collection.
    List {
        page: ListParams,
        only_metadata: bool,
    },
    Create(Json),
    /// A create as a dry run, which stores nothing.
    TryCreate(Json),
    Replace(Json),
    ReplaceStatus(Json),
    /// A JSON merge patch.
    Merge(Json),
    Delete {
        version: String,
    },
    /// Deletes the object of this UID, and leaves what it owns.
    Orphan {
        uid: String,
    },
}

#[derive(Clone, Debug, thiserror::Error)]
pub enum ApiError {
    #[error("{0}")]
    NotFound(String),
    /// Somebody else wrote first.
    #[error("{0}")]
    Conflict(String),
    /// The server will not take this content.
    #[error("{0}")]
    Refused(String),
    #[error("{0}")]
    Forbidden(String),
    /// A write may or may not have happened.
    #[error("{0}")]
    Failed(String),
}

#[tonic::async_trait]
pub trait ApiServer: Send + Sync {
    async fn send(&self, address: &Address, request: Request) -> Result<Json, ApiError>;

    /// For watches, where they are wanted.
    fn client(&self) -> Option<&kube::Client> {
        None
    }
}

pub struct KubeServer(pub kube::Client);

#[tonic::async_trait]
impl ApiServer for KubeServer {
    fn client(&self) -> Option<&kube::Client> {
        Some(&self.0)
    }

    async fn send(&self, address: &Address, request: Request) -> Result<Json, ApiError> {
        address.check()?;
        let (http, name) = (kube::core::Request::new(address.collection()), &address.name);
        let field_manager = Some(FIELD_MANAGER.to_owned());
        let post = PostParams { field_manager: field_manager.clone(), ..PostParams::default() };
        let built = match request {
            Request::Get => http.get(name, &GetParams::default()),
            Request::Discover => kube::core::Request::new(format!("/apis/{}", address.api_version))
                .list(&ListParams::default()),
            Request::List { page, only_metadata: true } => http.list_metadata(&page),
            Request::List { page, only_metadata: false } => http.list(&page),
            Request::Create(body) => http.create(&post, body.to_string().into()),
            Request::TryCreate(body) => {
                http.create(&PostParams { dry_run: true, ..post }, body.to_string().into())
            }
            Request::Replace(body) => http.replace(name, &post, body.to_string().into()),
            Request::ReplaceStatus(body) => {
                http.replace_subresource("status", name, &post, body.to_string().into())
            }
            Request::Merge(patch) => http.patch(
                name,
                &PatchParams { field_manager, ..PatchParams::default() },
                &Patch::Merge(patch),
            ),
            Request::Delete { version } => {
                let unchanged = Preconditions { resource_version: Some(version), uid: None };
                http.delete(name, &DeleteParams::default().preconditions(unchanged))
            }
            Request::Orphan { uid } => {
                let same = Preconditions { resource_version: None, uid: Some(uid) };
                http.delete(name, &DeleteParams::orphan().preconditions(same))
            }
        };
        let built = built.map_err(|error| ApiError::Refused(error.to_string()))?;
        // As text, because the client logs a body that it cannot parse, and this one may be a Secret.
        match tokio::time::timeout(TIMEOUT, self.0.request_text(built)).await {
            Ok(Ok(text)) => serde_json::from_str(&text)
                .map_err(|_| ApiError::Failed("the API server's answer is not JSON".to_owned())),
            Ok(Err(kube::Error::Api(status))) => Err(match status.code {
                403 => ApiError::Forbidden(status.message),
                404 => ApiError::NotFound(status.message),
                409 => ApiError::Conflict(status.message),
                400 | 413 | 422 => ApiError::Refused(status.message),
                // etcd's own size limit comes back as an internal error.
                500 if status.message.contains("large") => ApiError::Refused(status.message),
                _ => ApiError::Failed(status.message),
            }),
            Ok(Err(error)) => Err(ApiError::Failed(format!("cannot reach the API server: {error}"))),
            Err(_) => Err(ApiError::Failed("the API server did not answer in time".to_owned())),
        }
    }
}

/// Lets nothing but reads through, whatever its user tries.
pub struct ReadOnly<S>(pub S);

#[tonic::async_trait]
impl<S: ApiServer> ApiServer for ReadOnly<S> {
    async fn send(&self, address: &Address, request: Request) -> Result<Json, ApiError> {
        match request {
            Request::Get | Request::Discover | Request::List { .. } => self.0.send(address, request).await,
            _ => Err(ApiError::Refused("this command writes nothing".to_owned())),
        }
    }
}
