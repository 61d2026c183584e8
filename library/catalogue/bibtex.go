package catalogue

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"catchword/core/read/cue"
	"catchword/core/read/draft"
	"catchword/core/read/markup"
)

var entryOpening = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^@\s*([a-zA-Z]+)\s*[{(]`) })

// nextEntry finds the next "@type{" that is in no comment. With atLineStart, it
// finds only one that starts a line. It returns the length of the text if there is none.
func nextEntry(text string, atLineStart bool) (at int, kind string) {
	for line := range strings.Lines(text) {
		for i := 0; i < len(line) && line[i] != '%'; i++ {
			if line[i] == '@' {
				if found := entryOpening().FindStringSubmatch(text[at+i : min(at+i+64, len(text))]); found != nil {
					return at + i, strings.ToLower(found[1])
				}
			}
			if atLineStart && line[i] > ' ' {
				break
			}
		}
		at += len(line)
	}
	return len(text), ""
}

func readBibTeX(text string) Records {
	return func(yield func(*Record, error) bool) {
		macros, line, comments := map[string]bibMacro{}, 1, commentSkipper{}
		// An unclosed brace takes no more than what lies before the next entry that starts a line.
		limit := 0
		skip := func(n int) { line, text, limit = line+strings.Count(text[:n], "\n"), text[n:], limit-n }
		for {
			start, kind := nextEntry(text, false)
			if skip(start); text == "" {
				return
			}
			if limit <= 0 {
				limit, _ = nextEntry(text[1:], true)
				limit++
			}
			if kind == "comment" || kind == "preamble" {
				skip(comments.length(text, limit))
				continue
			}
			entry, err := parseBibEntry(text[:limit], macros)
			var record *Record
			size := limit
			if err == nil {
				if size = entry.end + 1; kind == "string" {
					define(macros, entry, text[:size])
					skip(size)
					continue
				}
				record = describeBibTeX(entry, strings.Clone(text[:size]))
			} else {
				err = fmt.Errorf("line %d: %w", line, err)
			}
			if skip(size); !yield(record, err) {
				return
			}
		}
	}
}

// commentSkipper stops looking for the ends of comments in a file where many have none.
type commentSkipper struct{ unclosed int }

// length takes in entries that are commented out. A comment with no end reaches to the next entry.
func (c *commentSkipper) length(text string, nextEntry int) int {
	const reach, mostUnclosed = 1 << 20, 20
	if c.unclosed == mostUnclosed {
		return nextEntry
	}
	p := bibParser{text: text[:min(len(text), reach)], at: strings.IndexAny(text, "{(")}
	_, err := p.part()
	if err != nil {
		c.unclosed++
	}
	if err != nil || text[p.at-1] != '}' {
		return nextEntry
	}
	return p.at
}

func define(macros map[string]bibMacro, entry bibEntry, source string) {
	for _, f := range entry.fields {
		macros[f.name] = bibMacro{f.value, append(slices.Clip(entry.macros), strings.Clone(source))}
	}
}

var (
	keywordFields = []string{"keywords", "keyword", "author_keywords"}
	linkEscapes   = strings.NewReplacer(`\_`, "_", `\%`, "%", `\&`, "&", `\#`, "#", "{", "", "}", "")
	pathEscapes   = strings.NewReplacer(`$\backslash$`, "", `\:`, ":", `\;`, ";", `\\`, `\`, `{\_}`, "_", `\_`, "_")
)

func describeBibTeX(entry bibEntry, source string) *Record {
	text := func(names ...string) string { return markup.FromTeX(entry.field(names...).value) }
	r := &Record{
		ID: entry.key, Title: oneLine(text("title", "booktitle")), Abstract: text("abstract"),
		Year: cue.Year(text("year", "date")), Lang: draft.LanguageCode(text("langid", "language")),
		Originals: []Original{{Format: BibTeX, Text: source, Macros: entry.macros}},
	}
	if subtitle := oneLine(text("subtitle")); subtitle != "" {
		r.Title += ": " + subtitle
	}
	for _, name := range splitTop(oneLine(entry.field("author").value), " and ") {
		r.addAuthor(markup.FromTeX(name))
	}
	for _, name := range []string{"doi", "url"} {
		r.addLink(linkEscapes.Replace(entry.field(name).value))
	}
	for _, path := range bibFiles(entry.field("file", "pdf", "local-url").value) {
		r.addLink(path)
	}
	r.Subjects = bibSubjects(&entry)
	return r
}

func bibSubjects(entry *bibEntry) (subjects []Subject) {
	for _, f := range entry.fields {
		if slices.Contains(keywordFields, f.name) {
			terms, _ := splitKeywords(f.value)
			for _, term := range terms {
				subjects = append(subjects, subjectsOf(markup.FromTeX(term))...)
			}
		}
	}
	return subjects
}

func splitKeywords(list string) (terms []string, separator string) {
	if terms = splitTop(list, ","); len(terms) == 1 {
		if terms = splitTop(list, ";"); len(terms) > 1 {
			return terms, ";"
		}
	}
	return terms, ","
}

// bibFiles reads a plain path, or the "description:path:type" lists of JabRef, Zotero and Mendeley.
func bibFiles(list string) (paths []string) {
	for _, file := range splitTop(list, ";") {
		if parts := splitTop(strings.ReplaceAll(file, `$\backslash$:`, `\:`), ":"); len(parts) >= 3 {
			file = strings.Join(parts[1:len(parts)-1], ":")
		}
		paths = append(paths, pathEscapes.Replace(file))
	}
	return paths
}
