variable "name" {}

resource "random_password" "this" {
  length = 24
}

resource "postgresql_role" "owner" {
  name     = "${var.name}_owner"
  login    = true
  password = random_password.this.result
}

resource "postgresql_database" "this" {
  name  = var.name
  owner = postgresql_role.owner.name
}

resource "postgresql_role" "reader" {
  name = "${var.name}_reader"
}

resource "postgresql_grant" "reader" {
  database    = postgresql_database.this.name
  role        = postgresql_role.reader.name
  object_type = "database"
  privileges  = ["CONNECT"]
}
