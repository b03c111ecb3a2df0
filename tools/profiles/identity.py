"""From upjet's table of external names to a profile's ID patterns. What is not plain is not guessed."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROW = re.compile(
    r'^\s*"(\w+)":\s+((?:config\.)?\w+\b.*?),?\s*(?://[^"]*)?$', re.MULTILINE
)
CALL = re.compile(r"(?:config\.)?(\w+)(?:\((.*)\))?")
ARGUMENT = re.compile(r'"([^"]*)"|(\w+\([^()]*\))')
FALLBACK = r"\{\{ *if \.parameters\.(\w+) *\}\}\{\{ *\.parameters\.\1 *\}\}\{\{ *else *\}\}(\{\{[^}]*\}\})\{\{ *end *\}\}"

# upjet's own. An overlay adds those of its provider.
FUNCTIONS: dict[str, Any] = {
    "IdentifierFromProvider": {},
    "NameAsIdentifier": {"id": "{{ .external_name }}", "name_field": "name"},
    "ParameterAsIdentifier": {"id": "{{ .external_name }}", "name_field": "$1"},
    "TemplatedStringAsIdentifier": {"id": "$2", "name_field": "$1"},
    "FrameworkResourceWithComputedIdentifier": {
        "external_name": "{{ .parameters.$1 }}"
    },
}


class NotUnderstoodError(Exception):
    """With what it is that is not understood."""


def calls(root: Path) -> dict[str, str]:
    """Each type's Go expression."""
    return {
        name: call
        for file in root.glob("config/external*name.go")
        for name, call in ROW.findall(file.read_text())
    }


@dataclass
class Reader:
    """Evaluates the expressions for one type."""

    functions: dict[str, Any]
    # Go's holes other than parameters, each with a profile's template, or with several of which the first that fits counts.
    holes: dict[str, str | list[str]]
    attributes: set[str]

    def entry(self, call: str) -> dict[str, Any]:
        found = self.evaluate(call)
        entry: dict[str, Any] = {
            key: self.template(found[key])
            for key in ("id", "external_name")
            if key in found
        }
        has_name = "{external_name}" in entry.get("id", "")
        # With no attribute for the name to go into, the provider makes it up.
        if has_name and not found.get("name_field"):
            entry["assigned"] = True
        elif found.get("name_field") and found["name_field"] not in self.attributes:
            raise NotUnderstoodError(f"there is no attribute {found['name_field']}")
        elif found.get("name_field") and not (
            has_name and found["name_field"] == "name"
        ):
            entry["name_field"] = found["name_field"]
        return entry

    def evaluate(self, call: str) -> Any:
        """`$N` is an argument, and `$N...` that one and all after it as parameters, joined by the function's `separator`."""
        found = CALL.fullmatch(call)
        if not found or found[1] not in self.functions:
            raise NotUnderstoodError(f"{call.split('(')[0]} is Go code")
        arguments = [
            self.evaluate(inner) if inner else text
            for text, inner in ARGUMENT.findall(found[2] or "")
        ]
        function = self.functions[found[1]]

        def fill(text: str) -> str:
            def value(hole: re.Match[str]) -> str:
                rest: list[str] = arguments[int(hole[1]) - 1 :]
                if not hole[2]:
                    return rest[0]
                return fill(function["separator"]).join(
                    f"{{{{ .parameters.{it} }}}}" for it in rest
                )

            return re.sub(r"\$(\d)(\.\.\.)?", value, text)

        return (
            fill(function)
            if isinstance(function, str)
            else {key: fill(it) for key, it in function.items()}
        )

    def template(self, text: str) -> str:
        # The overlay's hole for the provider's setting has the same fallback.
        text = re.sub(
            FALLBACK,
            lambda it: it[2] if it[2].strip("{ }").endswith(it[1]) else it[0],
            text,
        )
        return re.sub(r"\{\{ *(.*?) *\}\}", lambda it: self.hole(it[1]), text)

    def hole(self, text: str) -> str:
        text, _, function = re.sub(r"\(index (\S+) 0\)", r"\1", text).partition(" | ")
        if text == ".external_name":
            return "{external_name}"
        choices = self.holes.get(text, [])
        if (
            text.startswith(".parameters.")
            and not choices
            and function in ("", "ToLower")
        ):
            choices = f"{{attr:{text.removeprefix('.parameters.')}{'|lower' if function else ''}}}"
        for choice in [choices] if isinstance(choices, str) else choices:
            # A variable is named after the attribute that it reads, if there is a choice.
            needs = re.findall(
                r"\{attr:([\w.]+)" if isinstance(choices, str) else r"\{(\w+)\}", choice
            )
            if self.attributes.issuperset(needs):
                return choice
        raise NotUnderstoodError(f"its pattern has {text}")
