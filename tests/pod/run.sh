#!/usr/bin/env bash
# Runs a command on a throw-away Kubernetes node that holds Trestle's image, and then removes the node.
#
#   run.sh BINARIES COMMAND...   BINARIES is the folder of trestle-bridge and trestle-controller
#
# A kubelet takes over its machine's cgroups, sysctls and mounts, so the node gets namespaces of its own, with no
# route out. That keeps the machine tidy. It is no security boundary: everything runs as root.
set -euo pipefail

packages=(buildah busybox-static containerd containernetworking-plugins docker-registry libgpgme11 libsubid4 runc)
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)

die() {
  echo "test-pod: $*" >&2
  exit 1
}

check_machine() {
  [ "$(id -u)" = 0 ] || die "a kubelet needs root: run this as root, on a machine that you can spare"
  [ -d /sys/fs/cgroup/memory ] || die "the node needs cgroup v1, and this machine has no /sys/fs/cgroup/memory"
  local program
  for program in apt-get dpkg-deb ip openssl setpriv strip unshare; do
    command -v "$program" >/dev/null || die "$program is missing: the node needs Debian 12 with iproute2 and binutils"
  done
}

# Unpacked and not installed, since installing containerd would start it as a service of the machine.
unpack_runtime() {
  local lock deb
  RUNTIME=${XDG_CACHE_HOME:-$HOME/.cache}/trestle/node-$(echo "${packages[*]}" | sha256sum | cut -c1-12)
  mkdir -p "$(dirname "$RUNTIME")"
  exec {lock}>"$RUNTIME.lock"
  flock "$lock"
  if [ ! -e "$RUNTIME/.complete" ]; then
    echo "Unpacking into $RUNTIME, on first use only: ${packages[*]}" >&2
    rm -rf "$RUNTIME"
    mkdir -p "$RUNTIME" "$NODE/apt/lists/partial"
    local apt=(apt-get -qq -o "Dir::State::Lists=$NODE/apt/lists" -o "Dir::Cache=$NODE/apt" -o APT::Sandbox::User=root)
    "${apt[@]}" update
    (cd "$NODE/apt" && "${apt[@]}" download "${packages[@]}")
    for deb in "$NODE"/apt/*.deb; do dpkg-deb --extract "$deb" "$RUNTIME"; done
    touch "$RUNTIME/.complete"
  fi
  exec {lock}>&-
}

# One below ours in each hierarchy, so that our limits still apply.
make_cgroups() {
  local name path cgroup
  while IFS=: read -r _ name path; do
    name=${name#name=}
    cgroup=/sys/fs/cgroup/${name:-unified}${path%/}/$(basename "$NODE")
    mkdir "$cgroup"
    cgroups+=("$cgroup")
    if [ "$name" = cpuset ]; then
      cat "$cgroup/../cpuset.cpus" >"$cgroup/cpuset.cpus"
      cat "$cgroup/../cpuset.mems" >"$cgroup/cpuset.mems"
    fi
  done </proc/self/cgroup
}

# When a pid namespace loses its first process the kernel ends the rest, and mounts and links go with them.
clean_up() {
  local status=$? cgroup deadline=$((SECONDS + 60))
  trap '' INT TERM HUP
  jobs -pr | xargs --no-run-if-empty kill -KILL || true
  for cgroup in "${cgroups[@]}"; do
    until find "$cgroup" -depth -type d -delete 2>/dev/null; do
      if ((SECONDS > deadline)); then
        echo "test-pod: could not remove $cgroup" >&2
        status=1
        break
      fi
      sleep 0.1
    done
  done
  rm -rf --one-file-system "$NODE"
  exit "$status"
}

check_machine
[ $# -ge 2 ] || die "usage: run.sh BINARIES COMMAND..."
[ -x "${TRESTLE_TOOLS:-}/bin/helm" ] || die "TRESTLE_TOOLS has no bin/helm: run 'make test-pod', which installs the tools"

cgroups=()
# Not under TMPDIR, which may be one of the folders that the node hides.
NODE=$(mktemp -d /tmp/trestle-node-XXXXXX)
trap clean_up EXIT
trap 'exit 130' INT TERM HUP
unpack_runtime
make_cgroups

(
  for cgroup in "${cgroups[@]}"; do echo "$BASHPID" >"$cgroup/cgroup.procs"; done
  # With no environment, the caller's proxies and credentials reach nothing on the node.
  exec env -i "PATH=$RUNTIME/usr/bin:$RUNTIME/usr/sbin:$TRESTLE_TOOLS/bin:/usr/sbin:/usr/bin:/sbin:/bin" \
    "HOME=$NODE" "NODE=$NODE" "RUNTIME=$RUNTIME" "TRESTLE_TOOLS=$TRESTLE_TOOLS" CHECKPOINT_DISABLE=1 \
    "OUTER_NAMESPACES=$(readlink /proc/self/ns/{net,mnt,pid,cgroup,uts,ipc})" \
    setpriv --pdeathsig KILL unshare --net --mount --pid --cgroup --uts --ipc --kill-child --mount-proc \
    "$here/node.sh" "$@"
) &
wait $!
