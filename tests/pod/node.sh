#!/usr/bin/env bash
# The first process in the namespaces that run.sh makes. It starts a one-node cluster there, and runs the command.
set -euo pipefail

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
node_ip=10.99.0.1
# The address of the `kubernetes` Service. The API server listens on it, so no kube-proxy is needed.
api_ip=10.96.0.1

die() {
  echo "test-pod: $*" >&2
  exit 1
}

refuse_the_machines_namespaces() {
  local namespace
  if [ $$ != 1 ] || [ -z "${OUTER_NAMESPACES:-}" ]; then die "only run.sh may start node.sh"; fi
  for namespace in $(readlink /proc/self/ns/{net,mnt,pid,cgroup,uts,ipc}); do
    [[ $OUTER_NAMESPACES != *"$namespace"* ]] || die "$namespace is the machine's own"
  done
}

isolate() {
  local name lib setting
  echo node >/proc/sys/kernel/hostname
  ip link set lo up
  ip address add "$node_ip/32" dev lo
  ip address add "$api_ip/32" dev lo

  # Mounted again from inside, /sys shows only our links and our cgroups.
  umount --recursive /sys
  mount -t sysfs -o ro sysfs /sys
  mount -t tmpfs -o mode=755 tmpfs /sys/fs/cgroup
  while IFS=: read -r _ name _; do
    case $name in
      '') mount --mkdir -t cgroup2 cgroup2 /sys/fs/cgroup/unified ;;
      name=*) mount --mkdir -t cgroup -o "none,$name" cgroup "/sys/fs/cgroup/${name#name=}" ;;
      *) mount --mkdir -t cgroup -o "$name" cgroup "/sys/fs/cgroup/$name" ;;
    esac
  done </proc/self/cgroup

  # With these private, so is every default socket and state path.
  mount -t tmpfs -o mode=755 tmpfs /run
  mkdir "$NODE"/{etc,etc-work,var-lib,var-log,var-tmp}
  mount -t overlay -o "lowerdir=/etc,upperdir=$NODE/etc,workdir=$NODE/etc-work" overlay /etc
  for name in lib log tmp; do mount --bind "$NODE/var-$name" "/var/$name"; done
  uncover
  mount --bind /dev/null /dev/kmsg
  rm -f /etc/resolv.conf
  touch /etc/resolv.conf
  # buildah needs two unpacked libraries, and drops LD_LIBRARY_PATH when it runs itself again.
  lib=/usr/lib/$(uname -m)-linux-gnu
  mount -t overlay -o "ro,lowerdir=$RUNTIME$lib:$lib" overlay "$lib"

  # The kubelet insists on these, which no namespace covers. It gets plain files with the values that it wants.
  for setting in vm/overcommit_memory=1 vm/panic_on_oom=0 kernel/panic=10 kernel/panic_on_oops=1 \
    kernel/keys/root_maxkeys=1000000 kernel/keys/root_maxbytes=25000000; do
    name=$(mktemp -p /run)
    echo "${setting#*=}" >"$name"
    mount --bind "$name" "/proc/sys/${setting%=*}"
  done
}

# The checkout, the build or the tools may lie under a folder that `isolate` covers, such as /var/lib/jenkins.
declare -A held=()
hold_open() {
  local path spelling descriptor
  for path in "$@"; do
    [ -d "$path" ] || continue
    for spelling in "$(realpath "$path")" "$(realpath --no-symlinks "$path")"; do
      if [[ $spelling =~ ^/(run|var/(lib|log|tmp))/ && -z ${held[$spelling]:-} ]]; then
        exec {descriptor}<"$spelling"
        held[$spelling]=$descriptor
      fi
    done
  done
}

uncover() {
  local path descriptor
  for path in "${!held[@]}"; do
    descriptor=${held[$path]}
    mount --mkdir --no-canonicalize --rbind "/proc/self/fd/$descriptor" "$path"
    exec {descriptor}<&-
  done
}

daemon() {
  "$@" >"$NODE/$1.log" 2>&1 &
}

wait_for() {
  local deadline=$((SECONDS + 120))
  until "$@" >"$NODE/wait.log" 2>&1; do
    ((SECONDS < deadline)) || die "gave up waiting for: $*"
    sleep 0.2
  done
}

