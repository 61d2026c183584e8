package cli

import (
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"catchword/app"
	"catchword/library"
)

// openWindow stands in for the window: it has a library open, and serves it.
type openWindow struct {
	desk    *app.Desk
	shown   chan []string
	changes atomic.Int32
	close   func()
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func serveLibrary(t *testing.T, dir string) *openWindow {
	opened, err := library.Open(dir)
	check(t, err)
	w := &openWindow{desk: &app.Desk{Library: opened, Engine: app.NewEngine()}, shown: make(chan []string, 10)}
	ctx, stop := context.WithCancel(context.Background())
	served := make(chan error, 1)
	go func() {
		served <- Serve(ctx, w.desk, Window{Open: func(paths []string) { w.shown <- paths }, Changed: func() { w.changes.Add(1) }})
	}()
	w.close = sync.OnceFunc(func() {
		stop()
		check(t, errors.Join(<-served, opened.Close(), w.desk.Engine.Close()))
	})
	t.Cleanup(w.close)
	for len(served) == 0 {
		if conn, err := library.Dial(dir); err == nil {
			check(t, conn.Close())
			break
		}
		pause(ctx, windowPoll)
	}
	return w
}

type outcome struct {
	code           int
	stdout, stderr string
}

func runLine(stdin io.Reader, args ...string) outcome {
	var stdout, stderr bytes.Buffer
	code := Program{Stdin: stdin, Stdout: &stdout, Stderr: &stderr}.Run(args)
	return outcome{code, stdout.String(), stderr.String()}
}

func TestCommandsGiveTheSameThroughTheWindow(t *testing.T) {
	s := newShell(t)
	check(t, os.Mkdir("papers", 0o700))
	s.write("papers/caf\u00e9.txt", solar)
	s.write("papers/empty.txt", "")
	s.write("records.jsonl", `{"title": "Wild bees"}`+"\nbroken\n")
	alone, served := t.TempDir(), t.TempDir()
	w := serveLibrary(t, served)
	for _, line := range []string{
		"import --method quick papers ./records.jsonl absent.txt",
		"tag papers/caf\u00e9.txt --accept agrivoltaics --reject energy",
		"tag 99",
		"tags rename agrivoltaics dual-use",
		"tags block crops",
		"search solar --format csv",
		"search nothing",
		"extract --method quick --format jsonl papers - records.jsonl",
		"correct 1 --title Farms",
		"topics",
		"check",
		"restore",
		"remove 2",
		"search",
	} {
		args := strings.Fields(line)
		stdin := strings.Repeat(solar, 2*stdinPiece/len(solar))
		want := runLine(strings.NewReader(stdin), append(args, "--library", alone)...)
		unread := strings.NewReader(stdin)
		if got := runLine(unread, append(args, "--library", served)...); got != want {
			t.Errorf("%s:\n got %+v\nwant %+v", line, got, want)
		}
		if reads := slices.Contains(args, "-"); reads != (unread.Len() < len(stdin)) {
			t.Errorf("%s leaves %d bytes of its input", line, unread.Len())
		}
	}
	if undo, err := w.desk.Undo(); w.changes.Load() == 0 || !errors.Is(err, app.ErrNothingToUndo) {
		t.Errorf("the window heard of %d changes, and could undo %+v", w.changes.Load(), undo)
	}
}

func TestASecondStartShowsItsFilesInTheFirstWindow(t *testing.T) {
	s, dir := newShell(t), t.TempDir()
	w := serveLibrary(t, dir)
	s.run(0, "--library", dir, "a.pdf")
	if want, _ := filepath.Abs("a.pdf"); s.opened != nil || !slices.Equal(<-w.shown, []string{want}) {
		t.Errorf("a second window opened %q", s.opened)
	}
}

func TestOfSeveralStartsOneOpensAWindow(t *testing.T) {
	const starts = 4
	dir := t.TempDir()
	var windows atomic.Int32
	var running sync.WaitGroup
	for range starts {
		running.Go(func() {
			Program{Stdout: io.Discard, Stderr: io.Discard, OpenWindow: func(context.Context, string, []string) error {
				if windows.Add(1) == 1 {
					w := serveLibrary(t, dir)
					for range starts - 1 {
						<-w.shown
					}
				}
				return nil
			}}.Run([]string{"--library", dir, "a.pdf"})
		})
	}
	if running.Wait(); windows.Load() != 1 {
		t.Errorf("%d windows opened", windows.Load())
	}
}

func TestTheSocketSurvivesLongPathsCrashesAndCopies(t *testing.T) {
	for _, name := range []string{"a", strings.Repeat("long ", 30)} {
		s, dir := newShell(t), filepath.Join(t.TempDir(), name, "library")
		s.run(0, "--library", dir, "import", "--method", "quick", s.write("a.txt", solar))
		crashed, err := library.Open(dir)
		check(t, err)
		listener, err := crashed.Listen()
		check(t, err)
		socket := listener.Addr().String()
		if info, err := os.Stat(filepath.Dir(socket)); err != nil || runtime.GOOS != "windows" && info.Mode().Perm() != 0o700 {
			t.Errorf("others can reach %s: %v", socket, err)
		}
		address, _ := os.ReadFile(filepath.Join(dir, "run", "address")) // Only a long path has one.
		check(t, errors.Join(listener.Close(), crashed.Close(), os.MkdirAll(filepath.Dir(socket), 0o700)))
		stale, err := net.ListenUnix("unix", &net.UnixAddr{Name: socket})
		check(t, err)
		stale.SetUnlinkOnClose(false)
		check(t, errors.Join(stale.Close(), os.WriteFile(filepath.Join(dir, "run", "address"), address, 0o600)))
		s.expect(s.run(0, "--library", dir, "check"), "1 document")

		w := serveLibrary(t, dir)
		s.expect(s.run(0, "--library", dir, "check"), "1 document")
		other := t.TempDir()
		address, _ = os.ReadFile(filepath.Join(dir, "run", "address"))
		check(t, errors.Join(os.Mkdir(filepath.Join(other, "run"), 0o700), os.WriteFile(filepath.Join(other, "run", "address"), address, 0o600)))
		s.expect(s.run(0, "--library", other, "check"), "0 documents")
		w.close()
		if _, err := os.Stat(socket); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("%s is left: %v", socket, err)
		}
	}
}

// stalled is an input that never comes, and says when it is waited for.
type stalled struct{ waited, never chan struct{} }

func (s stalled) Read([]byte) (int, error) {
	close(s.waited)
	<-s.never
	return 0, io.EOF
}

func TestACommandStopsWhenInterruptedOrWhenTheWindowCloses(t *testing.T) {
	for _, want := range []string{"interrupted", "the window closed"} {
		dir := t.TempDir()
		w, stdin := serveLibrary(t, dir), stalled{make(chan struct{}), make(chan struct{})}
		ctx, interrupt := context.WithCancel(t.Context())
		go func() {
			if <-stdin.waited; want == "interrupted" {
				interrupt()
			} else {
				w.close()
			}
		}()
		var stderr bytes.Buffer
		s := Program{Stdin: stdin, Stdout: io.Discard, Stderr: &stderr}.newSession(ctx, app.NewEngine())
		if code := s.finish([]string{"--library", dir, "extract", "-"}); code != exitFailure || !strings.Contains(stderr.String(), want) {
			t.Errorf("exit %d: %s", code, &stderr)
		}
		interrupt()
		close(stdin.never)
	}
}
