// Catchword finds the keyphrases of documents, offline. With no command it
// opens its window.
package main

import (
	"os"

	"catchword/app/cli"
	"catchword/app/gui"
	"catchword/core/worker"
)

func main() {
	worker.Main()
	program := cli.Program{Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr, OpenWindow: gui.Run}
	os.Exit(program.Run(os.Args[1:]))
}
