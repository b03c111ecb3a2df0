#!/usr/bin/env bash
# Installs the pinned programs that the tests and the demo run, once, and prints where they are.
#
#   tools.sh            the conda prefix: bin/ and plugins/. TRESTLE_TOOLS names one that exists already.
#   tools.sh --linters  a Python environment with the linters for the Python files
#   tools.sh --luals    a conda prefix with the Lua language server, which checks types
#   tools.sh --former   a conda prefix with old versions of two providers, to upgrade from
#   tools.sh --aws      a conda prefix with the aws and google providers, which are large and which only `make compat` runs
#   tools.sh --moto     a Python environment with moto, a stand-in for AWS
#   tools.sh --yandex   a Python environment for the fake Yandex Cloud: the API's descriptors
set -euo pipefail

packages=(
  argocd-cli=3.4.3
  etcd=3.4.16
  grpcurl=1.9.3
  kubernetes-client=1.34.3
  kubernetes-helm=4.2.0
  kubernetes-server=1.34.3
  opentofu=1.11.5
  postgresql=18.6
  prometheus=2.34.0
  shellcheck=0.11.0
  terraform-provider-azurerm=4.74.0
  terraform-provider-kubernetes=3.1.0
  terraform-provider-postgresql=1.26.0
  terraform-provider-random=3.9.0
  terraform-provider-restapi=3.0.0
  terraform-provider-time=0.14.0
  terraform-provider-tls=4.3.0
  terraform-provider-vault=5.9.0
  vault=2.0.1
)
former=(terraform-provider-random=3.1.0 terraform-provider-tls=3.1.0)
rattler=py-rattler==0.30.0
linters=(ruff==0.17.8 mypy==2.5.0)
yaml=(pyyaml==6.0.5 types-PyYAML==6.0.12.20261226)
luals=lua-language-server=3.17.1
aws=(terraform-provider-aws=6.46.0 terraform-provider-google=7.33.0)
# The server extra would bring the dependencies of every AWS service, CloudFormation's large ones too.
moto=('moto[apigateway,apigatewayv2,appsync,awslambda,batch,cognitoidp,dynamodb,events,glue,s3,ssm,stepfunctions]==5.2.7' flask==3.1.2 flask-cors==6.0.1)
# The descriptors are as old as the provider that the tests run, so that both know the same services.
yandex=(yandexcloud==0.355.0 grpcio==1.74.0 protobuf==5.29.5 pyjwt==2.10.1 flask==3.1.2 "${yaml[0]}")
stubs=(types-grpcio==1.0.0.20260614 types-protobuf==5.29.1.20250403 "${yaml[1]}")

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
cache=${XDG_CACHE_HOME:-$HOME/.cache}/trestle

die() {
  echo "tools.sh: $*" >&2
  exit 1
}

# cached NAME INSTALLER PIN...: sets $installed to a directory that INSTALLER has filled with the pins.
# Neither kind of environment can be moved into place, so a marker, written last, says that it is whole.
cached() {
  local name=$1 installer=$2 dir lock
  shift 2
  dir=$cache/$name-$(echo "$(uname -m) $*" | sha256sum | cut -c1-12)
  mkdir -p "$cache"
  exec {lock}>"$dir.lock"
  flock "$lock"
  if [ ! -e "$dir/.complete" ]; then
    echo "Installing into $dir, on first use only: $*" >&2
    rm -rf "$dir"
    "$installer" "$dir" "$@" >&2
    touch "$dir/.complete"
  fi
  exec {lock}>&-
  installed=$dir
}

install_from_pypi() {
  local dir=$1
  shift
  python3 -m venv "$dir" || die "python3 with its venv module is needed (on Debian: python3-venv)"
  "$dir/bin/python" -m pip install --quiet --disable-pip-version-check "$@"
}

install_from_conda_forge() {
  local dir=$1 client
  shift
  for client in micromamba mamba conda; do
    if command -v "$client" >/dev/null; then
      "$client" create --yes --prefix "$dir" --override-channels --channel conda-forge "$@"
      return
    fi
  done
  command -v python3 >/dev/null || die "install micromamba, mamba, conda or python3, then try again"
  cached rattler install_from_pypi "$rattler"
  "$installed/bin/python" "$here/conda_install.py" "$dir" "$@"
}

[ "$(uname -s)" = Linux ] || die "the local stack runs on Linux only"
case ${1:-} in
  --linters) cached linters install_from_pypi "$rattler" "${linters[@]}" "${yaml[@]}" ;;
  --luals) cached luals install_from_conda_forge "$luals" ;;
  --former) cached former install_from_conda_forge "${former[@]}" ;;
  --aws) cached aws install_from_conda_forge "${aws[@]}" ;;
  --moto) cached moto install_from_pypi "${moto[@]}" ;;
  --yandex) cached yandex install_from_pypi "${yandex[@]}" "${stubs[@]}" ;;
  '')
    if [ -n "${TRESTLE_TOOLS:-}" ]; then
      [ -x "$TRESTLE_TOOLS/bin/kube-apiserver" ] ||
        die "TRESTLE_TOOLS=$TRESTLE_TOOLS has no bin/kube-apiserver; unset it to install the pinned tools"
      installed=$(cd "$TRESTLE_TOOLS" && pwd)
    else
      cached tools install_from_conda_forge "${packages[@]}"
    fi
    ;;
  *) die "usage: tools.sh [--linters | --luals | --former | --aws | --moto | --yandex]" ;;
esac
echo "$installed"
