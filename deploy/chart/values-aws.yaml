resourceTypes:
  - aws_vpc
  - aws_subnet
  - aws_security_group
  - aws_iam_role
  - aws_iam_policy
  - aws_iam_role_policy_attachment
  - aws_s3_bucket
  - aws_s3_bucket_policy
apiGroups:
  - aws.upbound.io
  - aws.m.upbound.io
  - ec2.aws.upbound.io
  - ec2.aws.m.upbound.io
  - iam.aws.upbound.io
  - iam.aws.m.upbound.io
  - s3.aws.upbound.io
  - s3.aws.m.upbound.io
providers:
  download:
    - source: hashicorp/aws
      version: 6.46.0
