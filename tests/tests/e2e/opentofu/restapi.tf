variable "colour" {
  type    = string
  default = "red"
}

resource "restapi_object" "widget" {
  path              = "/widgets"
  data              = jsonencode({ colour = var.colour })
  ignore_changes_to = ["id"]
}
