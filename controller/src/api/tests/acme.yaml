# A profile of format 1 that uses every key, for the provider in acme.json.
format: 1
provider: acme
local_only: false

api:
  group: acme.example.org
  namespaced_group: acme.m.example.org
  category: acme-cloud
  version: v1beta1
  max_one_as: object

settings:
  defaults: {features: {}, region: north}
  max_one: [features, features.*]
  sensitive: [key, token]
  untrusted:
    safe: [account, features]
    force: {use_pod: false}
    needs_one_of: [key, token]
    must_match: {key: '^\{'}

provider_config:
  version: v1
  fields:
    accountID: account
    credentials.tokenSecretRef: token
    features.disks.purge: features.disk.purge
  ignored_fields: [reconciliationPolicy]
  sources:
    Secret: {}
    Filesystem: {}
    Pod:
      set: {use_pod: true, endpoint: /default}
      env: {endpoint: ACME_ENDPOINT}
  credentials:
    keys: {accountId: account, token: token}
    other_json: key
    text: token
    unless: [token]

vars:
  account: "/accounts/{provider:account}"

refs:
  zone: acme_zone

resources:
  acme_server:
    kind: compute/VM
    plural: machines
    versions: {v1beta1: list, v1beta2: object}
    namespaced_versions: {v1beta1: object}
    storage: v1beta2
    id: "{account}/zones/{attr:zone}/servers/{external_name}"
    id_if:
      pool: "{attr:pool}/servers/{external_name}"
    refs:
      boot.image_id: acme_image.id
      members: {to: acme_user, prefix: "user:", ref_field: userRefs, selector_field: userSelector}
      gone: acme_image
    status_only: [route]
    max_one: [limit]
    sensitive: [login.token]
    ignored_fields: [port.index]
    field_names: {sas_url: sasurlSecretRef}
    no_late_init: [boot.version]
    connection_keys:
      login: "{attr:name}@{attr:login.0.host}"
      certificate: "{attr:login.0.certificate|base64_decode}"
      hosts: "{attr:login.*.host}"
      "host.{index:login}": {value: "{attr:login.host}:22", each: [login]}

  acme_key:
    kind: Key
    id: "https://{vault}.{domain}/keys/{external_name}/current"
    name_field: null
    vars:
      vault: {from: "{attr:vault_id}", capture: "/vaults/([^/]+)$"}
      domain: {from: "{provider:region}", table: {north: example.org, south: example.net}, default: example.org}

  acme_user:
    kind: User
    local_only: true
    lookup_id: "{attr:team}:{attr:name}"
    ignore_changes:
      name: {when: {team: core}, reads_as: "{attr:name|lower}"}

  acme_rule:
    kind: Rule
    assigned: true
    id: "{own}"
    external_name: "{attr:team}:{attr:id}"
    vars:
      own: {from: "{external_name}", capture: ":(.+)$"}

  acme_zone:
    id: "{attr:gone}/{external_name}"
