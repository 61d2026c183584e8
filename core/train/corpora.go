package train

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"catchword/core/feature"
	"catchword/core/read"
)

// corpus is a keyphrase corpus and its part in training.
type corpus struct {
	name, lang string
	style      feature.Style
	// weight is the corpus's share of the loss, whatever its size, so that the
	// large ones do not drown the rest.
	weight float32
	// most caps the documents that the trees are fitted to. All are counted.
	most int
	// readings is how many times the network reads each document, on average.
	readings float64
}

// corpora are those that the bundled models learn from. Left out are the ones
// kept for testing vocabularies, and two whose gold is no summary of the text.
var corpora = []corpus{
	{"acm", "en", feature.Author, 5, 9000, 0.45},
	{"papyrus-en", "en", feature.Author, 4, 6000, 0.13},
	{"krapivin", "en", feature.Author, 1.2, 300, 0.8},
	{"krapivin-abstracts", "en", feature.Author, 1, 1827, 0.6},
	{"inspec", "en", feature.Index, 3, 1000, 4},
	{"semeval2010", "en", feature.Index, 1.5, 144, 3},
	{"citeulike180", "en", feature.Tags, 0.4, 126, 0.5},
	{"papyrus-fr", "fr", feature.Author, 4, 6000, 0.2},
	{"scielo-pt", "pt", feature.Author, 1, 811, 1.3},
	{"pt-bn", "pt", feature.Index, 0.1, 100, 1},
	{"wicc", "es", feature.Author, 0.8, 444, 0.7},
	{"dhd", "de", feature.Author, 1, 670, 0.7},
	{"ru-news", "ru", feature.Tags, 1, 411, 1},
	{"akec", "ar", feature.Index, 0.4, 100, 3},
	{"arabic-wiki", "ar", feature.Author, 0.8, 191, 1.5},
}

// records reads one split. A corpus may have no dev split.
func (c corpus) records(data, split string) ([]*read.Record, error) {
	path := filepath.Join(data, "corpora", c.name, split+".jsonl.gz")
	if _, err := os.Stat(path); split == "dev" && errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var records []*read.Record
	for record, err := range read.Corpus(path) {
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		records = append(records, record)
	}
	return records, nil
}
