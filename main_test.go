//go:build !headless && linux

package main

import (
	"bufio"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

func TestCommandsAreQuietInAnyLocale(t *testing.T) {
	for _, locale := range []string{"", "C", "C.UTF-8", "POSIX", "it_IT.UTF-8", "de_DE@euro", "sr_RS.UTF-8@latin", "ca_ES@valencia"} {
		cmd := catchword(t, t.TempDir(), []string{"LC_ALL=" + locale}, "methods")
		if out, err := cmd.Output(); err != nil || len(out) == 0 || stderrOf(cmd) != "" {
			t.Errorf("%q: %v: %s", locale, err, stderrOf(cmd))
		}
	}
}

func TestNoDisplayGetsOneLine(t *testing.T) {
	cmd := catchword(t, t.TempDir(), nil)
	if _ = cmd.Run(); cmd.ProcessState.ExitCode() != 1 || !strings.Contains(stderrOf(cmd), "no display") || strings.Count(stderrOf(cmd), "\n") != 1 {
		t.Errorf("exit %d: %s", cmd.ProcessState.ExitCode(), stderrOf(cmd))
	}
}

// startDisplay starts an X server of the test's own, and returns its DISPLAY setting.
func startDisplay(t *testing.T) string {
	for _, tool := range []string{"Xvfb", "xdotool"} {
		if _, err := exec.LookPath(tool); err != nil {
			t.Skipf(`%s is missing; "make test" installs it`, tool)
		}
	}
	server := exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", "1320x800x24", "-nolisten", "tcp", "-noreset")
	out, err := server.StdoutPipe()
	if err == nil {
		err = server.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _ = server.Process.Signal(syscall.SIGTERM), server.Wait() })
	number, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		t.Fatal(err)
	}
	return "DISPLAY=:" + strings.TrimSpace(number)
}

// TestARealWindow follows the window by its title, which names the open document.
func TestARealWindow(t *testing.T) {
	display, home, folder := startDisplay(t), t.TempDir(), t.TempDir()
	for name, text := range map[string]string{
		"a.txt": "Solar farms\n\nKeywords: agrivoltaics; energy\n\nSolar panels shade crops. Farmers sell power from solar panels.\n",
		"b.txt": "Sourdough bread\n\nSourdough bread needs wild yeast. Bakers feed the wild yeast with rye flour.\n",
	} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	window := catchword(t, home, []string{display, "LC_ALL=it_IT.UTF-8"}, folder)
	if err := window.Start(); err != nil {
		t.Fatal(err)
	}
	xdotool := func(args string) error {
		cmd := exec.Command("xdotool", strings.Fields(args)...)
		cmd.Env = append(os.Environ(), display)
		return cmd.Run()
	}
	// until repeats an action that does no harm twice, until the window has a title.
	until := func(title, action string) {
		t.Helper()
		for deadline := time.Now().Add(time.Minute); xdotool("search --onlyvisible --name "+title+" windowmove 0 0 windowfocus --sync") != nil; {
			if err := xdotool(action + " sleep 0.2"); err != nil || time.Now().After(deadline) {
				_, _ = window.Process.Kill(), window.Wait()
				t.Fatalf("no window is called %s (%v): %s", title, err, stderrOf(window))
			}
		}
	}
	press := func(keys string) {
		if err := xdotool("key --delay 30 " + keys); err != nil {
			t.Fatal(err)
		}
	}
	until("Solar.farms", "")
	press("a r t s u n Return")
	until("Sourdough", "mousemove 340 190 click 1") // The second row of the list.
	press("slash f a r m e r s")
	until("Solar.farms", "")

	// A command, and a second start as "Open with" makes it, go through the window.
	second := catchword(t, home, nil, "search")
	if out, err := second.Output(); err != nil || !strings.Contains(string(out), "Sourdough") {
		t.Errorf("a second process: %v: %s%s", err, out, stderrOf(second))
	}
	third := filepath.Join(folder, "c.txt")
	if err := errors.Join(os.WriteFile(third, []byte("Night trains\n\nNight trains are back.\n"), 0o600), catchword(t, home, nil, third).Run()); err != nil {
		t.Error(err)
	}
	until("Night.trains", "")
	_ = xdotool("keydown ctrl key q keyup ctrl") // A failure shows as a window that stays.
	defer time.AfterFunc(time.Minute, func() { _ = window.Process.Kill() }).Stop()
	if err := window.Wait(); err != nil || stderrOf(window) != "" {
		t.Fatalf("the window ended with %v: %s", err, stderrOf(window))
	}
	out, err := catchword(t, home, nil, "search", "--tag", "sun").Output()
	if err != nil || !strings.Contains(string(out), "\ttags: agrivoltaics; sun\n") || !strings.Contains(string(out), "\trejected: energy\n") {
		t.Errorf("%v: %s", err, out)
	}
}
