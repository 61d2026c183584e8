package cue

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// IsByline reports whether a line under a title names its authors: it has
// initials, or several names, or opens with "by".
func IsByline(text string) bool {
	names := Names(text)
	return len(names) > 1 || len(names) == 1 && (shapeOf(text).initials > 0 || withoutBy(text) != text)
}

func withoutBy(text string) string {
	for _, opening := range [...]string{"by ", "von ", "par ", "por ", "di ", "author: ", "authors: ", "autor: ", "autores: ", "autore: ", "autori: "} {
		if opensWith(text, opening) {
			return text[len(opening):]
		}
	}
	return text
}

// Names returns the people in a line such as "Ana Lima1*, J. van Dam2 and Li
// Wei", or nothing if the line holds other words too.
func Names(text string) []string {
	if len(text) > 1000 || Year(text) > 0 || IsAffiliation(text) {
		return nil
	}
	var names, words []string
	valid := true
	flush := func() {
		if len(words) >= 2 && len(words) <= 7 {
			names = append(names, strings.Join(words, " "))
		} else if len(words) > 7 || len(words) == 1 && len(words[0]) > 4 && len(names) == 0 {
			valid = false
		}
		words = words[:0]
	}
	for field := range strings.FieldsFuncSeq(withoutBy(text), isNameSeparator) {
		for word := range strings.FieldsSeq(field) {
			first, _ := utf8.DecodeRuneInString(word)
			switch {
			case isConjunction(word):
				flush()
			case isNoName(word):
				return nil
			case strings.Trim(word, "IV") == "" && len(words) >= 2: // the mark of an affiliation
			case unicode.IsUpper(first) || isParticle(word) && len(words) > 0:
				words = append(words, word)
			case len(word) > 1:
				return nil
			}
		}
		flush()
	}
	if !valid {
		return nil
	}
	return names
}

func isNameSeparator(r rune) bool {
	return !unicode.IsLetter(r) && !unicode.IsMark(r) && !strings.ContainsRune(" .-'’", r)
}

// isNoName knows capitalised words that stand where names do.
func isNoName(word string) bool {
	switch strings.ToLower(word) {
	case "the", "of", "for", "in", "to", "research", "article", "review", "report", "systems", "technology", "science", "sciences", "engineering",
		"group", "journal", "information", "project", "international", "national", "annual", "part", "chapter", "version", "draft", "guide", "manual", "gmbh", "inc.", "ltd.":
		return true
	}
	return false
}

func isConjunction(word string) bool {
	switch word {
	case "and", "AND", "und", "et", "e", "y", "și", "şi", "en", "и", "och":
		return true
	}
	return false
}

func isParticle(word string) bool {
	switch word {
	case "de", "da", "do", "dos", "das", "del", "della", "di", "la", "le", "van", "von", "der", "den", "ter", "al", "el", "bin":
		return true
	}
	return strings.HasPrefix(word, "d'") || strings.HasPrefix(word, "d’") || strings.HasPrefix(word, "al-")
}

// NamesBeforeAddress returns the people in a line that goes on with their
// institution or their e-mail address.
func NamesBeforeAddress(text string) []string {
	end := 0
	for i, r := range text[:min(len(text), sample)] {
		beforeEmail := r == ' ' && hasEmail(strings.SplitN(text[i+1:], " ", 2)[0])
		if r == ',' || r == '\t' || r == '<' || r == '(' || beforeEmail {
			if len(Names(text[:i])) == 0 {
				break
			}
			end = i
		}
	}
	return Names(text[:end])
}
