# survey.rs says what each key means.
folder: provider-upjet-aws/examples
apart: 20

tried:
  account: [AlternateContact]
  acmpca: [CertificateAuthority]
  amp: [Workspace]
  apigateway: [APIKey, Authorizer, Deployment, GatewayResponse, Integration, IntegrationResponse, Method, MethodResponse, Model, RequestValidator, Resource, RestAPI, Stage, UsagePlan, UsagePlanKey]
  apigatewayv2: [API, Integration, IntegrationResponse, Model, Route, RouteResponse, Stage]
  appautoscaling: [Policy, ScheduledAction, Target]
  appconfig: [Application, ConfigurationProfile, HostedConfigurationVersion]
  appmesh: [Mesh, VirtualGateway, VirtualNode, VirtualRouter]
  appsync: [APIKey, GraphQLAPI]
  athena: [Workgroup]
  backup: [Plan, ReportPlan, Vault, VaultLockConfiguration]
  batch: [JobDefinition, SchedulingPolicy]
  budgets: [Budget]
  cloudformation: [Stack]
  cloudfront: [OriginAccessControl, PublicKey]
  cloudwatch: [Dashboard, MetricAlarm]
  cloudwatchevents: [APIDestination, Archive, Bus, Connection, Permission, Rule, Target]
  cloudwatchlogs: [Group, MetricFilter, ResourcePolicy, Stream]
  codecommit: [Repository]
  cognitoidentity: [Pool]
  cognitoidp: [IdentityProvider, ResourceServer, User, UserGroup, UserInGroup, UserPool, UserPoolClient, UserPoolDomain]
  configservice: [ConfigurationAggregator, ConfigurationRecorder]
  datapipeline: [Pipeline]
  dynamodb: [ResourcePolicy, Table, TableItem, Tag]
  ec2: [CarrierGateway, CustomerGateway, DefaultRouteTable, EBSEncryptionByDefault, EBSSnapshot, EBSVolume, EIP, EgressOnlyInternetGateway, FlowLog, Host, InternetGateway, KeyPair, LaunchTemplate, MainRouteTableAssociation, ManagedPrefixList, ManagedPrefixListEntry, NATGateway, NetworkACL, NetworkACLRule, NetworkInterface, Route, RouteTable, RouteTableAssociation, SecurityGroup, SecurityGroupEgressRule, SecurityGroupIngressRule, SecurityGroupRule, SnapshotCreateVolumePermission, Subnet, SubnetCidrReservation, Tag, TransitGateway, TransitGatewayRoute, TransitGatewayRouteTable, TransitGatewayRouteTableAssociation, TransitGatewayRouteTablePropagation, TransitGatewayVPCAttachment, VPC, VPCDHCPOptions, VPCDHCPOptionsAssociation, VPCEndpoint, VPCEndpointRouteTableAssociation, VPCIPv4CidrBlockAssociation, VPCPeeringConnection, VPNConnection, VPNGateway, VPNGatewayAttachment]
  ecr: [LifecyclePolicy, RegistryPolicy, RegistryScanningConfiguration, ReplicationConfiguration, Repository, RepositoryPolicy]
  ecs: [AccountSettingDefault, Cluster, TaskDefinition]
  efs: [AccessPoint, FileSystem, FileSystemPolicy, MountTarget]
  eks: [Cluster, FargateProfile, NodeGroup]
  elasticache: [SubnetGroup, User]
  elbv2: [LBTargetGroup]
  emr: [SecurityConfiguration]
  glacier: [Vault]
  glue: [CatalogDatabase, CatalogTable, Job, Registry, ResourcePolicy, Schema, SecurityConfiguration, Trigger, Workflow]
  guardduty: [Detector, Filter]
  iam: [AccessKey, AccountAlias, AccountPasswordPolicy, Group, GroupMembership, GroupPolicyAttachment, InstanceProfile, OpenIDConnectProvider, Policy, Role, RolePolicy, RolePolicyAttachment, ServiceLinkedRole, User, UserGroupMembership, UserLoginProfile, UserPolicyAttachment, UserSSHKey, VirtualMfaDevice]
  iot: [Certificate, Policy, RoleAlias, Thing, ThingGroup, ThingType, TopicRule]
  kinesis: [Stream, StreamConsumer]
  kms: [Alias, Grant, Key]
  lambda: [Alias, Function, FunctionEventInvokeConfig, FunctionURL, LayerVersion, Permission]
  mediapackage: [Channel]
  memorydb: [SubnetGroup]
  networkmanager: [GlobalNetwork, Site]
  pinpoint: [App]
  ram: [ResourceShare]
  rds: [Cluster, ClusterParameterGroup, Instance, OptionGroup, ParameterGroup, SubnetGroup]
  redshift: [ParameterGroup, SnapshotCopyGrant, SubnetGroup]
  resourcegroups: [Group]
  route53: [DelegationSet, HealthCheck, Record, Zone]
  route53resolver: [Rule]
  s3: [Bucket, BucketAccelerateConfiguration, BucketCorsConfiguration, BucketLifecycleConfiguration, BucketLogging, BucketNotification, BucketObject, BucketOwnershipControls, BucketPolicy, BucketPublicAccessBlock, BucketServerSideEncryptionConfiguration, BucketVersioning, BucketWebsiteConfiguration, Object]
  s3vectors: [Index, VectorBucket, VectorBucketPolicy]
  scheduler: [Schedule, ScheduleGroup]
  secretsmanager: [Secret, SecretPolicy, SecretVersion]
  servicecatalog: [Portfolio]
  servicediscovery: [HTTPNamespace, PrivateDNSNamespace, PublicDNSNamespace, Service]
  ses: [ConfigurationSet, DomainIdentity, EmailIdentity, ReceiptRule, ReceiptRuleSet, Template]
  sesv2: [ConfigurationSet, DedicatedIPPool, EmailIdentity]
  sfn: [Activity, StateMachine]
  sns: [Topic, TopicPolicy, TopicSubscription]
  sqs: [Queue, QueuePolicy, QueueRedrivePolicy]
  ssm: [Document, MaintenanceWindow, MaintenanceWindowTarget, Parameter, PatchBaseline, PatchGroup]
  timestreamwrite: [Database, Table]
  wafv2: [IPSet, RegexPatternSet, RuleGroup, WebACL]

