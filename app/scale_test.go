package app

import (
	"encoding/json"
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
// takes minutes, and then opens and searches the library. Run it with -benchtime 1x.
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

	var shelf *Shelf
	b.ReportMetric(milliseconds(timed(func() {
		var err error
		desk.Library, err = library.Open(desk.Library.Dir())
		check(b, err)
		shelf = NewShelf(desk.Library)
		list(b, shelf, View{})
	})), "open-ms")
	b.ReportMetric(milliseconds(timed(func() { check(b, desk.Library.UpdateIndex(b.Context())) })), "open-index-ms")
	var searches []time.Duration
	random := rand.New(rand.NewPCG(1, 1))
	for range 200 { // One to three words of a title, as they are typed.
		words := strings.Fields(records[random.IntN(len(records))].Title)
		words = words[random.IntN(len(words)):]
		query := strings.Join(words[:min(len(words), 1+random.IntN(3))], " ")
		searches = append(searches, timed(func() {
			_, _, err := shelf.List(b.Context(), View{Query: query[:len(query)-random.IntN(min(len(query), 3))]}, 200)
			check(b, err)
		}))
	}
	b.ReportMetric(percentile(searches, 50), "search-p50-ms")
	b.ReportMetric(percentile(searches, 95), "search-p95-ms")
	var memory runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&memory)
	runtime.KeepAlive(shelf)
	b.ReportMetric(float64(memory.HeapAlloc>>20), "heap-MB")
}

func timed(fn func()) time.Duration {
	start := time.Now()
	fn()
	return time.Since(start)
}

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }

func percentile(times []time.Duration, p int) float64 {
	return milliseconds(slices.Sorted(slices.Values(times))[len(times)*p/100])
}
