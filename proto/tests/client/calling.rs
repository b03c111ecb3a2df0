use std::pin::pin;
use std::task::{Context, Poll, Waker};

use serde_json::json;
use trestle_proto::client::{Client, Error, Planned, State};
use trestle_proto::tfplugin6::plan_resource_change::Response;
use trestle_proto::{Path, Value};

use crate::{gateway, path, resource};

/// Plans a gateway named `a` that is to stay so, with a provider that answers `planned`.
fn plan(planned: &Value, legacy_type_system: bool, ignored: &[Path]) -> Result<Planned, Error> {
    let schema = resource("gateway");
    let client =
        Client { type_name: "example_gateway", schema: &schema, provider_meta: None, plan_destroy: false };
    let planned_state = Some(planned.to_wire(schema.ty()).unwrap());
    let response = Response { planned_state, legacy_type_system, ..Response::default() };
    let prior = State::bare(gateway(json!({"name": "a"})));
    let call = pin!(client.plan(&prior, &prior.value, ignored, |_| async { Ok(response) }));
    let Poll::Ready(result) = call.poll(&mut Context::from_waker(Waker::noop())) else {
        panic!("nothing here waits")
    };
    result
}

#[test]
fn a_plan_that_contradicts_the_configuration_is_refused() {
    assert!(!plan(&gateway(json!({"name": "a", "id": "1"})), false, &[]).unwrap().legacy);
    let Err(Error::Problems(problems)) = plan(&gateway(json!({"name": "b"})), false, &[]) else {
        panic!("the plan was not refused")
    };
    assert_eq!(Vec::from_iter(problems.into_iter().map(|problem| problem.path)), [Some(path("name"))]);
}

#[test]
fn a_legacy_plan_is_taken_as_it_is_but_for_the_ignored_paths() {
    let answer = gateway(json!({"name": "b", "tags": {}}));
    let planned = plan(&answer, true, &[path("tags")]).unwrap();
    assert!(planned.legacy);
    assert_eq!(planned.value, gateway(json!({"name": "b"})));
    let sent = Value::from_wire(planned.request.planned_state.as_ref(), resource("gateway").ty());
    assert_eq!(sent.unwrap(), planned.value);
}

#[test]
fn not_even_a_legacy_provider_may_plan_a_delete_unasked() {
    assert!(matches!(plan(&Value::Null, true, &[]), Err(Error::WrongAction)));
}
