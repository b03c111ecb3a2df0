SHELL := bash
.SHELLFLAGS := -euo pipefail -c
.DEFAULT_GOAL := help
.PHONY: profile aws-kinds azure-kinds test-peers package test-pod dist test-install soak chaos bench help demo test compat up down lint build tools

CARGO ?= cargo
STACK = $(or $(CARGO_TARGET_DIR),target)/debug/trestle-stack
WITH_TOOLS = TRESTLE_TOOLS=$$(tests/tools.sh); export TRESTLE_TOOLS;

# End-to-end tests mostly wait, so four fit on two cores; many more would starve their one API server.
export RUST_TEST_THREADS ?= 4

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "make %-12s %s\n", $$1, $$2 }' $(MAKEFILE_LIST)

demo: tools build ## Watch a create, a rejected update, its repair and a rotation, with no cloud account; YANDEX=PATH shows Kafka
	@$(WITH_TOOLS) $(STACK) demo $(if $(YANDEX),--yandex "$(YANDEX)")

test: tools build ## Run every test; ONLY=word picks tests by name
	@tests/tools.sh --former >/dev/null
	$(WITH_TOOLS) $(CARGO) test --locked --workspace --no-fail-fast -- $(ONLY)

test-pod: tools build ## Install the image and the chart under a real kubelet; needs root and cgroup v1
	$(WITH_TOOLS) tests/pod/run.sh $(dir $(STACK)) $(dir $(STACK))trestle-pod-test

test-peers: tools build ## Test with the programs in PEERS=DIR and the examples in UPSTREAM=DIR; ONLY=word picks tests
	$(WITH_TOOLS) UPSTREAM="$(UPSTREAM)" tests/peers.sh $(dir $(STACK)) "$(PEERS)" "$(ONLY)"

package: ## Build a Crossplane package of PROVIDERS=DIR and RESOURCES=GLOBS; docs/crossplane.md has the rest
	@deploy/package/build.sh

compat: tools build ## Check the upjet examples in UPSTREAM=DIR and UPJET=DIR; SAMPLE=N takes a sample, and ONLY=NAME one provider
	@[ -d "$(UPSTREAM)" ] || { echo "Give UPSTREAM=DIR: docs/compatibility.md says what it holds." >&2; exit 1; }
	@$(WITH_TOOLS) aws=$$(tests/tools.sh --aws); moto=$$(tests/tools.sh --moto); \
	  target=$(or $(CARGO_TARGET_DIR),target); "$$target/debug/trestle-compat" --upstream "$(UPSTREAM)" \
	  --sample $(or $(SAMPLE),1) $(ONLY:%=--only=%) $(UPJET:%=--upjet=%) --aws "$$aws" --moto "$$moto" --details "$$target/compat.txt"
ifneq ($(filter azurerm,$(or $(ONLY),azurerm)),)
	@$(MAKE) --no-print-directory azure-kinds SAMPLE=$(if $(filter-out 1,$(SAMPLE)),$$(($(SAMPLE) * 5)))
endif

azure-kinds: tools build ## Take each Azure example in UPSTREAM=DIR through five steps; KINDS=WORDS, SAMPLE=N and AZURERM=PATH vary it
	@$(WITH_TOOLS) $(dir $(STACK))trestle-kinds azure --upstream "$(UPSTREAM)" $(KINDS:%='--kinds=%') \
	  $(SAMPLE:%=--sample=%) $(AZURERM:%=--provider=%) --details "$(or $(CARGO_TARGET_DIR),target)/azure-kinds.txt"

aws-kinds: tools build ## Take the AWS examples in UPJET=DIR through five steps on moto; KINDS=WORDS and SAMPLE=N vary it
	@$(WITH_TOOLS) AWS_PROVIDER=$$(tests/tools.sh --aws) MOTO=$$(tests/tools.sh --moto) $(dir $(STACK))trestle-kinds aws \
	  --upstream "$(UPJET)" $(KINDS:%='--kinds=%') $(SAMPLE:%=--sample=%) --details "$(or $(CARGO_TARGET_DIR),target)/aws-kinds.txt"

