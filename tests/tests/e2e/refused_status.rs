//! The API server may refuse what the provider has read, and the object works without it.

use serde_json::json;
use trestle_tests::{ApiRequest, examples, until};

use crate::world::{assert_settled, story};

const REFUSAL: &str = "no state in the status";

#[test]
fn an_object_whose_at_provider_is_refused_is_ready_without_it_and_its_polls_write_nothing() {
    story(async |stack, trestle| {
        let admission = |kind: &str, spec| {
            let (version, name) = ("admissionregistration.k8s.io/v1", json!({"name": "censored"}));
            stack.apply(json!({"apiVersion": version, "kind": kind, "metadata": name, "spec": spec}))
        };
        let policy = json!({
            "matchConstraints": {"resourceRules": [{
                "apiGroups": ["restapi.trestle.dev"],
                "apiVersions": ["*"],
                "resources": ["objects/status"],
                "resourceNames": ["censored"],
                "operations": ["UPDATE"],
            }]},
            "validations": [{"expression": "!has(object.status.atProvider)", "message": REFUSAL}],
        });
        admission("ValidatingAdmissionPolicy", policy).await?;
        let binding = json!({"policyName": "censored", "validationActions": ["Deny"]});
        admission("ValidatingAdmissionPolicyBinding", binding).await?;

        // A policy takes a moment to come into force, so the object starts paused.
        let paused = "metadata:\n  annotations: {crossplane.io/paused: 'true'}\n";
        let widget = trestle.apply(&examples::rest_object("censored").replace("metadata:\n", paused)).await?;
        let patch = format!("--patch={}", json!({"status": {"atProvider": {"id": "trial"}}}));
        let object = "objects.restapi.trestle.dev/censored";
        let trial = ["patch", object, "--subresource=status", "--dry-run=server", "--type=merge", &patch];
        until("the policy is in force", async || match stack.cluster.kubectl(&trial).await {
            Err(error) if error.to_string().contains(REFUSAL) => Ok(Some(())),
            other => other.map(|_| None),
        })
        .await?;

        let annotations = json!({"crossplane.io/paused": null, "crossplane.io/poll-interval": "1s"});
        widget.patch(json!({"metadata": {"annotations": annotations}})).await?;
        let ready = widget.settled().await?;
        assert!(ready.at("/status/atProvider").is_null(), "{ready:?}");

        let polls = || stack.rest.traffic.requests("^/censored/").len();
        let more_polls = async |count| {
            let goal = polls() + count;
            until("it is polled", async || Ok((polls() >= goal).then_some(()))).await
        };
        let writes = || {
            let is_its_own = |request: &ApiRequest| request.is_write() && request.uri.contains("censored");
            anyhow::Ok(trestle.api_requests()?.into_iter().filter(is_its_own).collect::<Vec<_>>())
        };
        more_polls(2).await?;
        let earlier = writes()?.len();
        more_polls(3).await?;
        let by_polls = writes()?.split_off(earlier);
        assert!(by_polls.is_empty(), "its polls wrote: {by_polls:?}");
        assert_settled(&widget.get().await?);

        widget.delete().await?;
        widget.gone().await?;
        assert_eq!(stack.rest.traffic.writes("^/censored"), ["POST", "DELETE"]);
        Ok(())
    });
}
