variable "licence" {
  default   = "licence-key-0123456789"
  sensitive = true
}

resource "random_pet" "suffix" {}

resource "azurerm_resource_group" "main" {
  name     = "estate-${random_pet.suffix.id}"
  location = "westeurope"
  tags     = { on = "yes", "cost centre" = "010", version = "1.10", note = "two\nlines: # ünï" }
}

resource "azurerm_user_assigned_identity" "licensed" {
  name                = "licensed"
  resource_group_name = azurerm_resource_group.main.name
  location            = azurerm_resource_group.main.location
  tags                = { licence = var.licence, use = "licensed" }
  depends_on          = [module.network]
}

module "network" {
  source   = "./network"
  for_each = { eu = 1, "US West/1" = 2 }
  number   = each.value
  group    = azurerm_resource_group.main
}

module "platform" {
  source = "./platform"
}

module "database" {
  source    = "./database"
  for_each  = toset(["orders", "billing", "stock"])
  providers = { postgresql = postgresql.admin }
  name      = each.key
}

resource "tls_private_key" "ca" {
  algorithm   = "ECDSA"
  ecdsa_curve = "P256"
}

resource "tls_self_signed_cert" "ca" {
  private_key_pem       = tls_private_key.ca.private_key_pem
  is_ca_certificate     = true
  validity_period_hours = 8760
  allowed_uses          = ["cert_signing"]
  subject {
    common_name = "Estate CA"
  }
}

resource "tls_private_key" "web" {
  count     = 2
  algorithm = "ED25519"
}

resource "tls_cert_request" "web" {
  count           = 2
  private_key_pem = tls_private_key.web[count.index].private_key_pem
  dns_names       = ["web-${count.index}.example.org"]
}

resource "tls_locally_signed_cert" "web" {
  count                 = 2
  cert_request_pem      = tls_cert_request.web[count.index].cert_request_pem
  ca_private_key_pem    = tls_private_key.ca.private_key_pem
  ca_cert_pem           = tls_self_signed_cert.ca.cert_pem
  validity_period_hours = 720
  allowed_uses          = ["server_auth"]
}

data "tls_public_key" "ca" {
  private_key_pem = tls_private_key.ca.private_key_pem
}

data "tls_certificate" "ca" {
  content = tls_self_signed_cert.ca.cert_pem
}

resource "random_id" "key" {
  byte_length = 4
  keepers     = { key = data.tls_certificate.ca.certificates[0].sha1_fingerprint }
}
