#!/usr/bin/env bash
# Builds a Crossplane package of Trestle and some Terraform providers, and prints its path. `make package` runs it.
#
#   PROVIDERS   the providers, in Terraform's unpacked layout, such as .terraform/providers after `tofu init`
#   RESOURCES   the Terraform types to serve, as comma-separated globs
#   PROFILE     a profile, or a folder of them; optional
#   IMAGE       Trestle's image; by default it is built from deploy/Containerfile
#   XPKG        the file to write; by default target/provider-trestle.xpkg
#   ENGINE      buildah, podman or docker; by default the first that is installed
#   CROSSPLANE  Crossplane's command line; by default `crossplane`. If it is empty, only the runtime image is made
set -euo pipefail

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
top=$here/../..
runtime=localhost/trestle-package:latest
crossplane=${CROSSPLANE-crossplane}
xpkg=${XPKG:-${CARGO_TARGET_DIR:-$top/target}/provider-trestle.xpkg}

die() {
  echo "make package: $*" >&2
  exit 1
}

[ -d "${PROVIDERS:-}" ] || die "give PROVIDERS=DIR, such as .terraform/providers after 'tofu init'"
[ -n "${RESOURCES:-}" ] || die "give RESOURCES=GLOBS, such as RESOURCES='azurerm_subnet,azurerm_virtual_*'"
[ -z "${PROFILE:-}" ] || [ -e "$PROFILE" ] || die "there is no PROFILE at $PROFILE"
engine=${ENGINE:-$(type -P buildah podman docker | head -n 1 || true)}
[ -n "$engine" ] || die "install buildah, podman or docker"
[ -z "$crossplane" ] || command -v "$crossplane" >/dev/null ||
  die "install Crossplane's command line, or give its path as CROSSPLANE"

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p "$work/context/profiles"
# `tofu init` links to its cache, and the pod's user must be able to read everything.
cp -RL "$PROVIDERS" "$work/context/providers"
if [ -d "${PROFILE:-}" ]; then
  cp -RL "$PROFILE/." "$work/context/profiles"
elif [ -n "${PROFILE:-}" ]; then
  cp -L "$PROFILE" "$work/context/profiles/profile.yaml"
fi
chmod -R u+w,a+rX "$work/context"

image=${IMAGE:-localhost/trestle:latest}
[ -n "${IMAGE:-}" ] || "$engine" build --file "$here/../Containerfile" --tag "$image" "$top" >&2
build=("$engine" build --file "$here/Containerfile" --build-arg "IMAGE=$image" --build-arg "RESOURCES=$RESOURCES")
"${build[@]}" --target files --output "type=local,dest=$work/package" "$work/context" >&2
"${build[@]}" --target runtime --tag "$runtime" "$work/context" >&2
if [ -z "$crossplane" ]; then
  echo "$runtime"
  exit
fi

case $engine in
  *buildah) "$engine" push --quiet "$runtime" "docker-archive:$work/runtime.tar:$runtime" ;;
  *) "$engine" save --output "$work/runtime.tar" "$runtime" ;;
esac
mkdir -p "$(dirname "$xpkg")"
"$crossplane" xpkg build --package-root "$work/package" --examples-root "$work/package/examples" \
  --embed-runtime-image-tarball "$work/runtime.tar" --package-file "$xpkg" >&2
realpath "$xpkg"
