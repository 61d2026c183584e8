package catalogue

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"catchword/core/read/cue"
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
		macros, line := map[string]bibMacro{}, 1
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
				skip(commentLength(text, limit))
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

// commentLength takes in entries that are commented out.
func commentLength(text string, unclosed int) int {
	const reach = 1 << 20
	p := bibParser{text: text[:min(len(text), reach)], at: strings.IndexAny(text, "{(")}
	if _, err := p.part(); err != nil || text[p.at-1] != '}' {
		return unclosed
	}
	return p.at
}

func define(macros map[string]bibMacro, entry bibEntry, source string) {
	for _, f := range entry.fields {
		macros[f.name] = bibMacro{f.value, append(slices.Clip(entry.macros), strings.Clone(source))}
	}
}

var keywordFields = []string{"keywords", "keyword", "author_keywords"}

func describeBibTeX(entry bibEntry, source string) *Record {
	text := func(names ...string) string { return markup.FromTeX(entry.field(names...).value) }
	r := &Record{
		ID: entry.key, Title: oneLine(text("title", "booktitle")), Abstract: text("abstract"),
		Year: cue.Year(text("year", "date")), Lang: languageOf(text("langid", "language")),
		Originals: []Original{{Format: BibTeX, Text: source, Macros: entry.macros}},
	}
	if subtitle := oneLine(text("subtitle")); subtitle != "" {
		r.Title += ": " + subtitle
	}
	for _, name := range splitTop(oneLine(entry.field("author").value), " and ") {
		r.addAuthor(markup.FromTeX(name))
	}
	for _, name := range []string{"doi", "url"} {
		r.addLink(strings.NewReplacer(`\_`, "_", `\%`, "%", `\&`, "&", `\#`, "#", "{", "", "}", "").Replace(entry.field(name).value))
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
	unescape := strings.NewReplacer(`$\backslash$`, "", `\:`, ":", `\;`, ";", `\\`, `\`, `{\_}`, "_", `\_`, "_")
	for _, file := range splitTop(list, ";") {
		if parts := splitTop(strings.ReplaceAll(file, `$\backslash$:`, `\:`), ":"); len(parts) >= 3 {
			file = strings.Join(parts[1:len(parts)-1], ":")
		}
		paths = append(paths, unescape.Replace(file))
	}
	return paths
}

type bibTeXEncoder struct {
	bare
	keys map[string]bool
	// macros has the definition in force for each name.
	macros map[string]string
}

func (e *bibTeXEncoder) Append(out []byte, item *Item) ([]byte, error) {
	original := item.original(BibTeX)
	if original == nil {
		return append(out, e.newEntry(item)...), nil
	}
	macros := map[string]bibMacro{}
	for _, source := range original.Macros {
		entry, err := parseBibEntry(source, macros)
		if err != nil {
			return out, err
		}
		define(macros, entry, source)
		if name := entry.fields[0].name; e.macros[name] != source {
			out, e.macros[name] = append(out, source+"\n\n"...), source
		}
	}
	entry, err := parseBibEntry(original.Text, macros)
	if err != nil {
		return out, err
	}
	if key := strings.ToLower(entry.key); e.keys[key] && key != "" {
		item.warn("another entry has the key %s too", entry.key)
	} else {
		e.keys[key] = true
	}
	return append(out, withKeywords(original.Text, &entry, item)+"\n\n"...), nil
}

// withKeywords changes no byte of an entry outside its keywords.
func withKeywords(source string, entry *bibEntry, item *Item) string {
	added := keywordList(item.lacking(bibSubjects(entry), false))
	if len(added) > 0 && entry.field("keywords").name == "" {
		at := len(strings.TrimRight(source[:entry.end], " \t\n,"))
		if n := len(entry.fields); n > 0 {
			at = entry.fields[n-1].to
		}
		source, added = source[:at]+",\n  keywords = {"+strings.Join(added, ", ")+"}"+source[at:], nil
	}
	for _, f := range slices.Backward(entry.fields) {
		if !slices.Contains(keywordFields, f.name) {
			continue
		}
		terms, separator := splitKeywords(f.value)
		kept := slices.DeleteFunc(slices.Clone(terms), func(term string) bool { return slices.ContainsFunc(subjectsOf(markup.FromTeX(term)), item.drops) })
		if f.start == entry.field("keywords").start {
			kept = append(kept, added...)
		}
		if slices.Equal(kept, terms) {
			continue
		}
		for i, term := range kept {
			// A backslash at its end would escape the separator.
			if kept[i] = strings.TrimRight(strings.TrimSpace(term), `\`); len(splitTop(term, ";")) > 1 {
				kept[i] = "{" + kept[i] + "}"
			}
		}
		kept = slices.DeleteFunc(kept, func(term string) bool { return term == "" })
		source = source[:f.from] + "{" + strings.Join(kept, separator+" ") + "}" + source[f.to:]
	}
	return source
}

func keywordList(terms []Term) []string {
	list := names(terms)
	for i, name := range list {
		if list[i] = markup.ToTeX(name); strings.ContainsAny(name, ",;") {
			list[i] = "{" + list[i] + "}"
		}
	}
	return list
}

func (e *bibTeXEncoder) newEntry(item *Item) string {
	var entry strings.Builder
	add := func(name, value string) {
		if value != "" {
			entry.WriteString(",\n  " + name + " = {" + value + "}")
		}
	}
	tex := func(text string) string { return markup.ToTeX(oneLine(text)) }
	authors := make([]string, len(item.Authors))
	for i, author := range item.Authors {
		if authors[i] = tex(author); strings.Contains(author, " and ") || strings.Count(author, ",") > 1 {
			authors[i] = "{" + authors[i] + "}"
		}
	}
	verbatim := strings.NewReplacer("{", "%7B", "}", "%7D", `\`, "%5C")
	entry.WriteString("@misc{" + e.newKey(item))
	add("title", tex(item.Title))
	add("author", strings.Join(authors, " and "))
	add("year", yearText(item.Year))
	add("abstract", tex(item.Abstract))
	add("language", item.Lang)
	add("doi", verbatim.Replace(item.DOI))
	add("url", verbatim.Replace(item.URL))
	add("keywords", strings.Join(keywordList(item.all(false)), ", "))
	return entry.String() + "\n}\n\n"
}

// newKey is the record's key, as far as a citation key can hold it.
func (e *bibTeXEncoder) newKey(item *Item) string {
	stem := strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("-:./+", r) {
			return r
		}
		return '_'
	}, cmp.Or(item.ID, item.Key()))
	key := stem
	for n := len(e.keys); e.keys[strings.ToLower(key)]; n++ {
		key = stem + "-" + strconv.Itoa(n)
	}
	e.keys[strings.ToLower(key)] = true
	return key
}
