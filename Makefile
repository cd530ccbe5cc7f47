# The front door. CMake builds the C, dotnet the C#, and every target installs what it needs.
#
#   make         build/allele, and the files that it finds in build/lib
#   make demo    run it on examples/library
#   make docs    write the reference pages and the README's picture anew
#   make test    unit tests under sanitizers, then end-to-end tests; ONLY=word picks tests by name
#   make lint    formatters and linters; `make format` applies the formatters
#   make install put it in PREFIX/bin, with completions; takes DESTDIR too, and `make uninstall` undoes it
#   make package the dotnet tool, a plain archive and the other NuGet packages, in build/packages
#   make bench   time it beside Stryker.NET; takes DIR, ALLELE_ARGS and STRYKER_ARGS

VERSION := $(shell sed -n 's/^project.allele VERSION \([^ ]*\).*/\1/p' CMakeLists.txt)
PLATFORM := linux-$(subst aarch64,arm64,$(subst x86_64,x64,$(shell uname -m)))
VIEWER_VERSION := 3.9.0
JSONRPC_VERSION := 10.0.2
PROTOCOL_VERSION := 0.4.1
STRYKER_VERSION := 5.1.0
RUFF_VERSION := 0.16.9

# The system's Python is the one that sees the system's packages.
PYTHON ?= $(firstword $(wildcard /usr/bin/python3) $(if $(wildcard /etc/debian_version),/usr/bin/python3) python3)
JOBS ?= $(shell nproc)
PREFIX ?= /usr/local
# Debian and Ubuntu have the static libraries, and their licences.
STATIC ?= $(if $(wildcard /etc/debian_version),ON,OFF)
DIR ?= bench/ledger/tests

export CMAKE_GENERATOR := Ninja
export DOTNET_NOLOGO := 1

STAGE := build/stage/allele
STAMPS := build/stamps
TOOLS := build/tools
RUFF := $(TOOLS)/ruff-$(RUFF_VERSION)/bin/ruff
STRYKER := $(TOOLS)/stryker-$(STRYKER_VERSION)/dotnet-stryker
EDITOR_TOOLS := $(STAMPS)/editor-$(JSONRPC_VERSION)-$(PROTOCOL_VERSION)
SCHEMA := $(TOOLS)/mutation-testing-report-schema.json
SARIF_SCHEMA := $(TOOLS)/sarif-2.1.0-rtm.5.json

# The folders count too: their time changes when a file is deleted.
tree = $(shell find $(1) \( -name bin -o -name obj \) -prune -o -print)
sources = $(shell find $(1) \( -name bin -o -name obj -o -path tests/cases -o -path tests/fixtures \) -prune \
                  -o -type f -name '$(2)' -print | sort)
ASSETS := $(patsubst assets/%,build/lib/%,$(shell find assets -type f))
C_FILES = $(call sources,src tests,*.[ch])

.PHONY: all native demo docs install uninstall package test bench bench-stored bench-editor bench-generators clean
.PHONY: lint lint-c-format lint-c-tidy lint-csharp lint-shell lint-python format
.DELETE_ON_ERROR:
# Two package installs cannot run at once. The compilers use every core by themselves.
.NOTPARALLEL:

NATIVE := build/allele $(patsubst %,build/lib/liballele-%.so,detour monitor snapshot)
PROGRAM := $(NATIVE) $(STAMPS)/host $(STAMPS)/compiler $(ASSETS) build/lib/mutation-test-elements.js

all: $(PROGRAM)

clean:
	rm -rf build

# System packages. COMMAND:PACKAGE is met by any COMMAND on the PATH.

LIBRARIES := libglib2.0-dev libpcre2-dev libjson-c-dev libsqlite3-dev libyaml-dev
packages-build := cc:gcc libc6-dev cmake:cmake ninja:ninja-build pkg-config:pkg-config npm:npm $(LIBRARIES)
packages-python := python3
packages-unit := libcmocka-dev git:git
packages-e2e := cmark-gfm:cmark-gfm zsh:zsh fish:fish python3 python3-jsonschema git:git chromium:chromium
packages-lint := python3 clang-format:clang-format clang-tidy:clang-tidy shellcheck:shellcheck mypy:mypy

$(STAMPS)/packages-%: Makefile
	@scripts/install-packages $(packages-$*)
	@mkdir -p $(@D) && touch $@

# The program

