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
	most     int
	readings readings
}

// readings is how many times the network reads each document in each round, on average.
type readings [2]float64

// corpora are those that the bundled models learn from. Left out are the ones
// kept for testing vocabularies, and two whose gold is no summary of the text.
var corpora = []corpus{
	{"acm", "en", feature.Author, 5, 9000, readings{0.45, 0.55}},
	{"papyrus-en", "en", feature.Author, 4, 6000, readings{0.13, 0.25}},
	{"krapivin", "en", feature.Author, 1.2, 300, readings{0.8, 1}},
	{"krapivin-abstracts", "en", feature.Author, 1, 1827, readings{0.6, 0.4}},
	{"inspec", "en", feature.Index, 3, 1000, readings{4, 5}},
	{"semeval2010", "en", feature.Index, 1.5, 144, readings{3, 4}},
	{"citeulike180", "en", feature.Tags, 0.4, 126, readings{0.5, 0.5}},
	{"papyrus-fr", "fr", feature.Author, 4, 6000, readings{0.2, 0.22}},
	{"scielo-pt", "pt", feature.Author, 1, 811, readings{1.3, 2}},
	{"pt-bn", "pt", feature.Index, 0.1, 100, readings{1, 1}},
	{"wicc", "es", feature.Author, 0.8, 444, readings{0.7, 1.3}},
	{"dhd", "de", feature.Author, 1, 670, readings{0.7, 0.8}},
	{"ru-news", "ru", feature.Tags, 1, 411, readings{1, 0.8}},
	{"akec", "ar", feature.Index, 0.4, 100, readings{3, 2}},
	{"arabic-wiki", "ar", feature.Author, 0.8, 191, readings{1.5, 1}},
}

// news is the only English prose here that is not science. Its crowd marked some
// fifty words and phrases a story, so only the network reads it, and only the
// phrases of several words count.
var news = corpus{name: "kpcrowd", lang: "en", style: feature.Index, readings: readings{0, 2}}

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
