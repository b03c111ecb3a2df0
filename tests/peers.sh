#!/usr/bin/env bash
# Runs the tests that need programs which no registry ships. docs/peers.md lists them.
#
#   peers.sh BINARIES PEERS [WORD]   BINARIES is this workspace's build; WORD picks tests by name
set -euo pipefail

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
binaries=$(realpath "$1")
only=${3:-}
[ -d "$2" ] || {
  echo "test-peers: give PEERS=DIR. docs/peers.md says what it holds." >&2
  exit 1
}
peers=$(realpath "$2")

needed=(
  bin/crossplane bin/crossplane-cli src/crossplane/cluster
  bin/function-patch-and-transform bin/function-go-templating
  bin/provider-openstack src/provider-openstack/package/crds bin/terraform-provider-openstack
)
missing=()
for path in "${needed[@]}"; do [ -e "$peers/$path" ] || missing+=("$path"); done
if ((${#missing[@]})); then
  echo "test-peers: $peers lacks these, which docs/peers.md describes:" >&2
  printf '  %s\n' "${missing[@]}" >&2
  exit 1
fi

"$here/pod/run.sh" "$binaries" "$binaries/trestle-crossplane-test" "$peers" "$only" --rounds "${ROUNDS:-20}"
