package app

import (
	"encoding/json"
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"catchword/core/read"
	"catchword/library"
)

// BenchmarkLargeLibrary imports 100,000 abstracts as reviewed records, which
// takes minutes, and then works in the library. Run it with -benchtime 1x.
func BenchmarkLargeLibrary(b *testing.B) {
	const documents, slice = 100_000, 1000
	data := os.Getenv("CATCHWORD_DATA")
	if data == "" {
		b.Skip("CATCHWORD_DATA is not set")
	}
	var records []*read.Record
	for record, err := range read.Corpus(filepath.Join(data, "corpora", "acm", "train.jsonl.gz")) {
		check(b, err)
		records = append(records, record)
	}
	desk, folder := newDesk(b), b.TempDir()
	var imports []time.Duration
	for first := 0; first < documents; first += slice {
		var corpus strings.Builder
		for i := first; i < first+slice; i++ {
			r := records[i%len(records)]
			check(b, json.NewEncoder(&corpus).Encode(struct {
				ID         string   `json:"id"`
				Title      string   `json:"title"`
				Text       string   `json:"text"`
				Keyphrases []string `json:"keyphrases"`
			}{strconv.Itoa(i), r.Title, r.Text, r.Keyphrases}))
		}
		options := ImportOptions{Paths: []string{write(b, folder, "part.jsonl", corpus.String())}, Reviewed: true}
		imports = append(imports, timed(func() {
			importWith(b, desk, options)
			check(b, desk.Library.UpdateIndex(b.Context()))
		}))
	}
	// Medians of ten, since one slice may meet a merge of the index.
	b.ReportMetric(percentile(imports[:10], 50), "first-thousand-ms")
	b.ReportMetric(percentile(imports[len(imports)-10:], 50), "last-thousand-ms")
	check(b, desk.Library.Close())

	measure := func(name string, fn func() error) {
		b.ReportMetric(milliseconds(timed(func() { check(b, fn()) })), name+"-ms")
	}
	measure("open", func() error {
		reopen(b, desk)
		list(b, desk.Shelf(), View{})
		return nil
	})
	measure("open-index", func() error { return desk.Library.UpdateIndex(b.Context()) })
	browse(b, desk, records, documents)
	measure("topics", func() error { return second(desk.Insights(b.Context(), View{}, 20)) })
	measure("topics-again", func() error { return second(desk.Insights(b.Context(), View{}, 20)) })
	commonest := list(b, desk.Shelf(), View{}).Tags[0]
	b.ReportMetric(float64(commonest.Count), "renamed-documents")
	measure("rename", func() error { return second(desk.RenameTag(commonest.Label, "renamed")) })
	measure("undo", func() error { return second(desk.Undo()) })
	var memory runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&memory)
	b.ReportMetric(float64(memory.HeapAlloc>>20), "heap-MB")
	measure("remove-and-close", func() error { return errors.Join(desk.Remove([]library.ID{1}), desk.Library.Close()) })
	reopen(b, desk)
}

// browse searches for one to three words of a title as they are typed, completes
// tags, and lists related documents.
func browse(b *testing.B, desk *Desk, records []*read.Record, documents int) {
	random, times := rand.New(rand.NewPCG(1, 1)), map[string][]time.Duration{}
	measure := func(name string, fn func() error) {
		times[name] = append(times[name], timed(func() { check(b, fn()) }))
	}
	for range 200 {
		words := strings.Fields(records[random.IntN(len(records))].Title)
		words = words[random.IntN(len(words)):]
		query := strings.Join(words[:min(len(words), 1+random.IntN(3))], " ")
		measure("search", func() error {
			_, _, err := desk.Shelf().List(b.Context(), View{Query: query[:len(query)-random.IntN(min(len(query), 3))]}, 200)
			return err
		})
		measure("complete", func() error { return second(desk.Complete(query[:1+random.IntN(len(query))], 8)) })
		measure("related", func() error { return second(desk.Related(b.Context(), library.ID(1+random.IntN(documents)), 10)) })
	}
	for name, measured := range times {
		b.ReportMetric(percentile(measured, 50), name+"-p50-ms")
		b.ReportMetric(percentile(measured, 95), name+"-p95-ms")
	}
}

func second[T any](_ T, err error) error { return err }

func timed(fn func()) time.Duration {
	start := time.Now()
	fn()
	return time.Since(start)
}

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }

func percentile(times []time.Duration, p int) float64 {
	return milliseconds(slices.Sorted(slices.Values(times))[len(times)*p/100])
}
