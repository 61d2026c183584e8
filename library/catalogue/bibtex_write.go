package catalogue

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"catchword/core/read/markup"
)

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
	added, main := keywordList(item.lacking(bibSubjects(entry), false)), entry.field("keywords")
	var out strings.Builder
	done := 0
	for _, f := range entry.fields {
		if !slices.Contains(keywordFields, f.name) {
			continue
		}
		terms, separator := splitKeywords(f.value)
		kept := slices.DeleteFunc(slices.Clone(terms), func(term string) bool { return slices.ContainsFunc(subjectsOf(markup.FromTeX(term)), item.drops) })
		if f.start == main.start {
			kept = append(kept, added...)
		}
		if !slices.Equal(kept, terms) {
			out.WriteString(source[done:f.from] + "{" + joinKeywords(kept, separator) + "}")
			done = f.to
		}
	}
	if len(added) > 0 && main.name == "" {
		at := len(strings.TrimRight(source[:entry.end], " \t\n,"))
		if n := len(entry.fields); n > 0 {
			at = entry.fields[n-1].to
		}
		out.WriteString(source[done:at] + ",\n  keywords = {" + strings.Join(added, ", ") + "}")
		done = at
	}
	return out.String() + source[done:]
}

func joinKeywords(terms []string, separator string) string {
	var list []string
	for _, term := range terms {
		// A backslash at its end would escape the separator.
		if term = strings.TrimRight(strings.TrimSpace(term), `\`); len(splitTop(term, ";")) > 1 {
			term = "{" + term + "}"
		}
		if term != "" {
			list = append(list, term)
		}
	}
	return strings.Join(list, separator+" ")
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

var linkBraces = strings.NewReplacer("{", "%7B", "}", "%7D", `\`, "%5C")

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
	entry.WriteString("@misc{" + e.newKey(item))
	add("title", tex(item.Title))
	add("author", strings.Join(authors, " and "))
	add("year", yearText(item.Year))
	add("abstract", tex(item.Abstract))
	add("language", item.Lang)
	add("doi", linkBraces.Replace(item.DOI))
	add("url", linkBraces.Replace(item.URL))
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
