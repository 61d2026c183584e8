package main

import (
	"errors"
	"slices"
	"strings"

	"golang.org/x/sys/windows/registry"
)

// setOnPath adds a folder to the user's PATH, or takes it out. The installer
// cannot, because its strings would cut a long PATH short.
func setOnPath(folder string, on bool) error {
	key, _, err := registry.CreateKey(registry.CURRENT_USER, "Environment", registry.QUERY_VALUE|registry.SET_VALUE)
	if err != nil {
		return err
	}
	defer key.Close()
	path, _, err := key.GetStringValue("Path")
	if err != nil && !errors.Is(err, registry.ErrNotExist) {
		return err
	}
	return key.SetExpandStringValue("Path", withFolder(path, folder, on))
}

// withFolder leaves the other entries exactly as they are.
func withFolder(path, folder string, on bool) string {
	var entries []string
	if path != "" {
		entries = slices.DeleteFunc(strings.Split(path, ";"), func(entry string) bool { return strings.EqualFold(entry, folder) })
	}
	if on {
		entries = append(entries, folder)
	}
	return strings.Join(entries, ";")
}
