//! Calls one instance of one provider, with values written as JSON.

use tokio::task::JoinHandle;
use tonic::{Request, Status, transport::Channel};
use trestle_proto::{
    ProviderSchema, Schema, Value,
    metadata::{self, MAX_MESSAGE_BYTES},
    plan::proposed_new_state,
    tfplugin6::{provider_client::ProviderClient, *},
};

pub fn null() -> Option<DynamicValue> {
    Some(DynamicValue { msgpack: vec![0xc0].into(), ..Default::default() })
}

#[derive(Clone)]
pub struct Client {
    channel: Channel,
    provider: String,
    instance: String,
    subject: &'static str,
}

type Applied = Result<apply_resource_change::Response, Status>;

impl Client {
    pub(super) fn new(channel: Channel, provider: &str, instance: &str) -> Client {
        Client { channel, provider: provider.into(), instance: instance.into(), subject: "Object/example" }
    }

    pub fn on_behalf_of(&self, subject: &'static str) -> Client {
        Client { subject, ..self.clone() }
    }

    pub fn grpc(&self) -> ProviderClient<Channel> {
        ProviderClient::new(self.channel.clone()).max_decoding_message_size(MAX_MESSAGE_BYTES)
    }

    pub fn request<T>(&self, message: T) -> Request<T> {
        let mut request = Request::new(message);
        request.metadata_mut().insert(metadata::PROVIDER, self.provider.parse().unwrap());
        request.metadata_mut().insert(metadata::INSTANCE, self.instance.parse().unwrap());
        request.metadata_mut().insert(metadata::SUBJECT, self.subject.parse().unwrap());
        request
    }

    pub async fn schema(&self) -> Result<ProviderSchema, Status> {
        let answer = self.grpc().get_provider_schema(self.request(Default::default())).await?;
        Ok(ProviderSchema::from_wire(answer.get_ref()).unwrap())
    }

    pub async fn config(&self, settings: serde_json::Value) -> Result<Option<DynamicValue>, Status> {
        let schema = self.schema().await?.provider;
        Ok(wire(&schema, &value(&schema, settings)))
    }

    pub async fn configure(
        &self,
        settings: serde_json::Value,
    ) -> Result<configure_provider::Response, Status> {
        self.configure_with(self.config(settings).await?).await
    }

    pub async fn configure_with(
        &self,
        config: Option<DynamicValue>,
    ) -> Result<configure_provider::Response, Status> {
        let request =
            configure_provider::Request { terraform_version: "1.13.0".into(), config, ..Default::default() };
        Ok(self.grpc().configure_provider(self.request(request)).await?.into_inner())
    }

    /// Returns the request that carries the plan out.
    pub async fn plan_create(
        &self,
        type_name: &str,
        config: serde_json::Value,
    ) -> apply_resource_change::Request {
        let schema = &self.schema().await.unwrap().resources[type_name];
        let config = value(schema, config);
        let request = plan_resource_change::Request {
            type_name: type_name.into(),
            prior_state: null(),
            proposed_new_state: wire(schema, &proposed_new_state(&schema.block, &Value::Null, &config)),
            config: wire(schema, &config),
            ..Default::default()
        };
        let plan = self.grpc().plan_resource_change(self.request(request)).await.unwrap().into_inner();
        assert_eq!(plan.diagnostics, []);
        apply_resource_change::Request {
            type_name: type_name.into(),
            prior_state: null(),
            planned_state: plan.planned_state,
            config: wire(schema, &config),
            planned_private: plan.planned_private,
            ..Default::default()
        }
    }

    pub async fn apply(&self, id: Option<&str>, change: &apply_resource_change::Request) -> Applied {
        let mut request = self.request(change.clone());
        if let Some(id) = id {
            request.metadata_mut().insert(metadata::OPERATION, id.parse().unwrap());
        }
        Ok(self.grpc().apply_resource_change(request).await?.into_inner())
    }

    /// restapi reads the object as it imports it.
    pub fn begin_slow_read(&self) -> JoinHandle<Result<(), Status>> {
        let (type_name, id) = ("restapi_object".into(), "/objects/slow".into());
        let request = self.request(import_resource_state::Request { type_name, id, ..Default::default() });
        let mut grpc = self.grpc();
        tokio::spawn(async move { grpc.import_resource_state(request).await.map(drop) })
    }

    pub fn begin_apply(
        &self,
        id: Option<&'static str>,
        change: &apply_resource_change::Request,
    ) -> JoinHandle<Applied> {
        let (client, change) = (self.clone(), change.clone());
        tokio::spawn(async move { client.apply(id, &change).await })
    }
}

fn value(schema: &Schema, mut given: serde_json::Value) -> Value {
    for name in schema.block.fields.keys() {
        given.as_object_mut().unwrap().entry(name).or_insert(serde_json::Value::Null);
    }
    schema.block.normalize(Value::from_json(given.to_string().as_bytes(), schema.ty()).unwrap())
}

fn wire(schema: &Schema, value: &Value) -> Option<DynamicValue> {
    Some(value.to_wire(schema.ty()).unwrap())
}
