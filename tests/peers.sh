#!/usr/bin/env bash
# Runs the tests that need programs which no registry ships. docs/peers.md lists them.
#
#   peers.sh BINARIES PEERS [WORD]   BINARIES is this workspace's build; WORD picks tests by name
#
# yandex-kinds takes the examples from the folder UPSTREAM, and KINDS=WORD,WORD narrows it.
set -euo pipefail

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
binaries=$(realpath "$1")
only=${3:-}
[ -d "$2" ] || {
  echo "test-peers: give PEERS=DIR. docs/peers.md says what it holds." >&2
  exit 1
}
peers=$(realpath "$2")

case $only in
  '') suites=(providers yandex-kinds crossplane) ;;
  providers*) suites=(providers) ;;
  yandex-kinds) suites=(yandex-kinds) ;;
  *) suites=(crossplane) ;;
esac

needed=()
for suite in "${suites[@]}"; do
  case $suite in
    providers) needed+=("$peers"/bin/terraform-provider-{yandex,pagerduty}) ;;
    yandex-kinds)
      [ -d "${UPSTREAM:-}" ] || {
        echo "test-peers: give UPSTREAM=DIR. docs/compatibility.md says what it holds." >&2
        exit 1
      }
      needed+=("$peers/bin/terraform-provider-yandex" "$UPSTREAM/upstream-examples.tar.xz")
      ;;
    crossplane)
      needed+=(
        "$peers"/{bin/crossplane,bin/crossplane-cli,src/crossplane/cluster}
        "$peers"/bin/function-{patch-and-transform,go-templating}
        "$peers"/{bin/provider-openstack,src/provider-openstack/package/crds,bin/terraform-provider-openstack}
      )
      ;;
  esac
done
missing=()
for path in "${needed[@]}"; do [ -e "$path" ] || missing+=("$path"); done
if ((${#missing[@]})); then
  echo "test-peers: these are missing, which docs/peers.md describes:" >&2
  printf '  %s\n' "${missing[@]}" | sort -u >&2
  exit 1
fi

for suite in "${suites[@]}"; do
  case $suite in
    providers) "$binaries/trestle-provider-test" "$peers" "$only" ;;
    yandex-kinds)
      PYTHONPATH=$here "$("$here/tools.sh" --yandex)/bin/python" -B -m unittest --quiet yandex_cloud.tests
      "$binaries/trestle-kinds" yandex --provider "$peers/bin/terraform-provider-yandex" \
        --upstream "$UPSTREAM" ${KINDS:+"--kinds=$KINDS"}
      ;;
    crossplane)
      "$here/pod/run.sh" "$binaries" "$binaries/trestle-crossplane-test" "$peers" "$only" --rounds "${ROUNDS:-20}"
      ;;
  esac
done