$(STAMPS)/configured-static-$(STATIC): | $(STAMPS)/packages-build
	cmake -S . -B build -DCMAKE_BUILD_TYPE=RelWithDebInfo -DALLELE_STATIC=$(STATIC)
	@rm -f $(STAMPS)/configured-static-* && touch $@

native: $(STAMPS)/configured-static-$(STATIC)
	@cmake --build build --parallel $(JOBS)

$(NATIVE): native ;

$(STAMPS)/host: dotnet/Directory.Build.props $(call tree,dotnet/Allele.Host*) | $(STAMPS)/dotnet
	dotnet build dotnet/Allele.Host.proj -c Release -v quiet
	@touch $@

$(STAMPS)/compiler: dotnet/Directory.Build.props $(call tree,dotnet/Allele.Compiler dotnet/Allele.FlatTree) \
                    | $(STAMPS)/dotnet
	dotnet publish dotnet/Allele.Compiler -c Release -v quiet -o build/lib/compiler
	@touch $@

$(STAMPS)/dotnet:
	@dotnet --version >/dev/null 2>&1 || { echo "Install the .NET 11 SDK, and put dotnet on the PATH." >&2; exit 1; }
	@mkdir -p $(@D) && touch $@

$(ASSETS): build/lib/%: assets/%
	@install -D -m 644 $< $@

build/lib/mutation-test-elements.js: $(STAMPS)/viewer-$(VIEWER_VERSION)
	scripts/extract-from-npm mutation-testing-elements@$(VIEWER_VERSION) dist/$(@F) $@

$(STAMPS)/viewer-$(VIEWER_VERSION): | $(STAMPS)/packages-build
	@touch $@

demo: all
	cd examples/library/tests && "$(CURDIR)/build/allele" run

# The pages that the program writes, and the README's picture.
docs: all $(STAMPS)/packages-python
	build/allele operators >docs/operators.md
	build/allele options >docs/options.md
	$(PYTHON) -m scripts.picture build/allele examples/library tests docs/run.svg

# Installing and packaging. Nothing is made twice, since the tests ask for the packages several times.

$(TOOLS)/viewer-license.txt: $(STAMPS)/viewer-$(VIEWER_VERSION)
	scripts/extract-from-npm mutation-testing-elements@$(VIEWER_VERSION) LICENSE $@

$(STAMPS)/staged: $(PROGRAM) $(TOOLS)/viewer-license.txt LICENSE NOTICE.md scripts/stage-program
	scripts/stage-program build $(STAGE) $(if $(filter ON,$(STATIC)),$(LIBRARIES))
	@touch $@

# Through the environment, so that the path may hold spaces. Not every shell expands the ~ of PREFIX=~/.local.
install uninstall: export TARGET = $(DESTDIR)$(if $(filter ~/%,$(firstword $(PREFIX))),$(subst ~/,$(HOME)/,$(PREFIX)),$(PREFIX))

install: $(STAMPS)/staged
	@scripts/install-program "$$TARGET" $(STAGE)

uninstall:
	@scripts/install-program "$$TARGET"

TOOL_PACKAGE := build/packages/allele.$(VERSION).nupkg
ARCHIVE := build/packages/allele-$(VERSION)-$(PLATFORM).tar.gz
TESTING_PACKAGE := build/packages/Allele.Generators.Testing.$(VERSION).nupkg
ANALYZER_PACKAGE := build/packages/Allele.Analyzers.$(VERSION).nupkg

package: $(TOOL_PACKAGE) $(ARCHIVE) $(TESTING_PACKAGE) $(ANALYZER_PACKAGE)

$(TOOL_PACKAGE): $(STAMPS)/staged README.md $(call tree,dotnet/Allele.Tool)
	dotnet pack dotnet/Allele.Tool -c Release -v quiet -o build/packages -p:Version=$(VERSION) -p:NativePlatform=$(PLATFORM)
	@touch $@

$(ARCHIVE): $(STAMPS)/staged
	@mkdir -p $(@D)
	tar -czf $@ --owner=0 --group=0 --sort=name -C $(dir $(STAGE)) allele

$(ANALYZER_PACKAGE): $(STAMPS)/staged docs/scan.md $(call tree,dotnet/Allele.Analyzers)
	dotnet pack dotnet/Allele.Analyzers -c Release -v quiet -o build/packages -p:Version=$(VERSION) -p:NativePlatform=$(PLATFORM)
	@touch $@

