//go:build headless

// Package gui is Catchword's window, which the headless build leaves out.
package gui

import (
	"context"
	"errors"
)

// Run says that there is no window.
func Run(context.Context, string, []string) error {
	return errors.New(`this is the headless build, which has no window; "catchword --help" lists the commands`)
}
