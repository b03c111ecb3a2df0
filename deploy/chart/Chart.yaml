apiVersion: v2
name: trestle
description: Manages resources through unmodified Terraform providers, as Kubernetes objects
type: application
version: 0.1.0
appVersion: 0.1.0
# Native sidecars are on by default from this version.
kubeVersion: ">=1.29.0-0"
