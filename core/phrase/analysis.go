// Package phrase finds a document's candidate phrases, with their variants and
// occurrences, and writes them as a person would.
package phrase

import (
	"context"
	"slices"
	"strings"
	"unicode/utf8"

	"catchword/core/lang"
	"catchword/core/read"
	"catchword/core/read/cue"
)

// Analysis is the one reading of a document that every method works from.
type Analysis struct {
	Doc        *read.Document
	Vocabulary *lang.Vocabulary
	// Tokens are those of the sections that may supply phrases.
	Tokens []lang.Token
	// Roles says what each token may be in a phrase.
	Roles []Role
	// The first TitleTokens tokens are the title.
	TitleTokens int
	// Candidates are in the order of their first occurrence.
	Candidates []Candidate

	stems   []StemUse // by StemID
	stemIDs []int32   // those in use
	finder  *finder
	nouns   nounPhrases
}

// StemUse is how the document uses the words with one stem.
type StemUse struct {
	Count int32
	// First is the index of the first token.
	First int32
	// Lower, Capitalised and Upper count the tokens whose case is the writer's choice.
	Lower, Capitalised, Upper int32
	// Nominal counts the tokens that were tagged as nouns or adjectives.
	Nominal int32
	// Compounds counts the tokens that have another word of a phrase beside them.
	Compounds int32
	// Labels says that it numbers parts of the document, as "Figure" does.
	Labels bool
}

// Use returns how the document uses the word's stem.
func (a *Analysis) Use(word *lang.Word) *StemUse { return &a.stems[word.StemID] }

// Analyzer analyses documents, one at a time, and is faster for having met
// their words before. Its results do not depend on that.
type Analyzer struct {
	models       *lang.Models
	vocabularies map[string]*lang.Vocabulary
	analysis     Analysis
	finder       finder
}

// NewAnalyzer returns an analyzer that uses the given language models.
func NewAnalyzer(models *lang.Models) *Analyzer {
	return &Analyzer{models: models, vocabularies: make(map[string]*lang.Vocabulary)}
}

// maxRemembered is the number of words, some 100 MB, past which an analyzer
// starts afresh.
const maxRemembered = 250_000

// Vocabulary returns the analyzer's vocabulary for a language.
func (z *Analyzer) Vocabulary(code string) *lang.Vocabulary {
	remembered := 0
	for _, vocabulary := range z.vocabularies {
		remembered += vocabulary.Size()
	}
	if remembered > maxRemembered {
		clear(z.vocabularies)
	}
	if z.vocabularies[code] == nil {
		z.vocabularies[code] = z.models.NewVocabulary(code)
	}
	return z.vocabularies[code]
}

// Analyse reads a document in the language with the code. The result is valid
// until the next call.
func (z *Analyzer) Analyse(ctx context.Context, doc *read.Document, code string) (*Analysis, error) {
	a := &z.analysis
	a.Doc, a.Vocabulary = doc, z.Vocabulary(code)
	a.finder, a.nouns.marked, a.nouns.found = &z.finder, false, false
	const bytesPerToken = 5
	a.Tokens, a.TitleTokens = slices.Grow(a.Tokens[:0], len(doc.Text)/bytesPerToken), 0
	for _, section := range doc.Sections {
		if !section.Kind.Content() {
			continue
		}
		opensDocument := len(a.Tokens) == 0
		if err := z.addSection(ctx, section); err != nil {
			return nil, err
		}
		if section.Kind == read.Title && opensDocument {
			a.TitleTokens = len(a.Tokens)
		}
	}
	a.countStems()
	a.assignRoles()
	a.strikeCitations()
	a.strikeLabels()
	a.countCompounds()
	return a, z.finder.find(ctx, a)
}

func (z *Analyzer) addSection(ctx context.Context, section read.Section) error {
	a := &z.analysis
	if section.Kind != read.Title && cue.Heading(section.Heading) != cue.None {
		section.Start += len(section.Heading) // "Introduction" says nothing of the subject
	}
	for start, end := range passages(a.Doc.Text, section.Start, section.End) {
		if err := ctx.Err(); err != nil {
			return err
		}
		before := len(a.Tokens)
		a.Tokens = a.Vocabulary.AppendParagraph(a.Tokens, a.Doc.Text, start, end)
		if z.isForeign(a.Tokens[before:], a.Doc.Text[start:end]) {
			a.Tokens = a.Tokens[:before]
		}
	}
	return nil
}

