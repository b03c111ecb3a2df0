//! What would undo a take-over or block it halfway, each with its fix.
#![deny(clippy::disallowed_methods, clippy::disallowed_types)]

use serde_json::Value as Json;

use super::survey::{Item, Survey, items};
use crate::status::READY;
use crate::status::reason::CREATING;

const FAMILY: &str = "pkg.crossplane.io/provider-family";
const WHOLE_FAMILY: &str =
    "A family moves as a whole: add its types to --resources, or delete it if it has no objects";
/// The labels and annotations that tools put on what they apply.
const INSTALLERS: [(&str, &str); 6] = [
    ("argocd.argoproj.io/tracking-id", "Argo CD"),
    ("argocd.argoproj.io/instance", "Argo CD"),
    ("app.kubernetes.io/instance", "Argo CD or Helm"),
    ("kustomize.toolkit.fluxcd.io/name", "Flux"),
    ("helm.toolkit.fluxcd.io/name", "Flux"),
    ("meta.helm.sh/release-name", "Helm"),
];

pub fn of(survey: &Survey) -> Vec<String> {
    let mut refusals = dependents(survey);
    for provider in &survey.providers {
        refusals.extend(installers(survey, provider));
    }
    for owner in survey.providers.iter().chain(&survey.revisions).chain(&survey.definitions) {
        refusals.extend(survey.usages.iter().filter_map(|usage| protects(usage, owner)));
    }
    for revision in survey.revisions.iter().filter(|revision| revision.is_paused()) {
        refusals.push(format!("{revision} is paused, so Crossplane would never let it go. Resume it"));
    }
    // A member that skips the resolution of its dependencies is not in the Lock.
    for member in
        survey.others.iter().filter(|it| survey.lock.iter().all(|entry| entry["name"] != it.object.name()))
    {
        let family =
            member.object.label(FAMILY).filter(|_| member.object.0["spec"]["desiredState"] == "Active");
        if family.is_some() && survey.revisions.iter().any(|it| it.object.label(FAMILY) == family) {
            refusals.push(format!(
                "Provider/{} is of the same family, and is left out. {WHOLE_FAMILY}",
                member.package()
            ));
        }
    }
    for object in survey.upjets_objects().iter().filter(|it| !it.is_marked()) {
        if object.object.condition(READY).is_some_and(|ready| ready["reason"] == CREATING) {
            refusals.push(format!("{object} is still being created. Let upjet finish"));
        }
    }
    for crd in &survey.crds {
        // One of Crossplane's that was deleted may still be named, until the garbage collector has caught up.
        let is_foreign = |owner: &&Json| match text(&owner["apiVersion"]).contains(".crossplane.io/") {
            true => survey.others.iter().any(|other| owner["uid"] == other.object.uid()),
            false => owner["uid"] != survey.anchor,
        };
        refusals.extend(crd.object.owners().filter(is_foreign).map(|owner| {
            format!(
                "{crd} is also owned by {}, which could delete it. Remove that owner reference",
                title(owner)
            )
        }));
        if crd.object.is_deleting() {
            refusals.push(format!(
                "{crd} is being deleted. Stop upjet now, and restore the objects from a backup"
            ));
        }
    }
    refusals
}

/// Packages that stay, and depend on one that is to go.
fn dependents(survey: &Survey) -> Vec<String> {
    let revision_of = |entry: &Json| survey.revisions.iter().find(|it| entry["name"] == it.object.name());
    let mut refusals = Vec::new();
    for dependent in survey.lock.iter().filter(|entry| revision_of(entry).is_none()) {
        let is_needed =
            |entry: &&Json| items(&dependent["dependencies"]).any(|it| it["package"] == entry["source"]);
        for revision in survey.lock.iter().filter(is_needed).filter_map(revision_of) {
            let kind = dependent["kind"].as_str().or(dependent["type"].as_str()).unwrap_or("package");
            let fix = match kind {
                "Provider" => WHOLE_FAMILY,
                _ => "Upgrade it to a version without that dependency",
            };
            refusals.push(format!(
                "Provider/{} would be installed again, because the {kind} {} depends on it. {fix}",
                revision.package(),
                text(&dependent["source"]),
            ));
        }
    }
    refusals
}

fn installers(survey: &Survey, provider: &Item) -> Vec<String> {
    let (object, again) = (&provider.object, format!("{provider} would be installed again by"));
    let mut refusals: Vec<_> = (object.owners())
        .map(|owner| {
            format!("{again} its owner {}. Make that stop composing it without deleting it, and remove the owner reference", title(owner))
        })
        .collect();
    for (key, tool) in INSTALLERS {
        let found =
            object.label(key).map(|it| (it, "label")).or(object.annotation(key).map(|it| (it, "annotation")));
        refusals.extend(found.map(|(value, verb)| {
            let command = if verb == "label" { "label" } else { "annotate" };
            format!(
                "{again} {tool} ({value}). Take it out there without letting it be pruned, then remove the {verb}: \
                 kubectl {command} providers.pkg.crossplane.io {} {key}-",
                object.name()
            )
        }));
    }
    // Crossplane's init container installs these each time that its pod starts.
    let source = repository(text(&object.0["spec"]["package"]));
    for deployment in &survey.others {
        let containers = items(&deployment.object.0["spec"]["template"]["spec"]["initContainers"]);
        let arguments: Vec<_> =
            containers.flat_map(|it| items(&it["args"])).flat_map(|it| text(it).split('=')).collect();
        if arguments.windows(2).any(|pair| pair[0] == "--provider" && repository(pair[1]) == source) {
            refusals.push(format!(
                "{again} {deployment}. Take it out of provider.packages in Crossplane's Helm values"
            ));
        }
    }
    refusals
}

fn protects(usage: &Item, owner: &Item) -> Option<String> {
    let of = &usage.object.0["spec"]["of"];
    let is_crossplanes = text(&of["apiVersion"]).split('/').next() == Some(owner.group());
    (is_crossplanes && of["kind"] == owner.kind && of["resourceRef"]["name"] == owner.object.name()).then(
        || {
            let fix = match usage.object.label("crossplane.io/provider-protection") {
                Some(_) => "Start Crossplane without --enable-provider-deletion-protection, and delete it",
                None => "Delete it",
            };
            format!("{usage} keeps {owner} from being deleted. {fix}")
        },
    )
}

/// An image's name without its tag or digest.
fn repository(image: &str) -> &str {
    let name = image.split('@').next().unwrap_or(image);
    name.rsplit_once(':').filter(|(_, tag)| !tag.contains('/')).map_or(name, |(repository, _)| repository)
}

fn title(owner: &Json) -> String {
    format!("{}/{}", text(&owner["kind"]), text(&owner["name"]))
}

fn text(json: &Json) -> &str {
    json.as_str().unwrap_or_default()
}
