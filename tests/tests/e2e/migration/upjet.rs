//! CRDs and objects as Crossplane and upjet leave them, derived from ours.

use serde_json::{Value as Json, json};

const OPEN: &str = "x-kubernetes-preserve-unknown-fields";
/// upjet leaves this block of a cluster out of late initialisation.
const NEVER_LATE: &str = "kubeletIdentity";
pub const REVISION: &str = "provider-azure-0a1b2c";
/// A field of every kind of upjet's that the provider does not have.
pub const RETIRED: &str = "retiredSetting";

/// One of our CRDs.
pub struct Kind(pub Json);

impl Kind {
    pub fn name(&self) -> &str {
        text(&self.0["metadata"]["name"])
    }

    pub fn is_managed(&self) -> bool {
        self.0["spec"]["names"]["kind"] != "ProviderConfig"
    }

    pub fn storage(&self) -> &str {
        self.version(true).expect("a storage version")
    }

    /// The version whose blocks have the other shape.
    pub fn other(&self) -> Option<&str> {
        self.version(false)
    }

    fn version(&self, storage: bool) -> Option<&str> {
        let mut versions = self.0["spec"]["versions"].as_array()?.iter();
        versions.find(|version| version["storage"] == storage).map(|version| text(&version["name"]))
    }

    pub fn path(&self, version: &str) -> String {
        let spec = &self.0["spec"];
        format!("/apis/{}/{version}/{}", text(&spec["group"]), text(&spec["names"]["plural"]))
    }

    fn fields(&self) -> &Json {
        &self.0["spec"]["versions"][0]["schema"]["openAPIV3Schema"]["properties"]
    }

    fn arguments(&self) -> &Json {
        &self.fields()["spec"]["properties"]["forProvider"]
    }

    /// The spec of upjet's CRD. Nothing answers at its webhook. A ProviderConfig keeps `config`, which aims the
    /// provider at the fake.
    pub fn strict_spec(&self, storage: &str) -> Json {
        let mut spec = self.0["spec"].clone();
        for version in spec["versions"].as_array_mut().into_iter().flatten().filter(|_| self.is_managed()) {
            let lists = version["name"] == "v1beta1";
            version["storage"] = json!(version["name"] == storage);
            let fields = &mut version["schema"]["openAPIV3Schema"]["properties"];
            fields["spec"] = strict(&fields["spec"], lists, false);
            fields["spec"]["properties"]["forProvider"]["properties"][RETIRED] = json!({"type": "string"});
            let mut conditions = fields["status"]["properties"]["conditions"].take();
            conditions["items"]["required"] = json!(["lastTransitionTime", "reason", "status", "type"]);
            fields["status"] = json!({"type": "object", "properties": {
                "atProvider": strict(self.arguments(), lists, true),
                "conditions": conditions,
                "observedGeneration": {"type": "integer"},
            }});
        }
        if self.other().is_some() {
            let service =
                json!({"namespace": "crossplane-system", "name": "provider-azure", "path": "/convert"});
            let webhook = json!({"conversionReviewVersions": ["v1"], "clientConfig": {"service": service}});
            spec["conversion"] = json!({"strategy": "Webhook", "webhook": webhook});
        }
        spec
    }

    /// What upjet would have made of an object that we brought up: late-initialised, with conditions that are stale.
    pub fn left_by_upjet(&self, ours: &Json, version: &str) -> Json {
        let (lists, mut spec, at) =
            (version == "v1beta1", ours["spec"].clone(), &ours["status"]["atProvider"]);
        late_initialise(self.arguments(), &mut spec["forProvider"], at);
        spec["forProvider"] = shaped(self.arguments(), &spec["forProvider"], lists);
        let (name, then) = ("crossplane.io/external-name", "2024-03-01T10:00:00Z");
        let condition = |kind, status, reason| json!({"type": kind, "status": status, "reason": reason, "lastTransitionTime": then});
        json!({
            "apiVersion": format!("{}/{version}", text(&self.0["spec"]["group"])),
            "kind": ours["kind"],
            "metadata": {
                "name": ours["metadata"]["name"],
                "labels": ours["metadata"]["labels"],
                "finalizers": ["finalizer.managedresource.crossplane.io"],
                "annotations": {
                    name: ours["metadata"]["annotations"][name],
                    "crossplane.io/external-create-pending": then,
                    "crossplane.io/external-create-succeeded": then,
                },
            },
            "spec": spec,
            "status": {
                "atProvider": shaped(self.arguments(), at, lists),
                "conditions": [
                    condition("Ready", "True", "Available"),
                    condition("Synced", "False", "ReconcileError"),
                    condition("AsyncOperation", "False", "Ongoing"),
                    condition("LastAsyncOperation", "False", "AsyncUpdateFailure"),
                ],
            },
        })
    }
}

