//go:build linux

package app

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"catchword/library"
	"catchword/library/catalogue"
)

// BenchmarkLargeLibrary builds a large library, which takes minutes, and then works
// in it. Run it with -benchtime 1x. If CATCHWORD_LARGE names a folder, the library
// stays there, and a second run gives the memory of a process that only browses.
func BenchmarkLargeLibrary(b *testing.B) {
	data, dir := os.Getenv("CATCHWORD_DATA"), cmp.Or(os.Getenv("CATCHWORD_LARGE"), filepath.Join(b.TempDir(), "library"))
	if data == "" {
		b.Skip("CATCHWORD_DATA is not set")
	}
	desk, built := &Desk{Engine: newEngine(b)}, library.Exists(dir)
	open := func() (err error) {
		*desk = Desk{Engine: desk.Engine}
		desk.Library, err = library.Open(dir)
		return err
	}
	measure := func(name string, fn func() error) { costOf(b, fn).report(b, name) }
	check(b, open())
	if !built {
		importLarge(b, desk, data)
	}
	if _, err := desk.Library.VocabularyNamed("large"); err != nil {
		addLargeVocabulary(b, desk)
	}
	check(b, desk.Library.Close())
	var all Listing
	measure("open", func() (err error) {
		if err = open(); err == nil {
			all, _, err = desk.Shelf().List(b.Context(), View{}, 0)
		}
		return err
	})
	if len(all.IDs) < largeAbstracts+largePapers {
		b.Fatalf("%s has only %d documents; delete it", dir, len(all.IDs))
	}
	measure("open-index", func() error { return desk.Library.UpdateIndex(b.Context()) })
	measure("open-vocabulary", func() error { return second(desk.Terms()) })
	browse(b, desk, all)
	reportMemory(b, "browsing")
	measure("topics", func() error { return second(desk.Insights(b.Context(), View{}, 20)) })
	measure("topics-again", func() error { return second(desk.Insights(b.Context(), View{}, 20)) })
	measure("candidate-terms", func() error { return second(desk.TermCandidates(b.Context(), 200)) })
	measure("accept-preview", func() error { return second(desk.ProposeAccept(b.Context(), Bulk{IDs: all.IDs})) })
	reportMemory(b, "surveying")
	measure("export-marc", func() error {
		done, err := desk.Export(b.Context(), ExportOptions{Format: catalogue.MARC, Output: filepath.Join(b.TempDir(), "all.mrc")})
		b.ReportMetric(float64(done.Written), "exported-records")
		b.ReportMetric(float64(done.Failed), "failed-records")
		return err
	})
	b.ReportMetric(float64(all.Tags[0].Count), "renamed-documents")
	measure("rename", func() error { return second(desk.RenameTag(all.Tags[0].Label, "renamed")) })
	measure("undo", func() error { return second(desk.Undo()) })
	added := importPaths(b, desk, write(b, b.TempDir(), "a.txt", solar))
	check(b, desk.Library.UpdateIndex(b.Context()))
	measure("remove-and-close", func() error { return errors.Join(desk.Remove([]library.ID{added[0].ID}), desk.Library.Close()) })
}

// browse searches for one to three words of a title as they are typed, completes
// tags and concepts, and opens documents with their related ones.
func browse(b *testing.B, desk *Desk, all Listing) {
	random, costs := rand.New(rand.NewPCG(1, 1)), map[string][]cost{}
	measure := func(name string, fn func() error) { costs[name] = append(costs[name], costOf(b, fn)) }
	for range 200 {
		e := all.Entry(random.IntN(len(all.IDs)))
		words := strings.Fields(Name(e))
		words = words[random.IntN(len(words)):]
		query := []rune(strings.Join(words[:min(len(words), 1+random.IntN(3))], " "))
		measure("search", func() error {
			_, _, err := desk.Shelf().List(b.Context(), View{Query: string(query[:len(query)-random.IntN(min(len(query), 3))])}, 200)
			return err
		})
		typed := string(query[:1+random.IntN(len(query))])
		measure("complete-tag", func() error { return second(desk.Complete(typed, 8)) })
		measure("complete-concept", func() error {
			terms, err := desk.Terms()
			terms.Complete(typed, e.Lang, 8)
			return err
		})
		measure("document", func() error { return second(desk.GetWithText(e.ID)) })
		measure("related", func() error { return second(desk.Related(b.Context(), e.ID, 10)) })
	}
	for name, measured := range costs {
		percentile(measured, 50).report(b, name+"-p50")
		percentile(measured, 95).report(b, name+"-p95")
	}
}

// reportMemory gives the peak of resident memory, and how much of what is resident now is no mapped file.
func reportMemory(b *testing.B, name string) {
	status, err := os.ReadFile("/proc/self/status")
	check(b, err)
	for field, unit := range map[string]string{"VmHWM:": "-peak-MB", "RssAnon:": "-unmapped-MB"} {
		var kilobytes float64
		_, rest, _ := strings.Cut(string(status), field)
		check(b, second(fmt.Sscan(rest, &kilobytes)))
		b.ReportMetric(kilobytes/1024, name+unit)
	}
}

// cost has the process's CPU time too, which other work on the machine changes little.
type cost struct{ wall, cpu time.Duration }

func costOf(b *testing.B, fn func() error) cost {
	cpu := func() time.Duration {
		var usage syscall.Rusage
		check(b, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
		return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	}
	start, before := time.Now(), cpu()
	check(b, fn())
	return cost{time.Since(start), cpu() - before}
}

func (c cost) report(b *testing.B, name string) {
	b.ReportMetric(c.wall.Seconds()*1000, name+"-ms")
	b.ReportMetric(c.cpu.Seconds()*1000, name+"-cpu-ms")
}

func percentile(costs []cost, p int) cost {
	var wall, cpu []time.Duration
	for _, c := range costs {
		wall, cpu = append(wall, c.wall), append(cpu, c.cpu)
	}
	slices.Sort(wall)
	slices.Sort(cpu)
	return cost{wall[len(costs)*p/100], cpu[len(costs)*p/100]}
}