profile: ## Rewrite the built-in profile PROVIDER=NAME from the checkout SOURCE=DIR and the schema SCHEMA=FILE
	@"$$(tests/tools.sh --linters)/bin/python" -B -m tools.profiles controller/profiles/$(PROVIDER).yaml --upjet "$(SOURCE)" --schema "$(SCHEMA)"

soak: ## Play 100,000 simulated histories of faults; SEED and HISTORIES choose others
	HISTORIES=$(or $(HISTORIES),100000) $(CARGO) test --locked --release -p trestle-controller random_histories_$(or $(ONLY),keep)

chaos: tools build ## Kill, pause and throttle everything around 300 changing objects; DURATION=1m, SEED and OBJECTS vary it
	@$(WITH_TOOLS) $(dir $(STACK))trestle-chaos $(DURATION:%=--duration=%) $(SEED:%=--seed=%) $(OBJECTS:%=--objects=%)

bench: tools ## Measure release builds beside their baselines; PEERS=DIR adds upjet, ONLY=poll,read picks parts, RUNS=N repeats
	$(CARGO) build --locked --release --workspace --bin trestle-bridge --bin trestle-controller --bin trestle-bench
	@$(WITH_TOOLS) $(or $(CARGO_TARGET_DIR),target)/release/trestle-bench $(ONLY) $(RUNS:%=--runs=%) \
	  $(PEERS:%=--peers=%) $(OBJECTS:%=--objects=%) --aws "$$(tests/tools.sh --aws)"

dist: ## Build a release archive of both programs, the chart and the manual, and print its path
	$(CARGO) build --locked --release -p trestle-bridge -p trestle-controller
	@target=$$(realpath "$(or $(CARGO_TARGET_DIR),target)"); \
	  name=trestle-$$("$$target/release/trestle-controller" --version | cut -d ' ' -f 2)-linux-$$(uname -m); \
	  rm -rf "$$target/dist/$$name"; \
	  install -D -s -t "$$target/dist/$$name/bin" "$$target"/release/trestle-{bridge,controller}; \
	  cp -R LICENSE README.md docs deploy "$$target/dist/$$name"; \
	  tar -czf "$$target/dist/$$name.tar.gz" --owner 0 --group 0 -C "$$target/dist" "$$name"; \
	  echo "$$target/dist/$$name.tar.gz"

test-install: tools build ## Install from git, from the crates' archives and from `make dist`, and run the demo on each
	$(WITH_TOOLS) tests/installs.sh

up: tools build ## Leave the demo's stack running, with its state in .stack
	@$(WITH_TOOLS) $(STACK) up

down: ## End that stack and remove .stack
	@[ -x $(STACK) ] || $(MAKE) build
	@$(STACK) down

lint: ## Check formatting, and run clippy, shellcheck, ruff, mypy, luacheck and LuaLS
	$(CARGO) fmt --all --check
	$(CARGO) clippy --locked --workspace --all-targets -- -D warnings
	$(WITH_TOOLS) git ls-files -z '*.sh' .ci/run | xargs -0 "$$TRESTLE_TOOLS/bin/shellcheck"
	bin=$$(tests/tools.sh --linters)/bin; \
	  "$$bin/ruff" check --no-cache tests tools; \
	  "$$bin/ruff" format --no-cache --check tests tools; \
	  "$$bin/mypy" --strict --cache-dir /dev/null tests/*.py tools/profiles; \
	  "$$bin/mypy" --strict --cache-dir /dev/null --follow-imports=silent --python-executable "$$(tests/tools.sh --moto)/bin/python" tests/aws_cloud; \
	  "$$bin/mypy" --strict --cache-dir /dev/null --python-executable "$$(tests/tools.sh --yandex)/bin/python" tests/yandex_cloud
	@command -v luacheck >/dev/null || { echo "Install luacheck (on Debian: lua-check)." >&2; exit 1; }
	luacheck --std lua51 --read-globals obj -- deploy/argocd
	"$$(tests/tools.sh --luals)/bin/lua-language-server" --check deploy/argocd --checklevel Hint

# Naming one test turns on the features of dev-dependencies, so `cargo test` compiles no dependency again.
build: ## Build the binaries
	$(CARGO) build --locked --workspace --bins --test e2e

tools: ## Install the pinned control plane, PostgreSQL and providers; TRESTLE_TOOLS names your own
	@tests/tools.sh >/dev/null