/// A cluster-scoped kind that takes any field.
pub fn stand_in(group: &str, version: &str, kind: &str, categories: &[&str]) -> Json {
    let plural = format!("{}s", kind.to_lowercase());
    let schema = json!({"openAPIV3Schema": {"type": "object", OPEN: true}});
    json!({
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": format!("{plural}.{group}")},
        "spec": {
            "group": group,
            "scope": "Cluster",
            "names": {"kind": kind, "plural": plural, "categories": categories},
            "versions": [{"name": version, "served": true, "storage": true, "schema": schema}],
        },
    })
}

pub fn text(json: &Json) -> &str {
    json.as_str().unwrap_or_default()
}

fn takes_either_shape(schema: &Json) -> bool {
    schema["type"].is_null() && schema["maxItems"] == 1
}

/// `open` admits the computed attributes, which our schema does not list.
fn strict(ours: &Json, lists: bool, open: bool) -> Json {
    let mut schema = ours.clone();
    if let Some(items) = ours.get("items") {
        schema["items"] = strict(items, lists, open);
    }
    let Some(properties) = ours["properties"].as_object() else { return schema };
    schema["properties"] =
        properties.iter().map(|(name, it)| (name.clone(), strict(it, lists, open))).collect();
    schema["type"] = json!("object");
    schema[OPEN] = json!(open);
    let keywords = schema.as_object_mut().expect("a schema");
    keywords.retain(|keyword, _| keyword != "maxItems" && (open || keyword != OPEN));
    if takes_either_shape(ours) && lists { json!({"type": "array", "items": schema}) } else { schema }
}

/// Takes a value whose blocks are objects.
fn shaped(schema: &Json, value: &Json, lists: bool) -> Json {
    match value {
        Json::Array(items) => items.iter().map(|item| shaped(&schema["items"], item, lists)).collect(),
        Json::Object(members) => {
            let member =
                |(name, it): (&String, _)| (name.clone(), shaped(&schema["properties"][name], it, lists));
            let object: Json = members.iter().map(member).collect();
            if lists && takes_either_shape(schema) { json!([object]) } else { object }
        }
        _ => value.clone(),
    }
}

/// Copies what was observed, and is not zero, into the arguments that are not set.
fn late_initialise(schema: &Json, spec: &mut Json, observed: &Json) {
    let is_zero =
        |it: &Json| [Json::Null, json!(""), json!(0), json!(false), json!([]), json!({})].contains(it);
    match (observed, schema["properties"].as_object()) {
        (Json::Object(_), Some(properties)) => {
            for (name, schema) in properties.iter().filter(|(name, _)| *name != NEVER_LATE) {
                let mut member = spec[name].clone();
                late_initialise(schema, &mut member, &observed[name]);
                if !member.is_null() {
                    spec[name] = member;
                }
            }
        }
        (Json::Array(items), None) if !items.is_empty() && schema["items"]["properties"].is_object() => {
            let initialised = |(index, item)| {
                let mut given = spec.get::<usize>(index).cloned().unwrap_or(json!({}));
                late_initialise(&schema["items"], &mut given, item);
                given
            };
            *spec = items.iter().enumerate().map(initialised).collect();
        }
        _ if spec.is_null() && !is_zero(observed) => *spec = observed.clone(),
        _ => {}
    }
}
