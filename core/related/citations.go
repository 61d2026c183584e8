package related

import (
	"cmp"
	"context"
	"iter"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"catchword/core/lang"
	"catchword/core/phrase"
	"catchword/core/read"
)

// Citations are the sentences around a document's links to other works.
type Citations struct {
	// Cited are those in which others cite it, and Citing those in which it cites others.
	Cited, Citing []string
}

// A shorter title than leastTitleWords, such as "Annual report", stands in references to other works too.
const leastTitleWords = 3

var (
	numbered   = regexp.MustCompile(`\[(\d{1,3}(?:\s*[,;–-]\s*\d{1,3})*)\]`)
	authorYear = regexp.MustCompile(`\p{Lu}\pL+(?: et al\.?)?(?:,? [(\[]|, | )(?:19|20)\d\d[a-z]?[)\];]`)
	label      = regexp.MustCompile(`^\[?(\d{1,3})[\].)]`)
	year       = regexp.MustCompile(`\b(?:19|20)\d\d`)
)

// CitationsOf returns a record's own contexts. For any other document, it finds
// the sentences with citations, and asks the collection, which may be nil, who cites it.
func CitationsOf(ctx context.Context, a *phrase.Analysis, collection Collection) (Citations, error) {
	doc := a.Doc
	if len(doc.Cited)+len(doc.Citing) > 0 {
		return Citations{doc.Cited, doc.Citing}, nil
	}
	var found Citations
	for sentence := range sentences(doc.Text, a.Tokens) {
		if strings.ContainsAny(sentence, "])") && (numbered.MatchString(sentence) || authorYear.MatchString(sentence)) {
			found.Citing = append(found.Citing, sentence)
		}
	}
	title := plainWords(doc.Title)
	if collection == nil || len(strings.Fields(title)) < leastTitleWords {
		return found, nil
	}
	citers, err := collection.Citing(ctx, doc)
	for _, citer := range citers {
		if entry := referenceTo(citer, title); entry != "" && citer.Text != doc.Text {
			found.Cited = append(found.Cited, sentencesCiting(citer, a.Vocabulary.Language.Code, citesEntry(entry))...)
		}
	}
	slices.Sort(found.Cited) // whatever the order of the collection
	return found, cmp.Or(err, ctx.Err())
}

func sentences(text string, tokens []lang.Token) iter.Seq[string] {
	return func(yield func(string) bool) {
		start := 0
		for i := range tokens {
			if i+1 == len(tokens) || tokens[i+1].At(lang.OpensSentence) {
				if !yield(text[tokens[start].Start:tokens[i].End]) {
					return
				}
				start = i + 1
			}
		}
	}
}

// plainWords is a text's words in lower case, each between spaces.
func plainWords(text string) string {
	return " " + strings.Join(strings.FieldsFunc(strings.ToLower(text), isGap), " ") + " "
}

func isGap(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }

// references yields the entries of a document's bibliography.
func references(doc *read.Document) iter.Seq[string] {
	return paragraphs(doc, func(kind read.Kind) bool { return kind == read.References })
}

func paragraphs(doc *read.Document, wanted func(read.Kind) bool) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, section := range doc.Sections {
			if !wanted(section.Kind) {
				continue
			}
			for line := range strings.SplitSeq(doc.Text[section.Start:section.End], "\n") {
				if !yield(line) {
					return
				}
			}
		}
	}
}

func referenceTo(citer *read.Document, title string) string {
	for entry := range references(citer) {
		if strings.Contains(plainWords(entry), title) {
			return strings.TrimSpace(entry)
		}
	}
	return ""
}

// citesEntry returns a test of whether a text cites a reference: by its number, or
// else by its year and one of its first three words, among which is the first author's surname.
func citesEntry(entry string) func(text string) bool {
	if match := label.FindStringSubmatch(entry); match != nil {
		number, _ := strconv.Atoi(match[1]) // It is digits.
		return func(text string) bool { return citesNumber(text, number) }
	}
	published, names := year.FindString(entry), strings.FieldsFunc(entry, isGap)
	names = slices.DeleteFunc(names[:min(len(names), 3)], func(name string) bool { return len(name) < 2 || name == strings.ToLower(name) })
	return func(text string) bool {
		return published != "" && strings.Contains(text, published) &&
			slices.ContainsFunc(strings.FieldsFunc(text, isGap), func(word string) bool { return slices.Contains(names, word) })
	}
}

func citesNumber(text string, number int) bool {
	for _, match := range numbered.FindAllStringSubmatch(text, -1) {
		for part := range strings.FieldsFuncSeq(match[1], func(r rune) bool { return r == ',' || r == ';' }) {
			ends := strings.FieldsFunc(part, isGap)
			first, _ := strconv.Atoi(ends[0]) // They are digits.
			last, _ := strconv.Atoi(ends[len(ends)-1])
			if first <= number && number <= last {
				return true
			}
		}
	}
	return false
}

func sentencesCiting(citer *read.Document, code string, cites func(string) bool) (found []string) {
	vocabulary := lang.Bundled().NewVocabulary(code)
	for paragraph := range paragraphs(citer, read.Kind.Content) {
		if !cites(paragraph) {
			continue
		}
		for sentence := range sentences(paragraph, vocabulary.Words(paragraph)) {
			if cites(sentence) {
				found = append(found, sentence)
			}
		}
	}
	return found
}
