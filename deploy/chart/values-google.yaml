resourceTypes:
  - google_compute_network
  - google_compute_subnetwork
  - google_service_account
  - google_storage_bucket
apiGroups:
  - gcp.upbound.io
  - gcp.m.upbound.io
  - cloudplatform.gcp.upbound.io
  - cloudplatform.gcp.m.upbound.io
  - compute.gcp.upbound.io
  - compute.gcp.m.upbound.io
  - storage.gcp.upbound.io
  - storage.gcp.m.upbound.io
providers:
  download:
    - source: hashicorp/google
      version: 7.33.0
