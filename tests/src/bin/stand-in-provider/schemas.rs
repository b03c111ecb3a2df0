//! What yandex 0.150.0 and pagerduty 3.31.0 say of their own blocks and of three resource types.

use trestle_proto::tfplugin6::schema::{Attribute, Block, NestedBlock, nested_block::NestingMode};

pub struct Model {
    pub settings: Block,
    /// The setting that holds the cloud's address.
    pub endpoint: &'static str,
    pub types: Vec<TypeModel>,
}

pub struct TypeModel {
    pub name: &'static str,
    pub block: Block,
    /// The attributes that, joined by colons, are the ID.
    pub key: &'static [&'static str],
    pub life: Life,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Life {
    /// It is created and deleted, and a change to its key forces a replacement.
    Own,
    /// It is a part of its parent, so every write puts the whole of it, and a delete puts an empty one.
    Parents,
}

const STRING: &str = r#""string""#;
const NUMBER: &str = r#""number""#;
const BOOL: &str = r#""bool""#;

pub fn yandex() -> Model {
    let settings = [
        optional(STRING, "cloud_id folder_id organization_id region_id zone"),
        optional(STRING, "endpoint storage_endpoint ymq_endpoint yq_endpoint"),
        optional(STRING, "profile service_account_key_file shared_credentials_file"),
        optional(STRING, "storage_access_key ymq_access_key"),
        sensitive(optional(STRING, "token storage_secret_key ymq_secret_key")),
        optional(BOOL, "insecure plaintext"),
        optional(NUMBER, "max_retries"),
    ];
    Model { settings: block(settings, []), endpoint: "endpoint", types: vec![kafka_user(), kafka_topic()] }
}

fn kafka_user() -> TypeModel {
    let permission = [required(STRING, "topic_name role"), optional(r#"["set","string"]"#, "allow_hosts")];
    let block = block(
        [id(), required(STRING, "cluster_id name"), sensitive(required(STRING, "password"))],
        [nested("permission", NestingMode::Set, block(permission, [])), timeouts()],
    );
    TypeModel { name: "yandex_mdb_kafka_user", block, key: &["cluster_id", "name"], life: Life::Own }
}

fn kafka_topic() -> TypeModel {
    let config = [
        optional(STRING, "cleanup_policy compression_type min_compaction_lag_ms min_insync_replicas"),
        optional(STRING, "delete_retention_ms file_delete_delay_ms flush_messages flush_ms"),
        optional(STRING, "max_message_bytes retention_bytes retention_ms segment_bytes"),
        vec![Attribute { optional: true, deprecated: true, ..attribute(BOOL, "preallocate") }],
    ];
    let block = block(
        [id(), required(STRING, "cluster_id name"), required(NUMBER, "partitions replication_factor")],
        [at_most_one("topic_config", block(config, [])), timeouts()],
    );
    TypeModel { name: "yandex_mdb_kafka_topic", block, key: &["cluster_id", "name"], life: Life::Own }
}

pub fn pagerduty() -> Model {
    let app = block([optional(STRING, "pd_client_id pd_client_secret pd_subdomain")], []);
    let settings = block(
        [
            optional(STRING, "api_url_override service_region token user_token"),
            optional(BOOL, "insecure_tls skip_credentials_validation"),
        ],
        [at_most_one("use_app_oauth_scoped_token", app)],
    );
    Model { settings, endpoint: "api_url_override", types: vec![router()] }
}

fn router() -> TypeModel {
    let dynamic_route = list("dynamic_route_to", block([required(STRING, "lookup_by regex source")], []));
    let rule_id = vec![Attribute { computed: true, ..attribute(STRING, "id") }];
    let rule = block(
        [rule_id, optional(STRING, "label"), optional(BOOL, "disabled")],
        [
            list("condition", block([required(STRING, "expression")], [])),
            exactly_one("actions", block([optional(STRING, "route_to")], [dynamic_route])),
        ],
    );
    let fallback = exactly_one("actions", block([required(STRING, "route_to")], []));
    let block = block(
        [id(), required(STRING, "event_orchestration")],
        [
            exactly_one("set", block([required(STRING, "id")], [list("rule", rule)])),
            exactly_one("catch_all", block([], [fallback])),
        ],
    );
    TypeModel {
        name: "pagerduty_event_orchestration_router",
        block,
        key: &["event_orchestration"],
        life: Life::Parents,
    }
}

fn id() -> Vec<Attribute> {
    vec![Attribute { optional: true, computed: true, ..attribute(STRING, "id") }]
}

fn timeouts() -> NestedBlock {
    nested("timeouts", NestingMode::Single, block([optional(STRING, "create read update delete")], []))
}

fn attribute(ty: &'static str, name: &str) -> Attribute {
    Attribute { name: name.into(), r#type: ty.into(), ..Default::default() }
}

fn required(ty: &'static str, names: &str) -> Vec<Attribute> {
    names.split(' ').map(|name| Attribute { required: true, ..attribute(ty, name) }).collect()
}

fn optional(ty: &'static str, names: &str) -> Vec<Attribute> {
    names.split(' ').map(|name| Attribute { optional: true, ..attribute(ty, name) }).collect()
}

fn sensitive(attributes: Vec<Attribute>) -> Vec<Attribute> {
    attributes.into_iter().map(|attribute| Attribute { sensitive: true, ..attribute }).collect()
}

fn block<const A: usize, const B: usize>(attributes: [Vec<Attribute>; A], blocks: [NestedBlock; B]) -> Block {
    Block { attributes: attributes.concat(), block_types: blocks.into(), ..Default::default() }
}

fn nested(name: &str, nesting: NestingMode, block: Block) -> NestedBlock {
    NestedBlock { type_name: name.into(), block: Some(block), nesting: nesting.into(), ..Default::default() }
}

fn list(name: &str, block: Block) -> NestedBlock {
    nested(name, NestingMode::List, block)
}

fn at_most_one(name: &str, block: Block) -> NestedBlock {
    NestedBlock { max_items: 1, ..list(name, block) }
}

fn exactly_one(name: &str, block: Block) -> NestedBlock {
    NestedBlock { min_items: 1, ..at_most_one(name, block) }
}
