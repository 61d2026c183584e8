//go:build linux

package main

import (
	"bytes"
	"os"
	"os/exec"
	"testing"
)

// asProgram makes the test binary run main, which saves linking a second one.
const asProgram = "CATCHWORD_TEST_AS_PROGRAM"

func TestMain(m *testing.M) {
	if os.Getenv(asProgram) != "" {
		main()
	}
	m.Run()
}

func catchword(t *testing.T, home string, env []string, args ...string) *exec.Cmd {
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	cmd := exec.CommandContext(t.Context(), self, args...)
	cmd.Env = append(os.Environ(), asProgram+"=1", "DISPLAY=", "LC_ALL=C.UTF-8", "LANGUAGE=", "XDG_DATA_HOME="+home, "XDG_CONFIG_HOME="+home)
	cmd.Env, cmd.Stderr = append(cmd.Env, env...), new(bytes.Buffer)
	return cmd
}

func stderrOf(cmd *exec.Cmd) string { return cmd.Stderr.(*bytes.Buffer).String() }
