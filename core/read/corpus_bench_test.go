package read_test

import (
	"path/filepath"
	"testing"

	"catchword/core/read"
)

// BenchmarkCorpus times unzipping, parsing and structuring together.
func BenchmarkCorpus(b *testing.B) {
	for _, name := range []string{"acm", "semeval2010", "krapivin", "akec", "ru-news"} {
		b.Run(name, func(b *testing.B) {
			path := filepath.Join(dataFolder(b), "corpora", name, "test.jsonl.gz")
			for b.Loop() {
				size := 0
				for record, err := range read.Corpus(path) {
					if err != nil {
						b.Fatal(err)
					}
					size += len(record.Document().Text)
				}
				b.SetBytes(int64(size))
			}
		})
	}
}