// passages yields the paragraphs and table cells of text[start:end]. An endless
// one comes in parts, so that the work can be cancelled between them.
func passages(text string, start, end int) func(yield func(start, end int) bool) {
	const longest = 1 << 17
	return func(yield func(int, int) bool) {
		for start < end {
			part := text[start:min(end, start+longest)]
			if line := strings.IndexByte(part, '\n'); line >= 0 {
				part = part[:line+1]
			} else if len(part) == longest {
				part = part[:lastBreak(part)]
			}
			for cell := range strings.SplitAfterSeq(part, "\t") {
				if !yield(start, start+len(cell)) {
					return
				}
				start += len(cell)
			}
		}
	}
}

// lastBreak returns the last place where the text can be cut with least harm.
func lastBreak(text string) int {
	for _, separator := range []string{". ", "。", " "} {
		if at := strings.LastIndex(text, separator); at >= 0 {
			return at + len(separator)
		}
	}
	end := len(text) - 1
	for end > 1 && !utf8.RuneStart(text[end]) {
		end--
	}
	return end
}

// isForeign recognises a paragraph in another language, whose words would all
// pass for rare nouns. The detector is asked only if stop words are lacking.
func (z *Analyzer) isForeign(paragraph []lang.Token, text string) bool {
	const leastWords = 20
	words, stops := 0, 0
	for i := range paragraph {
		if token := &paragraph[i]; token.Is(lang.Stop) && token.Letters > 1 {
			stops++
		} else if !token.Is(lang.Sign | lang.Number) {
			words++
		}
	}
	if words < leastWords || 6*stops >= words || 2*len(text) > len(z.analysis.Doc.Text) {
		return false
	}
	code := z.models.Detect(text)
	return code != z.analysis.Vocabulary.Language.Code && z.models.Tagged(code) && z.hasProse(code, text)
}

// hasProse reports whether the text has the stop words of running text in the language.
func (z *Analyzer) hasProse(code, text string) bool {
	if z.vocabularies[code] == nil {
		z.vocabularies[code] = z.models.NewVocabulary(code)
	}
	tokens, stops := z.vocabularies[code].Words(text), 0
	for i := range tokens {
		if tokens[i].Is(lang.Stop) && tokens[i].Letters > 1 {
			stops++
		}
	}
	return 6*stops >= len(tokens)
}

func (a *Analysis) countStems() {
	for _, id := range a.stemIDs {
		a.stems[id] = StemUse{}
	}
	a.stemIDs = a.stemIDs[:0]
	if missing := a.Vocabulary.Stems() - len(a.stems); missing > 0 {
		a.stems = append(a.stems, make([]StemUse, missing)...)
	}
	for i := range a.Tokens {
		token := &a.Tokens[i]
		use := a.Use(token.Word)
		if use.Count++; use.Count == 1 {
			use.First, a.stemIDs = int32(i), append(a.stemIDs, token.StemID)
		}
		if token.Tag <= lang.Adjective {
			use.Nominal++
		}
		switch {
		case !token.Is(lang.AnyCapital):
			use.Lower++
		case token.Is(lang.AllCapitals) && !token.At(lang.Shouted):
			use.Upper++
		case !token.At(lang.CaseForced):
			use.Capitalised++
		}
	}
}

func (a *Analysis) countCompounds() {
	for i := range a.Tokens {
		if a.Continues(i) || a.Continues(i+1) {
			a.Use(a.Tokens[i].Word).Compounds++
		}
	}
}

// Language returns the code of the main language of the sections that may
// supply phrases.
func Language(models *lang.Models, doc *read.Document) string {
	const perSection = 4000
	var content []string
	total := 0
	for _, section := range doc.Sections {
		if section.Kind.Content() {
			content, total = append(content, doc.Text[section.Start:section.End]), total+section.End-section.Start
		}
	}
	// Sampling the text in place is right whenever it is nearly all content.
	if total == 0 || 10*total >= 9*len(doc.Text) {
		return models.Detect(doc.Text)
	}
	for i, text := range content {
		content[i] = text[:min(len(text), max(perSection, len(text)/16))]
	}
	return models.Detect(strings.Join(content, "\n"))
}
