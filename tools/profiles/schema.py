"""A resource type's schema, as `tofu providers schema -json` gives it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any


@dataclass
class Attribute:
    """An attribute or a block."""

    is_input: bool = True
    is_required: bool = False
    is_secret: bool = False
    # A list or a set of objects.
    is_list: bool = False
    is_max_one: bool = False


def attributes(block: dict[str, Any]) -> dict[str, Attribute]:
    """By dotted path."""
    return dict(of_block(block, ""))


def of_block(block: dict[str, Any], prefix: str) -> Iterator[tuple[str, Attribute]]:
    for name, it in block.get("attributes", {}).items():
        nested, is_required = it.get("nested_type", {}), it.get("required", False)
        is_input = is_required or it.get("optional", False)
        is_secret = it.get("sensitive", False) or it.get("write_only", False)
        is_list = nested.get("nesting_mode") in ("list", "set") or is_list_of_objects(
            it.get("type")
        )
        yield prefix + name, Attribute(is_input, is_required, is_secret, is_list)
        yield from of_block(nested, f"{prefix}{name}.")
        yield from of_type(it.get("type"), f"{prefix}{name}.", is_input)
    for name, it in block.get("block_types", {}).items():
        is_list = it["nesting_mode"] in ("list", "set")
        yield (
            prefix + name,
            Attribute(
                True,
                it.get("min_items", 0) > 0,
                False,
                is_list,
                it.get("max_items") == 1,
            ),
        )
        yield from of_block(it["block"], f"{prefix}{name}.")


def of_type(ty: object, prefix: str, is_input: bool) -> Iterator[tuple[str, Attribute]]:
    match ty:
        case ["object", dict(members)]:
            for name, member in members.items():
                yield (
                    prefix + name,
                    Attribute(is_input, is_list=is_list_of_objects(member)),
                )
                yield from of_type(member, f"{prefix}{name}.", is_input)
        case [_, item]:
            yield from of_type(item, prefix, is_input)


def is_list_of_objects(ty: object) -> bool:
    return isinstance(ty, list) and ty[0] in ("list", "set") and ty[1][0] == "object"
