//! Our `.proto` files against what real providers say of themselves.

use std::{collections::BTreeMap, process::Stdio};

use prost::Message;
use prost_types::{DescriptorProto, EnumDescriptorProto, FileDescriptorProto, FileDescriptorSet};
use tokio::{
    io::{AsyncBufReadExt, BufReader},
    process::Command,
};
use tonic::transport::Endpoint;
use tonic_reflection::pb::v1::{
    ServerReflectionRequest, server_reflection_client::ServerReflectionClient,
    server_reflection_request::MessageRequest, server_reflection_response::MessageResponse,
};
use trestle_proto::FILE_DESCRIPTOR_SET;

use crate::rig::binary;

/// The full name of each field, enum value and call, and all that the wire depends on.
type Facts = BTreeMap<String, String>;

fn facts(files: &[FileDescriptorProto], package: &str) -> Facts {
    let mut facts = Facts::new();
    for file in files.iter().filter(|file| file.package() == package) {
        add_types(&mut facts, package, &file.message_type, &file.enum_type);
        for service in &file.service {
            for call in &service.method {
                let shape =
                    (call.client_streaming(), call.input_type(), call.server_streaming(), call.output_type());
                facts.insert(format!("{package}.{}/{}", service.name(), call.name()), format!("{shape:?}"));
            }
        }
    }
    assert!(!facts.is_empty(), "nothing is known of {package}");
    facts
}

fn add_types(facts: &mut Facts, scope: &str, messages: &[DescriptorProto], enums: &[EnumDescriptorProto]) {
    for message in messages {
        let scope = format!("{scope}.{}", message.name());
        for field in &message.field {
            let shape = (field.number(), field.label(), field.r#type(), field.type_name(), field.oneof_index);
            facts.insert(format!("{scope}.{}", field.name()), format!("{shape:?}"));
        }
        add_types(facts, &scope, &message.nested_type, &message.enum_type);
    }
    for list in enums {
        for value in &list.value {
            facts.insert(format!("{scope}.{}.{}", list.name(), value.name()), value.number().to_string());
        }
    }
}

fn ours(package: &str) -> Facts {
    facts(&FileDescriptorSet::decode(FILE_DESCRIPTOR_SET).unwrap().file, package)
}

/// Starts a provider without the bridge, and asks it for the file that defines `service`.
async fn theirs(provider: &str, service: &str) -> Facts {
    let scratch = tempfile::tempdir().unwrap();
    let mut child = Command::new(binary(provider))
        .env("TF_PLUGIN_MAGIC_COOKIE", "d602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2")
        .env("TMPDIR", scratch.path())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .kill_on_drop(true)
        .spawn()
        .unwrap();
    let line = BufReader::new(child.stdout.as_mut().unwrap()).lines().next_line().await.unwrap().unwrap();
    let endpoint = Endpoint::from_shared(format!("unix://{}", line.split('|').nth(3).unwrap())).unwrap();
    let mut client = ServerReflectionClient::new(endpoint.connect().await.unwrap());

    let message_request = Some(MessageRequest::FileContainingSymbol(service.into()));
    let question = tokio_stream::once(ServerReflectionRequest { message_request, host: String::new() });
    let answer = client.server_reflection_info(question).await.unwrap().into_inner().message().await.unwrap();
    let Some(MessageResponse::FileDescriptorResponse(found)) = answer.unwrap().message_response else {
        panic!("{provider} does not know {service}")
    };
    let files: Vec<_> =
        found.file_descriptor_proto.iter().map(|file| Message::decode(&file[..]).unwrap()).collect();
    facts(&files, service.split('.').next().unwrap())
}

#[track_caller]
fn assert_within(part: &Facts, whole: &Facts) {
    for (name, shape) in part {
        assert_eq!(Some(shape), whole.get(name), "{name}");
    }
}

#[tokio::test]
async fn protocol_6_is_described_as_providers_describe_it() {
    // restapi serves 6.10. time serves 5.11, but its library carries 6.11 as well.
    assert_within(&theirs("restapi", "tfplugin6.Provider").await, &ours("tfplugin6"));
    let complete = theirs("time", "tfplugin6.Provider").await;
    assert_within(&complete, &ours("tfplugin6"));
    assert_within(&ours("tfplugin6"), &complete);
}

#[tokio::test]
async fn protocol_5_is_protocol_6_under_other_names_except_where_we_describe_it() {
    let as_v6 = |text: &str| {
        [
            ("tfplugin5", "tfplugin6"),
            ("ValidateResourceTypeConfig", "ValidateResourceConfig"),
            ("ValidateDataSourceConfig", "ValidateDataResourceConfig"),
            (".Configure.", ".ConfigureProvider."),
            ("/Configure", "/ConfigureProvider"),
            (".Stop.", ".StopProvider."),
            ("/Stop", "/StopProvider"),
        ]
        .iter()
        .fold(text.to_owned(), |text, (old, new)| text.replace(old, new))
    };
    let rename =
        |facts: Facts| -> Facts { facts.iter().map(|(name, shape)| (as_v6(name), as_v6(shape))).collect() };
    let mut real = theirs("time", "tfplugin5.Provider").await;
    real.retain(|name, _| !name.contains("Provision"));
    let (real, differing) = (rename(real), rename(ours("tfplugin5")));
    assert_within(&differing, &real);

    let mut assumed = ours("tfplugin6");
    assumed.extend(differing);
    assert_within(&real, &assumed);
}

#[tokio::test]
async fn the_plugin_services_are_described_as_providers_describe_them() {
    let mut real = theirs("time", "plugin.GRPCController").await;
    real.extend(theirs("time", "plugin.GRPCStdio").await);
    assert_eq!(ours("plugin"), real);
}