placeholders:
  ${data.aws_account_id}: "123456789012"
  ${data.aws_caller_identity.current.account_id}: "123456789012"
  ${data.aws_peer_account_id}: "210987654321"
  ${data.aws_region}: us-west-1
  ${aws_account_id}: "210987654321"
  # moto's us-west-1 has the zones a and b.
  us-west-1c: us-west-1a

# These name an object that upstream has only in another region, or nowhere.
overlays:
  ec2/NetworkACL/example: {vpcIdRef: {name: route-vpc}}
  ec2/VPCDHCPOptionsAssociation: {vpcIdRef: {name: route-vpc}}
  ecr/LifecyclePolicy: &repository {repository: null, repositorySelector: null, repositoryRef: {name: alper-test-repo}}
  ecr/RepositoryPolicy: *repository
  lambda/FunctionURL: {functionNameRef: {name: example-permission}}

inseparable: []
floor: 200
failures:
  - cause: Fake
    why: moto has not implemented an action that the provider calls.
    kinds:
      apigateway/Deployment: [Create, PutRestApi]
      apigateway/RequestValidator: [Create, PutRestApi]
      apigateway/Stage: [Create, PutRestApi]
      apigateway/UsagePlan: [Create, PutRestApi]
      apigateway/UsagePlanKey: [Create, PutRestApi]
      appautoscaling/Policy: [Create, ListTagsForResource]
      appautoscaling/ScheduledAction: [Create, ListTagsForResource]
      appautoscaling/Target: [Create, ListTagsForResource]
      budgets/Budget: [Create, ListTagsForResource]
      cloudfront/PublicKey: [Create, UpdatePublicKey]
      cognitoidp/ResourceServer: [Delete, DeleteResourceServer]
      ecs/AccountSettingDefault: [Create, PutAccountSettingDefault]
      efs/FileSystemPolicy: [Delete, DeleteFileSystemPolicy]
      elasticache/SubnetGroup: [Delete, DeleteCacheSubnetGroup]
      iam/VirtualMfaDevice: [Create, ListMFADeviceTags]
      iot/Policy: [Create, ListTagsForResource]
      iot/RoleAlias: [Create, ListTagsForResource]
      iot/ThingGroup: [Create, ListTagsForResource]
      iot/ThingType: [Create, ListTagsForResource]
      iot/TopicRule: [Create, ListTagsForResource]
      kinesis/StreamConsumer: [Create, ListTagsForResource]
      networkmanager/GlobalNetwork: [Delete, GetCustomerGatewayAssociations]
      ram/ResourceShare: [Create, ListResourceSharePermissions]
      redshift/ParameterGroup: [Create, ModifyClusterParameterGroup]
      sfn/StateMachine: [Create, ValidateStateMachineDefinition]
      ssm/PatchBaseline: [Create, GetPatchBaseline]
      ssm/PatchGroup: [Create, GetPatchBaseline]
  - cause: Fake
    why: moto answers with an error or a value that AWS would not give.
    kinds:
      appmesh/Mesh: [Create, MeshNotFound]
      appmesh/VirtualNode: [Create, MeshNotFound]
      appmesh/VirtualRouter: [Create, MeshNotFound]
      athena/Workgroup: [Create, Does Not Exist]
      codecommit/Repository: [Create, LastModifiedDate]
      datapipeline/Pipeline: [Delete, The delete is running]
      glacier/Vault: [Create, VaultNotFound]
      mediapackage/Channel: [Create, was lost]
      pinpoint/App: [Create, "__string"]
      s3/BucketLogging: [Create, InvalidTargetBucketForLogging]
      sesv2/ConfigurationSet: [Create, expected Enabled]
  - cause: Fake
    why: moto does not keep, or does not give back, what it was sent.
    kinds:
      appsync/APIKey: [Create, apiType]
      appsync/GraphQLAPI: [Create, apiType]
      ec2/TransitGatewayRoute: [Create, transitGatewayAttachmentId]
      rds/ParameterGroup: [SecondPass, ModifyDBParameterGroup]
      ssm/MaintenanceWindowTarget: [Create, empty result]
  - cause: Fake
    why: moto accepts a delete by ARN, and keeps the bucket.
    kinds:
      s3vectors/VectorBucket: [Delete, undid none]
  - cause: Example
    why: It names what no example makes, or has a placeholder.
    kinds:
      appmesh/VirtualGateway: [Create, MeshNotFound]
      dynamodb/Tag: [Create, timeout while waiting]
      ec2/KeyPair: [Create, "InvalidKeyPair.Format"]
      ec2/SnapshotCreateVolumePermission: [Create, owns EBS Snapshot]
      ec2/Tag: [Create, "<resourceid-arn>"]
      ec2/VPCPeeringConnection: [Create, "InvalidVpcID.NotFound"]
      iam/UserLoginProfile: [Create, "keybase:username"]
      lambda/FunctionEventInvokeConfig: [Create, Function not found]
      lambda/LayerVersion: [Create, "example.zip"]
      sqs/QueueRedrivePolicy: [Create, invalid JSON]
  - cause: Example
    why: It lacks a step that must come first.
    kinds:
      apigateway/IntegrationResponse: [Create, Invalid Response status code]
      ses/ReceiptRule: [Create, RuleSetDoesNotExist]
  - cause: Provider
    why: Its delete changes nothing in the cloud.
    kinds:
      ec2/DefaultRouteTable: [Delete, undid none]
      secretsmanager/SecretVersion: [Delete, undid none]
