//go:build !headless

package gui

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"text/tabwriter"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/storage"
	"fyne.io/fyne/v2/widget"

	"catchword/app"
	"catchword/library"
)

const (
	benchReports, benchReviewed = 2000, 200
	bookTitle                   = "The long book"
)

// BenchmarkWindow starts a real window for each iteration, and times actions from the
// input to the end of the first frame that shows the result. $CATCHWORD_PAPER and
// $CATCHWORD_BOOK name PDFs to use in place of the made-up ones.
func BenchmarkWindow(b *testing.B) {
	if realWindow != nil {
		measureWindow(b, os.Getenv("HOME"))
		return
	}
	stock := stockLibrary(b)
	repeatInWindow(b, func(home string) {
		check(b, os.CopyFS(filepath.Join(home, "library"), os.DirFS(stock)))
		writeIn(b, home, "paper.pdf", pdfOf("A short paper", 20))
		writeReports(b, filepath.Join(home, "more"), benchReports, benchReports+500, false)
	})
}

// repeatInWindow runs the benchmark again with a real window and a new home each time, and sums up what it took.
func repeatInWindow(b *testing.B, furnish func(home string)) {
	display, samples := startDisplay(b), map[string][]float64{}
	for b.Loop() {
		home := b.TempDir()
		furnish(home)
		for line := range strings.Lines(rerun(b, display, "en_GB", home, "-test.run", "none", "-test.bench", "^"+b.Name()+"$", "-test.benchtime", "1x")) {
			if fields := strings.Split(strings.TrimSpace(line), "\t"); len(fields) == 3 && fields[0] == "took" {
				milliseconds, err := strconv.ParseFloat(fields[2], 64)
				check(b, err)
				samples[fields[1]] = append(samples[fields[1]], milliseconds)
			}
		}
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "\nms\tmedian\t95th\tworst\ttimes")
	for _, name := range slices.Sorted(maps.Keys(samples)) {
		all := slices.Sorted(slices.Values(samples[name]))
		fmt.Fprintf(table, "%s\t%.0f\t%.0f\t%.0f\t%d\n", name, all[len(all)/2], all[len(all)*95/100], all[len(all)-1], len(all))
	}
	check(b, table.Flush())
}

// stockLibrary has a book, and many short reports of which some are reviewed.
func stockLibrary(b *testing.B) string {
	dir, folder, engine := b.TempDir(), b.TempDir(), quickEngine()
	defer engine.Close()
	opened, err := library.Open(dir)
	check(b, err)
	writeReports(b, folder, 0, benchReports, false)
	desk, book := &app.Desk{Library: opened, Engine: engine}, cmp.Or(os.Getenv("CATCHWORD_BOOK"), write(b, "book.pdf", pdfOf(bookTitle, 300)))
	_, err = desk.Import(b.Context(), app.ImportOptions{Paths: []string{folder, book}})
	check(b, err)
	for n := benchReports - benchReviewed; n < benchReports; n++ {
		_, err := desk.Tag(library.ID(n+1), []string{fields[n%len(fields)].name}, []string{"field survey"})
		check(b, err)
		_, err = desk.MarkReviewed([]library.ID{library.ID(n + 1)}, true)
		check(b, err)
	}
	check(b, errors.Join(opened.UpdateIndex(b.Context()), opened.Close()))
	return dir
}

// stopwatch is an empty widget. Fyne asks for its size at the start of each
// frame, and what it then queues for the UI thread runs once that frame is on screen.
type stopwatch struct {
	widget.BaseWidget
	awaited func() bool
	shown   chan time.Time
}

func (s *stopwatch) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(nothing()) }

func (s *stopwatch) MinSize() fyne.Size {
	if s.awaited != nil && s.awaited() {
		s.awaited = nil
		fyne.Do(func() { s.shown <- time.Now() })
	}
	return fyne.Size{}
}

type timedUser struct {
	*user
	watch *stopwatch
}

func (u timedUser) stops(name string, began time.Time) {
	select {
	case shown := <-u.watch.shown:
		took(name, shown.Sub(began))
	case <-time.After(longWait):
		u.Fatalf("nothing came of %s", name)
	}
}

func took(name string, d time.Duration) { fmt.Printf("\ntook\t%s\t%f\n", name, d.Seconds()*1000) }

