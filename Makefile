# Each target installs the system packages that it lacks; see .ci/packages.

# Some distributions' Go would refuse to fetch the toolchain that go.mod asks for.
export GOTOOLCHAIN ?= auto

.PHONY: run build headless test cross package install clean

# Open the window. ARGS are passed on: make run ARGS=~/papers
run: build
	./catchword $(ARGS)

build:
	@.ci/packages window
	@echo "Building. The first time takes a few minutes."
	go build -o catchword .

# The commands alone: no window and no cgo.
headless:
	@.ci/packages headless
	CGO_ENABLED=0 go build -tags headless -o dist/catchword-headless .

test:
	@.ci/packages test
	go test ./...

# The headless build for linux/arm64, darwin/arm64 and windows/amd64.
cross:
	@.ci/packages headless
	go run ./app/packaging headless

# The packages, in dist/. To pick some: make package FORMATS="deb rpm tar windows"
ifeq ($(shell uname -s),Darwin)
FORMATS ?= mac
else
FORMATS ?= $(if $(shell command -v apt-get),deb,$(if $(shell command -v dnf),rpm)) tar windows
endif
package:
	@.ci/packages $(FORMATS)
	go run ./app/packaging $(FORMATS)

# On Linux: install in ~/.local, or as root in /usr/local, or in PREFIX.
install:
	@.ci/packages tar
	@rm -rf dist/catchword-*-linux-*.tar.gz dist/unpacked
	go run ./app/packaging tar
	@mkdir dist/unpacked
	tar -xzf dist/catchword-*-linux-*.tar.gz -C dist/unpacked --strip-components 1
	dist/unpacked/install.sh $(if $(PREFIX),"$(PREFIX:~/%=$(HOME)/%)")
	@rm -rf dist/unpacked

clean:
	rm -rf catchword dist .tools