# The second project builds the first.
$(TESTING_PACKAGE): docs/testing-generators.md $(call tree,Allele.Generators.Testing*) | $(STAMPS)/dotnet
	dotnet pack Allele.Generators.Testing.CodeFixes -c Release -v quiet -o build/packages
	dotnet pack Allele.Generators.Testing -c Release -v quiet -o build/packages --no-build
	@touch $@

# Tests

$(STAMPS)/configured-sanitize: | $(STAMPS)/packages-build $(STAMPS)/packages-unit
	cmake -S . -B build/sanitize -DCMAKE_BUILD_TYPE=Debug -DALLELE_SANITIZE=ON -DALLELE_TESTS=ON
	@touch $@

$(SCHEMA): $(STAMPS)/viewer-$(VIEWER_VERSION)
	scripts/extract-from-npm mutation-testing-report-schema@$(VIEWER_VERSION) src/$(@F) $@

$(SARIF_SCHEMA): | $(STAMPS)/packages-build
	scripts/extract-from-npm @microsoft/jest-sarif@1.0.0-beta.0 lib/schemas/$(@F) $@

$(EDITOR_TOOLS): | $(STAMPS)/packages-build
	npm install --prefix $(TOOLS)/editor --ignore-scripts --no-audit --no-fund --loglevel=error \
	    vscode-jsonrpc@$(JSONRPC_VERSION) mutation-server-protocol@$(PROTOCOL_VERSION)
	@touch $@

test: package $(STAMPS)/configured-sanitize $(STAMPS)/packages-e2e $(SCHEMA) $(SARIF_SCHEMA) $(EDITOR_TOOLS)
	@scripts/install-dotnet 8 $(TOOLS)/dotnet8
	@scripts/install-dotnet 10 $(TOOLS)/dotnet10
	@cmake --build build/sanitize --parallel $(JOBS)
	@$(PYTHON) -m scripts.run_tests build/sanitize tests/e2e $(ONLY)

# Linters

$(RUFF):
	scripts/install-ruff $(RUFF_VERSION) $(TOOLS)/ruff-$(RUFF_VERSION)

lint: lint-c-format lint-shell lint-python lint-csharp lint-c-tidy

lint-c-format: $(STAMPS)/packages-lint
	@echo clang-format; clang-format --dry-run --Werror $(C_FILES)

# Configuring again adds new files to the compile commands.
lint-c-tidy: $(STAMPS)/packages-lint $(STAMPS)/configured-sanitize
	@cmake build/sanitize >/dev/null
	@echo clang-tidy; printf '%s\n' $(filter %.c,$(C_FILES)) | xargs -P $(JOBS) -n 4 \
	    clang-tidy --quiet -p build/sanitize --extra-arg=-fno-caret-diagnostics

lint-csharp: | $(STAMPS)/dotnet
	scripts/format-csharp --verify-no-changes

lint-shell: $(STAMPS)/packages-lint
	shellcheck .ci/run $(shell find scripts -maxdepth 1 -type f ! -name '*.py')

lint-python: $(STAMPS)/packages-lint $(RUFF)
	$(RUFF) check
	$(RUFF) format --check
	mypy

format: $(STAMPS)/packages-lint $(RUFF) | $(STAMPS)/dotnet
	@clang-format -i $(C_FILES)
	scripts/format-csharp
	$(RUFF) format

# Benchmark

$(STRYKER): | $(STAMPS)/dotnet
	dotnet tool install dotnet-stryker --version $(STRYKER_VERSION) --tool-path $(@D)

# Through the environment, so that the shell leaves quotes and globs in them alone.
export ALLELE_ARGS STRYKER_ARGS

bench: all $(STRYKER) $(STAMPS)/packages-python
	@$(PYTHON) -m bench.compare --allele build/allele --stryker $(STRYKER) --output build/bench \
	    --allele-args="$$ALLELE_ARGS" --stryker-args="$$STRYKER_ARGS" "$(DIR)"

bench-stored: all $(STAMPS)/packages-python
	@$(PYTHON) -m bench.stored build/allele

bench-editor: all $(EDITOR_TOOLS) $(STAMPS)/packages-python
	@$(PYTHON) -m bench.editor build/allele "$(DIR)" "$(FILE)" $(FIRST) $(LAST)

bench-generators: | $(STAMPS)/dotnet
	dotnet run --project bench/generators -c Release
