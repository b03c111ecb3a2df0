# One kind of Crossplane's provider-upjet-aws (https://github.com/crossplane-contrib/provider-upjet-aws), for
# terraform-provider-aws 6. docs/profiles.md explains it.
format: 1
provider: aws

api:
  group: aws.upbound.io
  namespaced_group: aws.m.upbound.io
  category: aws
  version: v1beta1

settings:
  # The provider needs a region to start. Each resource names its own.
  defaults: {region: us-east-1}
  sensitive: [access_key, secret_key, token]
  untrusted:
    safe: [region]
    needs_one_of: [secret_key]

provider_config:
  fields:
    s3_use_path_style: s3_use_path_style
    skip_credentials_validation: skip_credentials_validation
    skip_metadata_api_check: skip_metadata_api_check
    skip_region_validation: skip_region_validation
    skip_requesting_account_id: skip_requesting_account_id
  sources:
    None: {ambient: true}
    Secret: {}
  credentials:
    keys:
      aws_access_key_id: access_key
      aws_secret_access_key: secret_key
      aws_session_token: token
  sign_in:
    needs_one_of: [secret_key]
    trim: [access_key, secret_key, token]

resources:
  aws_s3_bucket:
    kind: s3/Bucket
    versions: {v1beta1: list, v1beta2: object}
    name_field: bucket
    id: "{external_name}"
    id_if:
      region: "{external_name}@{attr:region}"
    # Other kinds manage these, so a Bucket only reports them.
    status_only:
      - acceleration_status
      - acl
      - bucket_prefix
      - cors_rule
      - grant
      - lifecycle_rule
      - logging
      - object_lock_configuration
      - policy
      - replication_configuration
      - request_payer
      - server_side_encryption_configuration
      - versioning
      - website
