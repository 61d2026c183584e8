package train

import (
	"bufio"
	"compress/gzip"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"catchword/core/lang"
)

// readTreebanks reads every file of one split in a language's folder.
func readTreebanks(folder, split string) ([]lang.Sentence, error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, err
	}
	var all []lang.Sentence
	for _, entry := range entries {
		if strings.HasSuffix(entry.Name(), "."+split+".conllu.gz") {
			path := filepath.Join(folder, entry.Name())
			sentences, err := readTreebank(path)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", path, err)
			}
			all = append(all, sentences...)
		}
	}
	return all, nil
}

func readTreebank(path string) ([]lang.Sentence, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	unzipped, err := gzip.NewReader(file)
	if err != nil {
		return nil, err
	}
	return parseCoNLLU(unzipped)
}

// The columns of CoNLL-U that we use.
const (
	idColumn, formColumn, lemmaColumn, tagColumn, headColumn, miscColumn = 0, 1, 2, 3, 6, 9
)

// parseCoNLLU rebuilds each sentence's text from its forms, so that offsets are exact.
func parseCoNLLU(source io.Reader) ([]lang.Sentence, error) {
	var sentences []lang.Sentence
	var current sentenceBuilder
	lines := bufio.NewScanner(source)
	for number := 1; lines.Scan(); number++ {
		switch line := lines.Text(); {
		case strings.HasPrefix(line, "#"):
		case line == "":
			sentences = current.flush(sentences)
		default:
			columns := strings.Split(line, "\t")
			if len(columns) <= miscColumn {
				return nil, fmt.Errorf("line %d has %d columns, not 10", number, len(columns))
			}
			current.add(columns)
		}
	}
	return current.flush(sentences), lines.Err()
}

type sentenceBuilder struct {
	text  []byte
	words []lang.TaggedWord
	// start and end are those of the last token written; contracted is the id
	// of the last word within it.
	start, end, contracted int
}

func (b *sentenceBuilder) add(columns []string) {
	if _, last, isRange := strings.Cut(columns[idColumn], "-"); isRange {
		b.write(columns)
		b.contracted, _ = strconv.Atoi(last)
		return
	}
	id, err := strconv.Atoi(columns[idColumn])
	if err != nil {
		return // an empty node, such as 8.1
	}
	word := lang.TaggedWord{
		Tag: min(lang.ParseTag(columns[tagColumn]), lang.Punctuation),
		// Finnish and Dutch lemmas mark the joints of compounds.
		Lemma: strings.ReplaceAll(strings.ReplaceAll(columns[lemmaColumn], "#", ""), "_", ""),
	}
	if id > b.contracted {
		b.write(columns)
	}
	word.Start, word.End = b.start, b.end
	// A contraction whose words can be read off it, such as "world's", gives each its own place.
	if form := columns[formColumn]; id < b.contracted && len(form) < b.end-b.start && strings.HasPrefix(string(b.text[b.start:b.end]), form) {
		if rest := string(b.text[b.start+len(form) : b.end]); strings.HasPrefix(rest, "'") || strings.HasPrefix(rest, "’") {
			word.End = b.start + len(form)
			b.start = word.End
		}
	}
	head, _ := strconv.Atoi(columns[headColumn])
	word.Head = head - 1
	b.words = append(b.words, word)
}

func (b *sentenceBuilder) write(columns []string) {
	b.start = len(b.text)
	b.text = append(b.text, columns[formColumn]...)
	b.end = len(b.text)
	if !strings.Contains(columns[miscColumn], "SpaceAfter=No") {
		b.text = append(b.text, ' ')
	}
}

func (b *sentenceBuilder) flush(sentences []lang.Sentence) []lang.Sentence {
	if len(b.words) > 0 {
		sentences = append(sentences, lang.Sentence{Text: string(b.text), Words: b.words})
	}
	*b = sentenceBuilder{}
	return sentences
}
