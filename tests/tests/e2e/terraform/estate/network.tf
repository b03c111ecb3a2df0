variable "number" {}
variable "group" {}

resource "azurerm_virtual_network" "this" {
  name                = "net-${var.number}"
  resource_group_name = var.group.name
  location            = var.group.location
  address_space       = ["10.${var.number}.0.0/16"]
}

resource "azurerm_subnet" "tier" {
  count                           = 3
  name                            = "tier-${count.index}"
  resource_group_name             = var.group.name
  virtual_network_name            = azurerm_virtual_network.this.name
  address_prefixes                = ["10.${var.number}.${count.index}.0/24"]
  default_outbound_access_enabled = count.index != 1
}

resource "azurerm_network_security_group" "this" {
  name                = "rules-${var.number}"
  resource_group_name = var.group.name
  location            = var.group.location
}

resource "azurerm_network_security_rule" "https" {
  name                        = "https"
  resource_group_name         = var.group.name
  network_security_group_name = azurerm_network_security_group.this.name
  priority                    = 100
  direction                   = "Inbound"
  access                      = "Allow"
  protocol                    = "Tcp"
  source_port_range           = "*"
  destination_port_ranges     = ["443", "8443"]
  source_address_prefix       = "*"
  destination_address_prefix  = "*"
}
