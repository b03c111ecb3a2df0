# A private CA, a database with a rotating password, and its URL in Vault. docs/dependencies.md explains it.
# Apply it to the namespace `shop`, with your own addresses and credentials in the first two objects.
apiVersion: v1
kind: ConfigMap
metadata: {name: site}
data:
  postgresHost: 127.0.0.1
  postgresPort: "5432"
  vaultAddress: http://127.0.0.1:8200
  kubernetesHost: https://127.0.0.1:6443
  kubernetesAuthority: the cluster's CA certificate
---
apiVersion: v1
kind: Secret
metadata: {name: site}
stringData:
  postgresPassword: the password of the user postgres
  vaultToken: a token of Vault
  kubernetesToken: a token that may write Secrets in shop
---
apiVersion: postgresql.trestle.dev/v1alpha1
kind: ProviderConfig
metadata: {name: admin}
spec:
  config:
    username: postgres
    passwordSecretRef: {name: site, key: postgresPassword}
    sslmode: disable
  valuesFrom:
    - {to: host, from: {kind: ConfigMap, name: site, field: postgresHost}}
    - {to: port, from: {kind: ConfigMap, name: site, field: postgresPort}}
---
apiVersion: vault.trestle.dev/v1alpha1
kind: ProviderConfig
metadata: {name: vault}
spec:
  config:
    skipChildToken: true
  valuesFrom:
    - {to: address, from: {kind: ConfigMap, name: site, field: vaultAddress}}
    - {to: token, from: {kind: Secret, name: site, field: vaultToken}}
---
apiVersion: kubernetes.trestle.dev/v1alpha1
kind: ProviderConfig
metadata: {name: cluster}
spec:
  valuesFrom:
    - {to: host, from: {kind: ConfigMap, name: site, field: kubernetesHost}}
    - {to: clusterCaCertificate, from: {kind: ConfigMap, name: site, field: kubernetesAuthority}}
    - {to: token, from: {kind: Secret, name: site, field: kubernetesToken}}
---
# A CA signs a certificate.
apiVersion: tls.trestle.dev/v1alpha1
kind: PrivateKey
metadata: {name: ca}
spec:
  forProvider: {algorithm: ECDSA, ecdsaCurve: P256}
  writeConnectionSecretToRef: {name: ca-key}
  connectionSecretTemplate:
    keys: {key: "{privateKeyPem}"}
---
apiVersion: tls.trestle.dev/v1alpha1
kind: SelfSignedCert
metadata: {name: ca}
spec:
  forProvider:
    subject: [{commonName: Shop CA}]
    isCaCertificate: true
    allowedUses: [cert_signing]
    validityPeriodHours: 87600
    privateKeyPemSecretRef: {name: ca-key, key: key}
---
apiVersion: tls.trestle.dev/v1alpha1
kind: PrivateKey
metadata: {name: web}
spec:
  forProvider: {algorithm: ECDSA, ecdsaCurve: P256}
  writeConnectionSecretToRef: {name: web-key}
  connectionSecretTemplate:
    keys: {key: "{privateKeyPem}"}
---
apiVersion: tls.trestle.dev/v1alpha1
kind: CertRequest
metadata: {name: web}
spec:
  forProvider:
    dnsNames: [shop.example.org]
    privateKeyPemSecretRef: {name: web-key, key: key}
---
apiVersion: tls.trestle.dev/v1alpha1
kind: LocallySignedCert
metadata:
  name: web
  # It is signed anew, without approval, when it is due or the CA changes.
  annotations: {trestle.dev/approval: never}
spec:
  forProvider:
    allowedUses: [server_auth]
    validityPeriodHours: 2160
    earlyRenewalHours: 720
    caPrivateKeyPemSecretRef: {name: ca-key, key: key}
  valuesFrom:
    - to: certRequestPem
      from: {apiVersion: tls.trestle.dev/v1alpha1, kind: CertRequest, name: web, field: certRequestPem}
    - to: caCertPem
      from: {apiVersion: tls.trestle.dev/v1alpha1, kind: SelfSignedCert, name: ca, field: certPem}
