#!/usr/bin/env bash
# Changes a password in its Secret, and returns once the resource has it or has refused it.
set -euo pipefail
# A trace would show the password.
set +x

usage="usage: rotate-password.sh [-n NAMESPACE] [-t TIMEOUT] TYPE/NAME SECRET KEY < new-password"

die() {
  echo "rotate-password.sh: $1" >&2
  exit "${2:-1}"
}

kubectl=(kubectl)
timeout=10m
while getopts :n:t:h option; do
  case $option in
    n) kubectl+=(--namespace "$OPTARG") ;;
    t) timeout=$OPTARG ;;
    h) echo "$usage" && exit ;;
    *) die "$usage" 2 ;;
  esac
done
shift $((OPTIND - 1))
[ $# -eq 3 ] || die "$usage" 2
[[ $timeout =~ ^([0-9]+[hms])+$ ]] || die "-t takes a duration such as 90s or 1h30m" 2
object=$1 secret=$2 key=$3

field() {
  "${kubectl[@]}" get "$object" --output "jsonpath=$1"
}

synced() {
  field '{range .status.conditions[?(@.type=="Synced")]}{.reason}: {.message}{end}'
}

# Were it inherited as an exported variable, every child would see the new value.
unset password
if [ -t 0 ]; then
  IFS= read -rsp "New password: " password
  echo >&2
else
  password=$(cat)
fi
password=${password%$'\r'}
[ -n "$password" ] || die "standard input holds no password" 2

# With a mistyped name the object would have nothing to do, which looks like success. kubectl sorts JSON's keys.
namespace=$("${kubectl[@]}" get secret "$secret" --output 'jsonpath={.metadata.namespace}')
spec=$(field '{.spec.forProvider}')
reference="{\"key\":\"$key\",\"name\":\"$secret\""
[[ $spec == *"$reference}"* || $spec == *"$reference,\"namespace\":\"$namespace\"}"* ]] ||
  die "nothing was changed: $object does not read the key $key of the Secret $namespace/$secret"
state=$(synced)
[[ $state != ReconcilePaused:* ]] || die "nothing was changed: $state"

# printf is built in, so the password is on no command line.
encoded=$(printf %s "$password" | base64 | tr -d '\n')
version=$(printf '{"data": {"%s": "%s"}}' "$key" "$encoded" |
  "${kubectl[@]}" patch secret "$secret" --type merge --patch-file /dev/stdin --output 'jsonpath={.metadata.resourceVersion}')

kept="The Secret keeps the new password."
request=$(date -u +%Y-%m-%dT%H:%M:%SZ)-$RANDOM$RANDOM
"${kubectl[@]}" annotate --overwrite "$object" "crossplane.io/reconcile-requested-at=$request" >/dev/null ||
  die "cannot ask $object for an answer. $kept"
"${kubectl[@]}" wait "$object" --timeout "$timeout" --for "jsonpath={.status.lastHandledReconcileAt}=$request" >/dev/null ||
  die "$object has not answered. $kept $(synced)"

# Synced is not enough: it is also True where managementPolicies forbids the update.
applied=$(field '{range .status.appliedSecrets[*]}<{.namespace}/{.name}@{.resourceVersion}>{end}')
[[ $applied == *"<$namespace/$secret@$version>"* ]] || die "$object has not taken the password. $kept $(synced)"
echo "$object has the new password"
