//go:build linux && !headless

package gui

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"catchword/app"
	"catchword/library"
)

// BenchmarkLargeWindow browses the library in $CATCHWORD_LARGE, which
// BenchmarkLargeLibrary of package app builds. It leaves the decisions as they were.
func BenchmarkLargeWindow(b *testing.B) {
	dir := os.Getenv("CATCHWORD_LARGE")
	switch {
	case !library.Exists(dir):
		b.Skip("CATCHWORD_LARGE names no library")
	case realWindow != nil:
		measureLarge(b, dir)
	default:
		repeatInWindow(b, func(string) {})
	}
}

func measureLarge(b *testing.B, dir string) {
	u := launchTimed(b, dir)
	cpu := func(name string) {
		var usage syscall.Rusage
		check(b, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
		took(name, time.Duration(usage.Utime.Nano()+usage.Stime.Nano()))
	}
	cpu("start, in CPU time")
	u.until("the whole list", func() bool { return u.documents.listed })
	cpu("start, to the whole list, in CPU time")
	u.until("the vocabularies", func() bool { return u.terms != nil })
	u.look(func() { u.imports.pause(true) }) // A new vocabulary's vectors are no part of browsing.
	u.until("the background to rest", func() bool { return !u.imports.refining && u.documents.index.running == 0 && !u.imports.revisiting })
	key := func(keys string) func() { return func() { u.presses(keys) } }
	for i := range 12 {
		times(u, "next document", key("Right"), func() library.ID { return u.review.id })
		times(u, "reject", key("r"), func() int { return u.review.edits })
		u.presses("ctrl+z")
		u.sees("Undone")
		var word string
		u.look(func() {
			word = slices.MaxFunc(strings.Fields(app.Name(u.documents.listing.Entry(i*len(u.documents.listing.IDs)/12))), func(a, b string) int { return len(a) - len(b) })
		})
		adding := u.review.phrases.adding
		times(u, "complete", func() { u.look(func() { adding.field.SetText(word[:min(len(word), 4)]) }) }, func() bool { return len(adding.offers) > 1 })
		u.look(adding.leave)
		for _, query := range []string{word, ""} {
			times(u, map[bool]string{true: "search", false: "list all again"}[query != ""],
				func() { u.look(func() { u.documents.search.SetText(query) }) }, func() string { return u.documents.listing.View.Query })
			u.until("the whole list", func() bool { return !u.documents.loading })
		}
	}
	status, err := os.ReadFile("/proc/self/status")
	check(b, err)
	for field, name := range map[string]string{"VmHWM:": "MB, resident at most", "RssAnon:": "MB, of which no mapped file"} {
		var kilobytes time.Duration
		_, rest, _ := strings.Cut(string(status), field)
		_, err := fmt.Sscan(rest, &kilobytes)
		check(b, err)
		took(name, kilobytes*time.Millisecond/1024)
	}
}
