use http::{Method, StatusCode};
use serde_json::{Value as Json, json};

use super::{Azure, arm::Reply, routes::Cloud};
use crate::fake::{Fault, Request};

fn send(cloud: &Cloud, method: Method, path: &str, body: Json) -> Reply {
    let request = Request { method, path: path.into(), body };
    let verdict = cloud.traffic.admit(&request);
    cloud.handle(&request, &verdict)
}

/// A cloud with one resource group, and the ID of a network that could be made in it.
fn cloud() -> (Cloud, String) {
    let (cloud, group) = (Cloud::default(), Azure::group_id("group"));
    send(&cloud, Method::PUT, &group, json!({"location": "westeurope"}));
    (cloud, format!("{group}/providers/Microsoft.Network/virtualNetworks/network"))
}

#[test]
fn a_held_operation_stays_in_progress_until_it_is_released() {
    let (cloud, network) = cloud();
    let hold = cloud.traffic.hold("/network$");
    let operation = send(&cloud, Method::PUT, &network, json!({})).operation.unwrap();
    assert_eq!(cloud.arm().poll(operation).body["status"], "InProgress");
    assert_eq!(send(&cloud, Method::PUT, &network, json!({})).status, StatusCode::CONFLICT);

    hold.release();
    assert_eq!(cloud.arm().poll(operation).body["status"], "Succeeded");
}

#[test]
fn a_late_fault_leaves_a_created_resource_behind_and_rolls_an_update_back() {
    let (cloud, network) = cloud();
    let _fault = cloud.traffic.fail("/network$", Fault { late: true, ..Fault::saying("No room.") });
    for tag in ["created", "updated"] {
        let operation = send(&cloud, Method::PUT, &network, json!({"tags": {"by": tag}})).operation.unwrap();
        assert_eq!(cloud.arm().poll(operation).body["error"]["message"], "No room.");
        assert_eq!(send(&cloud, Method::GET, &network, Json::Null).body["tags"]["by"], "created");
    }
}

#[test]
fn a_fault_strikes_as_often_as_it_was_told_to() {
    let (cloud, network) = cloud();
    let _fault = cloud.traffic.fail("/network$", Fault { times: 1, ..Fault::saying("Once.") });
    assert_eq!(send(&cloud, Method::PUT, &network, json!({})).status, StatusCode::BAD_REQUEST);
    assert_eq!(send(&cloud, Method::PUT, &network, json!({})).status, StatusCode::CREATED);
    assert_eq!(cloud.traffic.writes("/network$"), [Method::PUT, Method::PUT]);
}

#[test]
fn a_network_keeps_its_subnets_unless_it_is_sent_a_list_of_them() {
    let (cloud, network) = cloud();
    let subnet = format!("{network}/subnets/subnet");
    send(&cloud, Method::PUT, &network, json!({}));
    send(&cloud, Method::PUT, &subnet, json!({}));

    let kept = send(&cloud, Method::PUT, &network, json!({"properties": {}}));
    assert_eq!(kept.body["properties"]["subnets"][0]["name"], "subnet");
    send(&cloud, Method::PUT, &network, json!({"properties": {"subnets": []}}));
    assert_eq!(send(&cloud, Method::GET, &subnet, Json::Null).status, StatusCode::NOT_FOUND);
}