start_control_plane() {
  # One key serves the API, signs tokens, and is the administrator to the API server and to the kubelet.
  local key=$NODE/cluster.key certificate=$NODE/cluster.crt
  openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=authority \
    -keyout "$NODE/ca.key" -out "$NODE/ca.crt" 2>"$NODE/openssl.log"
  openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /O=system:masters/CN=admin \
    -CA "$NODE/ca.crt" -CAkey "$NODE/ca.key" -addext basicConstraints=CA:FALSE -addext "subjectAltName=IP:$api_ip" \
    -keyout "$key" -out "$certificate" 2>>"$NODE/openssl.log"
  install -m 600 /dev/stdin "$KUBECONFIG" <<YAML
apiVersion: v1
kind: Config
current-context: node
clusters: [{name: node, cluster: {server: "https://$api_ip", certificate-authority: $NODE/ca.crt}}]
users: [{name: admin, user: {client-certificate: $certificate, client-key: $key}}]
contexts: [{name: node, context: {cluster: node, user: admin}}]
YAML

  # In memory, so that copying images to a slow disk cannot cost a leader its Lease.
  daemon etcd --data-dir /run/etcd
  # With --enable-aggregator-routing it calls a webhook's pod, and not its Service, which nothing here would route.
  daemon kube-apiserver --etcd-servers http://127.0.0.1:2379 --bind-address "$api_ip" --secure-port 443 \
    --advertise-address "$api_ip" --endpoint-reconciler-type none --service-cluster-ip-range 10.96.0.0/24 \
    --tls-cert-file "$certificate" --tls-private-key-file "$key" --client-ca-file "$NODE/ca.crt" \
    --authorization-mode RBAC --service-account-issuer "https://$api_ip" \
    --service-account-key-file "$certificate" --service-account-signing-key-file "$key" \
    --kubelet-client-certificate "$certificate" --kubelet-client-key "$key" \
    --kubelet-preferred-address-types InternalIP --enable-aggregator-routing
  wait_for kubectl get --raw /readyz
  daemon kube-controller-manager --kubeconfig "$KUBECONFIG" --secure-port 0 --leader-elect=false \
    --root-ca-file "$NODE/ca.crt" --flex-volume-plugin-dir "$NODE/flex"
  daemon kube-scheduler --kubeconfig "$KUBECONFIG" --secure-port 0 --leader-elect=false
}

start_containerd() {
  mkdir "$NODE/cni"
  cat >"$NODE/cni/pods.conflist" <<JSON
{"cniVersion": "1.0.0", "name": "pods", "plugins": [{"type": "bridge", "bridge": "cni0", "isGateway": true,
  "ipam": {"type": "host-local", "subnet": "10.244.0.0/24", "routes": [{"dst": "10.96.0.0/12"}]}}]}
JSON
  cat >"$NODE/containerd.toml" <<TOML
version = 2
disabled_plugins = ["io.containerd.internal.v1.opt"] # It would make /opt/containerd.
[plugins."io.containerd.grpc.v1.cri"]
  sandbox_image = "localhost/pause:test"
  restrict_oom_score_adj = true # Lowering the score needs CAP_SYS_RESOURCE.
  cni = {bin_dir = "$RUNTIME/usr/lib/cni", conf_dir = "$NODE/cni"}
TOML
  daemon containerd --config "$NODE/containerd.toml"
  wait_for ctr version
}

start_kubelet() {
  cat >"$NODE/kubelet.yaml" <<YAML
apiVersion: kubelet.config.k8s.io/v1beta1
kind: KubeletConfiguration
containerRuntimeEndpoint: unix:///run/containerd/containerd.sock
authentication: {x509: {clientCAFile: $NODE/ca.crt}}
authorization: {mode: AlwaysAllow}
oomScoreAdj: 0
maxOpenFiles: $(ulimit -Hn)
protectKernelDefaults: true # Fail rather than write a sysctl.
makeIPTablesUtilChains: false
resolvConf: ""
volumePluginDir: $NODE/flex
imageGCHighThresholdPercent: 100 # A collected image could not be pulled again.
evictionHard: {memory.available: 100Mi}
YAML
  daemon kubelet --config "$NODE/kubelet.yaml" --kubeconfig "$KUBECONFIG" --node-ip "$node_ip"
  wait_for kubectl wait --for condition=Ready node/node
}

# The node's files are about to go, so a failure shows what it can of them now.
explain() {
  [ $? != 0 ] || return 0
  set +e
  tail -n 8 "$NODE"/*.log
  kubectl --request-timeout 10s get events --all-namespaces --field-selector type=Warning
  kubectl --request-timeout 10s get pods --all-namespaces
  find /var/log/pods -name '*.log' -exec tail -v -n 15 {} +
} >&2

refuse_the_machines_namespaces
binaries=$1
shift
hold_open "$here/../.." "$RUNTIME" "$TRESTLE_TOOLS" "$binaries" "$@"
isolate
export KUBECONFIG=$NODE/kubeconfig CONTAINERD_NAMESPACE=k8s.io STORAGE_DRIVER=overlay BUILDAH_ISOLATION=chroot
trap explain EXIT

echo "Building the image and starting a node"
start_containerd
"$here/image.sh" "$binaries" >"$NODE/image.log" 2>&1 &
building=$!
start_control_plane
wait "$building" || die "the image was not built"
start_kubelet
NODE_IP=$node_ip "$@"