---
apiVersion: kubernetes.trestle.dev/v1alpha1
kind: SecretV1
metadata: {name: web-tls}
spec:
  providerConfigRef: {kind: ProviderConfig, name: cluster}
  forProvider:
    metadata: {name: web-tls, namespace: shop}
    type: kubernetes.io/tls
  valuesFrom:
    - to: data["tls.crt"]
      from: {apiVersion: tls.trestle.dev/v1alpha1, kind: LocallySignedCert, name: web, field: certPem}
    - to: data["tls.key"]
      from: {kind: Secret, name: web-key, field: key}
    - to: data["ca.crt"]
      from: {apiVersion: tls.trestle.dev/v1alpha1, kind: SelfSignedCert, name: ca, field: certPem}
---
# A password that rotates makes a role, which owns a database.
apiVersion: time.trestle.dev/v1alpha1
kind: Rotating
metadata: {name: app}
spec:
  forProvider: {rotationDays: 30}
---
apiVersion: random.trestle.dev/v1alpha1
kind: Password
metadata:
  name: app
  annotations: {trestle.dev/approval: never}
spec:
  forProvider: {length: 32}
  valuesFrom:
    - to: keepers.rotation
      from: {apiVersion: time.trestle.dev/v1alpha1, kind: Rotating, name: app, field: id}
  writeConnectionSecretToRef: {name: app-password}
  connectionSecretTemplate:
    keys: {password: "{result}"}
---
apiVersion: postgresql.trestle.dev/v1alpha1
kind: Role
metadata: {name: app}
spec:
  providerConfigRef: {kind: ProviderConfig, name: admin}
  forProvider:
    name: shop
    login: true
    passwordSecretRef: {name: app-password, key: password}
---
apiVersion: postgresql.trestle.dev/v1alpha1
kind: Database
metadata: {name: app}
spec:
  providerConfigRef: {kind: ProviderConfig, name: admin}
  forProvider: {name: shop}
  valuesFrom:
    - to: owner
      from: {apiVersion: postgresql.trestle.dev/v1alpha1, kind: Role, name: app, field: name}
---
# It logs in as that role.
apiVersion: postgresql.trestle.dev/v1alpha1
kind: ProviderConfig
metadata: {name: app}
spec:
  config:
    passwordSecretRef: {name: app-password, key: password}
    sslmode: disable
    superuser: false
  valuesFrom:
    - {to: host, from: {kind: ConfigMap, name: site, field: postgresHost}}
    - {to: port, from: {kind: ConfigMap, name: site, field: postgresPort}}
    - to: username
      from: {apiVersion: postgresql.trestle.dev/v1alpha1, kind: Role, name: app, field: name}
    - to: database
      from: {apiVersion: postgresql.trestle.dev/v1alpha1, kind: Database, name: app, field: name}
---
apiVersion: postgresql.trestle.dev/v1alpha1
kind: Schema
metadata: {name: orders}
spec:
  providerConfigRef: {kind: ProviderConfig, name: app}
  forProvider: {name: orders}
---
# The URL goes into Vault, and a lookup reads it back.
apiVersion: vault.trestle.dev/v1alpha1
kind: KvSecretV2
metadata: {name: app}
spec:
  providerConfigRef: {kind: ProviderConfig, name: vault}
  forProvider: {mount: secret, name: shop, deleteAllVersions: true}
  valuesFrom:
    - to: dataJson
      template: '{{"url": "postgres://{role}:{password|url}@{host}:{port}/{database}", "ca": {ca|json}}}'
      vars:
        role: {apiVersion: postgresql.trestle.dev/v1alpha1, kind: Role, name: app, field: name}
        password: {kind: Secret, name: app-password, field: password}
        host: {kind: ConfigMap, name: site, field: postgresHost}
        port: {kind: ConfigMap, name: site, field: postgresPort}
        database: {apiVersion: postgresql.trestle.dev/v1alpha1, kind: Database, name: app, field: name}
        ca: {apiVersion: tls.trestle.dev/v1alpha1, kind: SelfSignedCert, name: ca, field: certPem}
---
apiVersion: vault.trestle.dev/v1alpha1
kind: KvSecretV2Lookup
metadata: {name: app}
spec:
  providerConfigRef: {kind: ProviderConfig, name: vault}
  forProvider: {mount: secret, name: shop}
  dependsOn:
    - {apiVersion: vault.trestle.dev/v1alpha1, kind: KvSecretV2, name: app}
  writeConnectionSecretToRef: {name: app-url}
  connectionSecretTemplate:
    keys: {url: "{data.url}"}
