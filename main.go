// Catchword finds the keyphrases of documents, offline. With no command it
// opens its window.
package main

import (
	"context"
	"os"

	"catchword/app/cli"
	"catchword/app/gui"
	"catchword/core/worker"
)

func main() {
	worker.Main()
	program := cli.Program{Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr, OpenWindow: openWindow}
	os.Exit(program.Run(os.Args[1:]))
}

func openWindow(ctx context.Context, libraryDir string, paths []string) error {
	joinDesktop()
	return gui.Run(ctx, libraryDir, paths)
}
