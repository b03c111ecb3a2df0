//! One cloud, and the cases that take their turns in it.

use std::{cell::RefCell, collections::HashMap, fs::File, io::Write, rc::Rc, time::Instant};

use anyhow::Result;
use futures::future::join_all;
use kube::{api::GroupVersionKind, discovery::pinned_kind};
use serde_json::{Value as Json, json};
use trestle_tests::{Object, Pair, Stack};

use crate::{
    Cloud,
    cases::{Case, Part},
    fit::{api_version, fit},
    steps::{Failure, Run},
    survey::Survey,
};

pub struct Lane<'a, C> {
    pub stack: &'a Stack,
    pub trestle: &'a Pair<'a>,
    pub survey: &'a Survey,
    /// The schema of each kind's spec, once it has been fetched.
    pub schemas: &'a RefCell<HashMap<String, Rc<Json>>>,
    pub details: Option<&'a File>,
    pub cloud: C,
}

impl<C: Cloud> Lane<'_, C> {
    pub async fn work<'c>(mut self, next: impl Fn() -> Option<(usize, &'c Case)>) -> Result<Vec<Failure>> {
        let mut failures = Vec::new();
        self.cloud.configure(self.stack).await?;
        while let Some((number, case)) = next() {
            let (started, namespace) = (Instant::now(), self.survey.apart.map(|_| format!("case-{number}")));
            if let Some(name) = &namespace {
                self.stack
                    .apply(json!({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": name}}))
                    .await?;
            }
            self.cloud.reset(&self.survey.given);
            let (found, left) = Run::new(&self, case, namespace.as_deref()).take().await;
            let last = case.parts.last().map(|part| part.example.title()).unwrap_or_default();
            let verdict = found.first().map_or("passes".to_owned(), |it| format!("fails at {:?}", it.step));
            if namespace.is_some() {
                eprintln!("{number} {last} {verdict} in {:.0?}", started.elapsed());
            }
            if let Some(mut file) = self.details {
                found.iter().try_for_each(|failure| write!(file, "{failure}"))?;
            }
            failures.extend(found);
            // An object that stays would claim the next case's IDs, or write to its cloud.
            if join_all(left.iter().map(let_go)).await.iter().any(Result::is_err) {
                self.cloud = C::start(self.stack).await?;
                self.cloud.configure(self.stack).await?;
            }
        }
        Ok(failures)
    }

    /// The manifest to apply, in `namespace` if the case has one.
    pub async fn manifest(&self, part: &Part, namespace: Option<&str>) -> Result<Json> {
        let mut manifest = part.example.manifest.clone();
        self.cloud.adapt(&mut manifest);
        let Some(namespace) = namespace else { return Ok(manifest) };
        manifest["apiVersion"] = api_version(&self.survey.profile.api, &part.example.kind).into();
        manifest["metadata"]["namespace"] = namespace.into();
        manifest["spec"]["managementPolicies"] = if part.is_subject {
            Json::Null
        } else {
            json!(["Observe", "Create", "Update", "LateInitialize"])
        };
        let known = self.schemas.borrow().get(&part.example.kind).cloned();
        let schema = match known {
            Some(schema) => schema,
            None => Rc::new(self.spec_schema(&manifest).await?),
        };
        fit(&mut manifest["spec"], &schema);
        self.schemas.borrow_mut().insert(part.example.kind.clone(), schema);
        Ok(manifest)
    }

    async fn spec_schema(&self, manifest: &Json) -> Result<Json> {
        let client = self.stack.cluster.client();
        let kind =
            GroupVersionKind::try_from(serde_json::from_value::<kube::core::TypeMeta>(manifest.clone())?)?;
        let (resource, _) = pinned_kind(&client, &kind).await?;
        let crds = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions";
        let request =
            http::Request::get(format!("{crds}/{}.{}", resource.plural, resource.group)).body(Vec::new())?;
        let mut crd: Json = client.request(request).await?;
        Ok(crd["spec"]["versions"][0]["schema"]["openAPIV3Schema"]["properties"]["spec"].take())
    }
}

/// Deletes the object, and leaves its resource.
async fn let_go(object: &Object) -> Result<()> {
    let Some(now) = object.get_opt().await? else { return Ok(()) };
    if now.items("/spec/managementPolicies").contains(&json!("*")) || !now.is_settled() {
        let annotations = json!({"crossplane.io/paused": null});
        object.patch(json!({"metadata": {"annotations": annotations}, "spec": {"managementPolicies": ["Observe"]}})).await?;
    }
    if let Err(error) = object.delete().await {
        return object.get_opt().await?.map_or(Ok(()), |_| Err(error));
    }
    crate::waits::gone(object).await
}
