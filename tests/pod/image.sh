#!/usr/bin/env bash
# Builds the last stage of deploy/Containerfile on stand-ins for its bases, and gives it to the node's containerd.
set -euo pipefail

top=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
binaries=$1
work=${NODE:?only node.sh may start image.sh}/images

mkdir -p /etc/containers "$work"/{binaries/out,tofu/out,runtime/bin,pause}
echo '{"default": [{"type": "insecureAcceptAnything"}]}' >/etc/containers/policy.json

# image_of NAME [CONFIG...]: makes localhost/NAME:test from the folder of that name.
image_of() {
  local name=$1 container
  shift
  container=$(buildah from scratch)
  buildah copy --quiet "$container" "$work/$name" /
  buildah config "$@" "$container"
  buildah commit --quiet --rm "$container" "localhost/$name:test"
}

load() {
  buildah push --quiet "localhost/$1:test" "docker-archive:$work/$1.tar:localhost/$1:test"
  ctr images import "$work/$1.tar"
}

for name in trestle-bridge trestle-controller; do strip -o "$work/binaries/out/$name" "$binaries/$name"; done
cp /etc/ssl/certs/ca-certificates.crt "$work/binaries/out/"
cp "$TRESTLE_TOOLS/bin/tofu" "$work/tofu/out/"

# In place of Debian: the libraries that the binaries were linked against, and busybox.
ldd "$work"/binaries/out/trestle-* | grep -oP '/\S+(?= \(0x)' | sort -u | xargs cp --parents -L -t "$work/runtime"
cp "$RUNTIME/bin/busybox" "$work/runtime/bin/"
mkdir -m 1777 "$work/runtime/tmp"
for name in cp find sh sleep; do ln -s busybox "$work/runtime/bin/$name"; done
cp "$RUNTIME/bin/busybox" "$work/pause/sleep"

for name in binaries tofu runtime; do image_of "$name"; done
image_of pause --user 65535:65535 --entrypoint '["/sleep", "inf"]'

buildah build --pull-never --file "$top/deploy/Containerfile" --tag localhost/trestle:test \
  --build-arg BINARIES=localhost/binaries:test --build-arg TOFU=localhost/tofu:test \
  --build-arg RUNTIME_IMAGE=localhost/runtime:test "$top"
load pause
load trestle
