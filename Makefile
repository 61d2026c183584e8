# Each target installs the system packages that it lacks; see .ci/packages.

# Some distributions' Go would refuse to fetch the toolchain that go.mod asks for.
export GOTOOLCHAIN ?= auto

.PHONY: run build headless test cross clean

# Open the window. ARGS are passed on: make run ARGS=~/papers
run: build
	./catchword $(ARGS)

build:
	@.ci/packages window
	@echo "Building. The first time takes a few minutes."
	go build -o catchword .

# The commands alone: no window, no cgo, no system libraries.
headless:
	@.ci/packages headless
	CGO_ENABLED=0 go build -tags headless -o dist/catchword-headless .

test:
	@.ci/packages test
	go test ./...

# The headless build for the other systems.
cross:
	@.ci/packages headless
	CGO_ENABLED=0 GOOS=windows GOARCH=amd64 go build -tags headless -o dist/catchword-headless-windows-amd64.exe .
	CGO_ENABLED=0 GOOS=darwin GOARCH=arm64 go build -tags headless -o dist/catchword-headless-darwin-arm64 .

clean:
	rm -rf catchword dist .tools
