//! CustomResourceDefinitions.

use serde_json::json;

use super::layout::Node;
use super::openapi::{Style, anything, array, choice, record, string};
use crate::api::convert::settings::{CLUSTER_PROVIDER_CONFIG, POLICIES, PROVIDER_CONFIG};
use crate::api::convert::shape::TEMPLATE;
use crate::api::convert::source::{DEPENDS_ON, MAX_ENTRIES, VALUES_FROM};
use crate::api::{ConfigKind, Json, Kind, Names};

/// The label and value that mark a CRD as ours.
pub const MANAGED_BY: (&str, &str) = ("app.kubernetes.io/managed-by", "trestle");
/// The most that the specs of one CRD's versions may take together; etcd refuses an object of 1.5 MB.
const SPEC_BYTES: usize = 1_000_000;
/// What any field takes at least, in `forProvider` and `initProvider` together.
const LEAST_FIELD_BYTES: usize = 40;

/// Whether Trestle made a CRD, whoever has installed it. Crossplane keeps a definition's schema and drops its labels.
pub fn is_trestles(crd: &Json) -> bool {
    let fields = &crd["spec"]["versions"][0]["schema"]["openAPIV3Schema"]["properties"];
    fields["status"]["properties"]["lastOperation"].is_object()
        || fields["spec"]["properties"]["config"].is_object()
}

impl Kind {
    /// The one schema that every version has.
    pub(in crate::api) fn spec_schema(&self) -> Json {
        let form = self.versions[&self.names.version];
        let agreed = self.versions.values().all(|other| *other == form);
        let mut style = Style::new(agreed.then_some(form), self.names.namespaced);
        let fits = |bytes: usize| bytes * self.versions.len() <= SPEC_BYTES;
        // The deepest blocks of a huge schema go unchecked by the API server. The controller checks them still.
        while style.depth > 1 {
            // Counting comes first, since the schema of a few types would take hundreds of megabytes.
            if fits(fields_within(&self.layout, style.depth) * LEAST_FIELD_BYTES) {
                let spec = self.spec(style);
                if fits(spec.to_string().len()) {
                    return spec;
                }
            }
            style.depth = style.depth.min(12) - 1;
        }
        self.spec(style)
    }

    pub(in crate::api) fn crd(&self) -> Json {
        let condition = |name: &str| format!(".status.conditions[?(@.type=='{name}')].status");
        let mut columns = vec![
            column("SYNCED", "string", &condition("Synced")),
            column("READY", "string", &condition("Ready")),
            column("EXTERNAL-NAME", "string", r".metadata.annotations.crossplane\.io/external-name"),
            column("AGE", "date", ".metadata.creationTimestamp"),
            column("REASON", "string", ".status.conditions[?(@.type=='Synced')].reason"),
        ];
        columns.retain(|column| !self.is_lookup || column["name"] != "EXTERNAL-NAME");
        let what = if self.is_lookup { "data source" } else { "resource" };
        let description =
            format!("The Terraform {what} {}. {}", self.type_name, self.schema.block.description);
        let schema = root(description.trim(), self.spec_schema(), managed_status());
        definition(
            &self.names,
            self.versions.keys(),
            ["crossplane", "managed", &self.category],
            schema,
            columns.into(),
        )
    }

    fn spec(&self, style: Style) -> Json {
        let mut bare = style;
        bare.descriptions = false;
        let mut fields = json!({
            "forProvider": described(style.node(&self.layout), "The arguments that the resource is kept to."),
            "initProvider": described(
                bare.node(&self.layout),
                "Arguments used at creation and not enforced afterwards. forProvider overrides them.",
            ),
            "managementPolicies": described(
                with_default(array(choice(&POLICIES)), json!(["*"])),
                "What may be done to the resource. An empty list pauses it.",
            ),
            "writeConnectionSecretToRef": described(
                style.secret_with(&["name"]),
                "The Secret that gets the resource's sensitive attributes.",
            ),
        });
        let keys = json!({"type": "object", "additionalProperties": string()});
        fields[TEMPLATE] = described(
            record(json!({"type": string(), "keys": keys}), &["keys"]),
            "The type and keys of the connection Secret. Each key is a template over the resource's fields, such as {id}.",
        );
        add_sources(&mut fields, "forProvider");
        if let Some(fields) = fields.as_object_mut().filter(|_| self.is_lookup) {
            fields.retain(|name, _| !["initProvider", "managementPolicies"].contains(&name.as_str()));
        }
        let (config, default) = if self.names.namespaced {
            let kind = choice(&[PROVIDER_CONFIG, CLUSTER_PROVIDER_CONFIG]);
            let config = record(json!({"kind": kind, "name": string()}), &["kind", "name"]);
            (config, json!({"kind": CLUSTER_PROVIDER_CONFIG, "name": "default"}))
        } else {
            fields["deletionPolicy"] = described(
                with_default(choice(&["Orphan", "Delete"]), json!("Delete")),
                "Whether deleting this object deletes the resource, while managementPolicies is [\"*\"].",
            );
            (
                record(json!({"name": string(), "policy": style.policy()}), &["name"]),
                json!({"name": "default"}),
            )
        };
        let config = if self.needs_config() { with_default(config, default) } else { config };
        fields["providerConfigRef"] = described(config, "The configuration of the provider.");
        record(fields, &[])
    }
}

