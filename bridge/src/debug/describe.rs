//! A resource type's schema as a flat list that reads well in a terminal.

use trestle_proto::{Block, Field, Nested, Nesting, Shape, Syntax, Type, v1};

pub(super) fn resource(block: &Block) -> v1::DescribeResponse {
    v1::DescribeResponse { description: block.description.clone(), fields: fields(block, "") }
}

fn fields(block: &Block, prefix: &str) -> Vec<v1::Field> {
    let mut listed = Vec::new();
    for (name, field) in &block.fields {
        let path = format!("{prefix}{name}");
        let (r#type, inner) = match &field.shape {
            Shape::Plain(ty) => (spell(ty), Vec::new()),
            Shape::Nested(nested) => (spell_nested(nested), fields(&nested.block, &format!("{path}."))),
        };
        listed.push(v1::Field { path, r#type, flags: flags(field), description: field.description.clone() });
        listed.extend(inner);
    }
    listed
}

fn flags(field: &Field) -> String {
    let flags = [
        (field.required, "required"),
        (field.optional, "optional"),
        (field.computed, "computed"),
        (field.sensitive, "sensitive"),
        (field.write_only, "write-only"),
        (field.deprecated, "deprecated"),
    ];
    flags.iter().filter_map(|(holds, word)| holds.then_some(*word)).collect::<Vec<_>>().join(", ")
}

/// As a type constraint is written in Terraform.
fn spell(ty: &Type) -> String {
    match ty {
        Type::String => "string".to_owned(),
        Type::Number => "number".to_owned(),
        Type::Bool => "bool".to_owned(),
        Type::Dynamic => "any".to_owned(),
        Type::List(item) => format!("list({})", spell(item)),
        Type::Set(item) => format!("set({})", spell(item)),
        Type::Map(item) => format!("map({})", spell(item)),
        Type::Tuple(items) => format!("tuple([{}])", items.iter().map(spell).collect::<Vec<_>>().join(", ")),
        Type::Object(attrs) => {
            let attrs: Vec<_> = attrs.iter().map(|(name, ty)| format!("{name} = {}", spell(ty))).collect();
            format!("object({{{}}})", attrs.join(", "))
        }
    }
}

fn spell_nested(nested: &Nested) -> String {
    let item = if nested.syntax == Syntax::Block { "block" } else { "object" };
    let collection = match nested.nesting {
        Nesting::Single | Nesting::Group => return item.to_owned(),
        Nesting::List => "list",
        Nesting::Set => "set",
        Nesting::Map => "map",
    };
    let limits = [("least", nested.min_items), ("most", nested.max_items)];
    let limits =
        limits.iter().filter(|(_, count)| *count > 0).map(|(end, count)| format!(", at {end} {count}"));
    format!("{collection} of {item}s{}", limits.collect::<String>())
}
