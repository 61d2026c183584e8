//go:build !headless

package gui

import (
	"bufio"
	"cmp"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"

	"catchword/core/worker"
)

// A real window needs the main thread and a display, so a test that wants one
// runs itself again in a process that has this variable set.
const inRealWindow = "CATCHWORD_TEST_REAL_WINDOW"

var (
	shots       = flag.String("shots", "", "a folder for screenshots of the real window, in both themes")
	shotsLocale = flag.String("locale", "", "the locale of every real window, such as it_IT")
)

// realApp and realWindow are set in that process.
var (
	realApp    fyne.App
	realWindow fyne.Window
)

func TestMain(m *testing.M) {
	worker.Main()
	patience = time.Minute
	if os.Getenv(inRealWindow) == "" {
		speak("en")
		m.Run()
		return
	}
	var err error
	if realApp, realWindow, err = openNative(); err != nil {
		panic(err)
	}
	go func() { os.Exit(m.Run()) }()
	realApp.Run()
}

// startDisplay starts an X server of the test's own, and returns its name.
func startDisplay(t testing.TB) string {
	for _, tool := range []string{"Xvfb", "xdotool"} {
		if _, err := exec.LookPath(tool); err != nil || runtime.GOOS != "linux" {
			t.Skipf(`this needs Linux and %s, which "make test" installs`, tool)
		}
	}
	server := exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", "1320x800x24", "-nolisten", "tcp", "-noreset", "-r") // A slow key must not repeat.
	out, err := server.StdoutPipe()
	check(t, err)
	check(t, server.Start())
	t.Cleanup(func() { _, _ = server.Process.Signal(os.Interrupt), server.Wait() })
	number, err := bufio.NewReader(out).ReadString('\n')
	check(t, err)
	return ":" + strings.TrimSpace(number)
}

// rerun runs the test binary with a real window, and returns what it printed.
func rerun(t testing.TB, display, locale, home string, args ...string) string {
	self, err := os.Executable()
	check(t, err)
	cache, err := os.UserCacheDir() // The PDF engine is compiled once for all.
	check(t, err)
	child := exec.CommandContext(t.Context(), self, append(args, "-shots", *shots)...)
	child.Env = append(os.Environ(), inRealWindow+"="+strconv.FormatInt(time.Now().UnixNano(), 10), "DISPLAY="+display, "FYNE_SCALE=1",
		"HOME="+home, "XDG_CONFIG_HOME="+filepath.Join(home, ".config"), "XDG_CACHE_HOME="+cache, "LANGUAGE=", "LC_ALL="+cmp.Or(*shotsLocale, locale)+".UTF-8")
	out, err := child.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return string(out)
}

// inWindow runs a job in a real window. The job's home is an empty folder.
func inWindow(t *testing.T, locale string, job func(home string)) {
	if realWindow != nil {
		job(os.Getenv("HOME"))
	} else if out := rerun(t, startDisplay(t), locale, t.TempDir(), "-test.v", "-test.run", "^"+t.Name()+"$"); !strings.Contains(out, "--- PASS: "+t.Name()) {
		t.Errorf("the job did not run: %s", out)
	}
}

// realHands send the X server's own key and button events.
type realHands struct {
	t       testing.TB
	script  io.Writer
	replies *bufio.Reader
}

// launchReal does what Run does. prepare, if set, sees the window before it is shown.
func launchReal(t testing.TB, dir string, prepare func(*Window), paths ...string) *user {
	xdotool := exec.CommandContext(t.Context(), "stdbuf", "-oL", "xdotool", "-")
	script, err := xdotool.StdinPipe()
	check(t, err)
	replies, err := xdotool.StdoutPipe()
	check(t, err)
	u := &user{TB: t, hands: &realHands{t, script, bufio.NewReader(replies)}}
	u.look(func() {
		u.Window = newWindow(realApp, realWindow, newEngine(), dir, fyne.Do)
		if teachFyne(); prepare != nil {
			prepare(u.Window)
		}
		u.start(paths)
		realWindow.Show()
	})
	check(t, xdotool.Start())
	t.Cleanup(func() {
		u.look(u.leaveLibrary) // The UI thread runs on, and must start nothing more.
		_, _ = u.shutDown(), xdotool.Wait()
	})
	// With no window manager, nothing else would place the window or give it the keyboard.
	check(t, exec.Command("xdotool", "search", "--sync", "--onlyvisible", "--name", appName, "windowmove", "0", "0", "windowfocus", "--sync").Run())
	return u
}

func (h *realHands) look(fn func()) { fyne.DoAndWait(fn) }
func (h *realHands) pause()         { time.Sleep(25 * time.Millisecond) }

// send returns once the server has the events.
func (h *realHands) send(command string) {
	_, err := fmt.Fprintf(h.script, "%s\ngetmouselocation\n", command)
	check(h.t, err)
	_, err = h.replies.ReadString('\n')
	check(h.t, err)
}

func (h *realHands) presses(keys string) { h.send("key --delay 4 " + keys) }

func (h *realHands) types(text string) {
	var keys []string
	for _, r := range text {
		keys = append(keys, strings.Replace(fmt.Sprintf("U%04X", r), "U000A", "Return", 1))
	}
	h.presses(strings.Join(keys, " "))
}

func (h *realHands) clickAt(at fyne.Position) {
	var x, y int
	h.look(func() { x, y = realWindow.Canvas().PixelCoordinateForPosition(at) })
	h.send(fmt.Sprintf("mousemove %d %d click 1", x, y))
}

// shoots takes screenshots with ImageMagick, if they were asked for.
func (u *user) shoots(name string) {
	if *shots == "" {
		return
	}
	u.hands.(*realHands).send("mousemove 1319 2")
	for _, appearance := range []string{appearanceDark, appearanceLight} {
		u.look(func() {
			u.app.Preferences().SetString(appearanceKey, appearance)
			u.applyAppearance()
		})
		time.Sleep(1200 * time.Millisecond)
		check(u, exec.Command("import", "-window", "root", filepath.Join(*shots, name+"-"+appearance+".png")).Run())
	}
}