// times acts, and waits for a frame in which a value has changed. It then rests as a quick user would.
func times[T comparable](u timedUser, name string, act func(), value func() T) {
	u.look(func() {
		before := value()
		u.watch.awaited = func() bool { return u.review.ready() && value() != before }
	})
	began := time.Now()
	act()
	u.stops(name, began)
	time.Sleep(150*time.Millisecond + rand.N(17*time.Millisecond)) // Not in step with the frames.
}

// longestPause is the longest that the UI thread keeps a caller waiting, until something holds.
func (u timedUser) longestPause(name string, act func(), done func() bool) {
	longest, finished := time.Duration(0), false
	for u.look(act); !finished; time.Sleep(2 * time.Millisecond) {
		asked := time.Now()
		u.look(func() { finished = done() })
		longest = max(longest, time.Since(asked))
	}
	took(name, longest)
}

func launchTimed(b *testing.B, dir string) timedUser {
	launched, err := strconv.ParseInt(os.Getenv(inRealWindow), 10, 64)
	check(b, err)
	watch := &stopwatch{shown: make(chan time.Time, 1)}
	watch.ExtendBaseWidget(watch)
	u := timedUser{launchReal(b, dir, func(w *Window) {
		watch.awaited = func() bool { return w.desk != nil && w.review.ready() }
		w.native.SetContent(container.NewStack(w.screen, watch))
	}), watch}
	u.stops("start, to a document on screen", time.Unix(0, launched))
	return u
}

func measureWindow(b *testing.B, home string) {
	u := launchTimed(b, filepath.Join(home, "library"))
	u.settles()
	time.Sleep(time.Second)
	key := func(keys string) func() { return func() { u.presses(keys) } }
	open := func() library.ID { return u.review.id }
	for range 12 {
		times(u, "accept", key("a"), func() int { return u.review.edits })
		times(u, "reject", key("r"), func() int { return u.review.edits })
		times(u, "next document", key("Right"), open)
		times(u, "accept all and go on", key("Return"), open)
	}
	measureBook(u)
	paper := storage.NewFileURI(cmp.Or(os.Getenv("CATCHWORD_PAPER"), filepath.Join(home, "paper.pdf")))
	times(u, "drop a PDF, to its phrases", func() { u.look(func() { u.dropped(paper) }) }, open)
	u.settles()
	more := storage.NewFileURI(filepath.Join(home, "more"))
	u.longestPause("longest pause, importing", func() { u.dropped(more) }, func() bool { return !u.imports.importing() && !u.imports.refining })
	u.presses("ctrl+9")
	u.sees("Retrain now")
	time.Sleep(time.Second)
	var learning *learningScreen
	u.longestPause("longest pause, retraining", func() {
		learning = u.tools[learningTool].(*learningScreen)
		learning.retrain()
	}, func() bool { return !learning.training.busy })
	u.sees("After", "Improving phrases")
	u.presses("ctrl+2")
	u.sees("go on")
	time.Sleep(time.Second)
	for range 12 {
		times(u, "accept, while improving", key("a"), func() int { return u.review.edits })
		times(u, "next document, while improving", key("Right"), open)
	}
}

func measureBook(u timedUser) {
	const book = benchReports + 1
	reveal := func(id library.ID) func() { return func() { u.look(func() { u.documents.reveal(id) }) } }
	for range 3 {
		times(u, "book: leave", reveal(1), func() library.ID { return u.review.id })
		times(u, "book: open", reveal(book), func() library.ID { return u.review.id })
	}
	for range 10 {
		times(u, "book: scroll", func() { u.presses("Next") }, u.review.reader.InView)
	}
	for _, width := range []int{1200, 1260, 1100, 1320} {
		resize := fmt.Sprintf("search --onlyvisible --name %s windowsize %d 800", appName, width)
		times(u, "book: resize", func() { u.hands.(*realHands).send(resize) }, u.native.Canvas().Size)
	}
	pager := u.review.views.pager
	times(u, "book: open as pages", func() { u.presses("v") }, func() bool { return pager.Drawn() > 0 })
	for range 10 {
		times(u, "book: scroll pages", func() { u.presses("Next Next") }, pager.Page)
	}
	u.presses("v")
}