impl ConfigKind {
    pub(in crate::api) fn crd(&self) -> Json {
        let mut columns = vec![
            column("USERS", "integer", ".status.users"),
            column("AGE", "date", ".metadata.creationTimestamp"),
        ];
        if self.shape.is_some() {
            columns.push(column("SECRET-NAME", "string", ".spec.credentials.secretRef.name"));
        }
        let status = record(json!({"users": {"type": "integer"}, "conditions": conditions()}), &[]);
        let mut spec = self.spec();
        add_sources(&mut spec["properties"], "config");
        let schema =
            root(&format!("A configuration of the Terraform provider {}.", self.provider), spec, status);
        let categories = ["crossplane", "provider", &self.category];
        definition(&self.names, [&self.names.version].into_iter(), categories, schema, columns.into())
    }
}

/// Adds `valuesFrom` and `dependsOn` to the fields of a spec whose arguments are in `block`.
fn add_sources(fields: &mut Json, block: &str) {
    let object = json!({"apiVersion": string(), "kind": string(), "name": string(), "namespace": string()});
    let mut value = record(object.clone(), &["kind", "name", "field"]);
    value["properties"]["field"] = string();
    let entry = json!({
        "to": described(string(), &format!("A path under {block}.")),
        "from": described(value.clone(), "A path under a managed resource's status.atProvider, or a key of a ConfigMap or Secret."),
        "template": described(string(), "Text with a {hole} for each of vars."),
        "vars": {"type": "object", "additionalProperties": value},
    });
    for (name, item, description) in [
        (VALUES_FROM, record(entry, &["to"]), "Arguments that come from other objects."),
        (
            DEPENDS_ON,
            record(object, &["kind", "name"]),
            "Objects that must be Ready first, and are deleted last.",
        ),
    ] {
        fields[name] = described(array(item), description);
        fields[name]["maxItems"] = MAX_ENTRIES.into();
    }
}

fn definition<'a>(
    names: &Names,
    versions: impl Iterator<Item = &'a String>,
    categories: [&str; 3],
    schema: Json,
    columns: Json,
) -> Json {
    let version = |name: &String| {
        json!({
            "name": name,
            "served": true,
            "storage": *name == names.version,
            "schema": {"openAPIV3Schema": schema},
            "subresources": {"status": {}},
            "additionalPrinterColumns": columns,
        })
    };
    // A category must start with a letter, and a provider's name need not.
    let categories: Vec<_> =
        categories.into_iter().filter(|name| name.starts_with(char::is_alphabetic)).collect();
    json!({
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {
            "name": names.crd(),
            "labels": {MANAGED_BY.0: MANAGED_BY.1},
        },
        "spec": {
            "group": names.group,
            "scope": if names.namespaced { "Namespaced" } else { "Cluster" },
            "names": {
                "kind": names.kind,
                "listKind": format!("{}List", names.kind),
                "plural": names.plural,
                "singular": names.kind.to_lowercase(),
                "categories": categories,
            },
            "conversion": {"strategy": "None"},
            "versions": versions.map(version).collect::<Vec<_>>(),
        },
    })
}

fn root(description: &str, spec: Json, status: Json) -> Json {
    let fields = json!({
        "apiVersion": string(),
        "kind": string(),
        "metadata": {"type": "object"},
        "spec": with_default(spec, json!({})),
        "status": status,
    });
    described(record(fields, &[]), description)
}

/// Kept loose, because the API server refuses the whole status, conditions included, if one field is invalid.
fn managed_status() -> Json {
    let opaque = |description| {
        let mut schema = anything();
        schema["type"] = "object".into();
        schema["x-kubernetes-map-type"] = "atomic".into();
        described(schema, description)
    };
    let fields = json!({
        // With no status at all, GitOps tools take a new object for healthy.
        "observedGeneration": {"type": "integer", "format": "int64", "default": -1},
        "conditions": conditions(),
        "atProvider": opaque("The resource as last read, without sensitive values."),
        "externalName": described(
            string(),
            "The external name of the object's resource, which references use. The annotation may be out of date.",
        ),
        "lastHandledReconcileAt": described(string(), "The last crossplane.io/reconcile-requested-at that was acted on."),
        "lastOperation": opaque("The running or latest create, update or delete."),
        "plan": opaque("The change that is pending."),
        "appliedSecrets": array(opaque("An input Secret, at the version that the resource is known to reflect.")),
        "inherited": described(array(string()), "Paths that the spec leaves to the cloud."),
        "resolvedReferences": array(opaque("A reference's field, targets and values.")),
        "dependsOn": described(array(string()), "The objects and Secrets that it, or its ProviderConfig, takes values from or waits for."),
        "history": array(opaque("One of the last ten operations, with its changes and its cause. The newest is first.")),
    });
    with_default(record(fields, &[]), json!({}))
}

fn conditions() -> Json {
    let fields = json!({
        "type": string(),
        "status": string(),
        "reason": string(),
        "message": string(),
        "lastTransitionTime": {"type": "string", "format": "date-time"},
        "observedGeneration": {"type": "integer", "format": "int64"},
    });
    let mut schema = array(record(fields, &["type"]));
    schema["x-kubernetes-list-type"] = "map".into();
    schema["x-kubernetes-list-map-keys"] = json!(["type"]);
    schema
}

fn column(name: &str, ty: &str, path: &str) -> Json {
    json!({"name": name, "type": ty, "jsonPath": path})
}

fn described(mut schema: Json, description: &str) -> Json {
    schema["description"] = description.into();
    schema
}

fn with_default(mut schema: Json, default: Json) -> Json {
    schema["default"] = default;
    schema
}

fn fields_within(node: &Node, depth: usize) -> usize {
    let members = node.object().filter(|_| depth > 0).into_iter().flat_map(|object| object.inputs());
    members.map(|(_, it)| 1 + if it.secret { 0 } else { fields_within(&it.node, depth - 1) }).sum()
}
