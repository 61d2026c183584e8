package vocab

import (
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"catchword/core/lang"
	"catchword/core/packed"
)

// longestAcronym is in bytes. A longer word in capitals is matched in any case.
const longestAcronym = 5

// compounding languages write a noun and its modifiers as one word.
var compounding = map[string]bool{"de": true, "nl": true, "sv": true, "da": true, "no": true, "nb": true, "fi": true, "et": true, "hu": true, "is": true}

// key is the hash of a stem, or of an acronym's letters.
type key = uint32

func keyOf(stem string) key { return key(packed.Mix(packed.Hash(0, stem), 0)) }

func acronymKey(letters string) key { return keyOf("^" + letters) }

// term is a word, or a part of a hyphenated one, as labels and texts are compared.
type term struct {
	// letters is the word, and stem its start, both in lower case and without accents.
	letters, stem string
	key           key
	// form is shared by a word's inflections, where key is by its derivations too.
	form uint32
	// A filler is a preposition or an article, which may come and go inside a label.
	filler, conjunction, stop, acronym bool
	// common says that running text has it in lower case.
	common bool
}

// speller cuts words into terms by the rules of one language. It is for one goroutine.
type speller struct {
	language *lang.Vocabulary
	known    map[string][]term
}

func newSpeller(code string) *speller {
	return &speller{lang.Bundled().NewVocabulary(code), map[string][]term{}}
}

// maxSpellings bounds a speller's memory.
const maxSpellings = 100_000

var dashes = strings.NewReplacer("-", " ", "‐", " ", "–", " ", "/", " ")

// terms returns those of a text with no space in it.
func (s *speller) terms(word string) []term {
	terms, known := s.known[word]
	if known {
		return terms
	}
	if len(s.known) >= maxSpellings {
		*s = *newSpeller(s.language.Language.Code)
	}
	word = strings.Clone(word) // or the speller would keep the whole text alive
	for _, token := range s.language.Words(dashes.Replace(word)) {
		if !token.Is(lang.Sign) && token.Folded != "'s" {
			terms = append(terms, s.term(token.Word))
		}
	}
	s.known[word] = terms
	return terms
}

func (s *speller) term(word *lang.Word) term {
	lower := s.language.Lowered(word)
	form := s.language.Form(lower)
	t := term{
		letters: plain(lower.Folded), stem: plain(lower.Stem), form: keyOf(form), common: word.Case == lang.LowerCase,
		filler: lower.IsGrammatical() || lower.Is(lang.Article), conjunction: lower.Is(lang.Stop) && (lower.Usual == lang.Conjunction || isAnd(lower.Folded)),
		stop: lower.Is(lang.Stop),
	}
	if t.key = keyOf(t.stem); form[:max(len(form)-1, 0)] == t.stem {
		t.form = t.key // The rules for number leave "taxe" of "taxes".
	}
	if letters := strings.ReplaceAll(strings.TrimSuffix(word.Text, "s"), ".", ""); isAcronym(letters) {
		t.letters, t.acronym = strings.ToLower(letters), true
	}
	return t
}

// isAnd serves the languages that have no tagger.
func isAnd(word string) bool {
	return word == "ja" || word == "och" || word == "og" || word == "en" || word == "ve"
}

// asAcronym is the term as it matches in capitals only.
func (t term) asAcronym() term {
	return term{letters: t.letters, stem: t.letters, key: acronymKey(t.letters), form: acronymKey(t.letters), acronym: true}
}

func isAcronym(word string) bool {
	letters := utf8.RuneCountInString(word)
	return letters >= 2 && letters <= longestAcronym && !strings.ContainsFunc(word, func(r rune) bool { return !unicode.IsUpper(r) })
}

// spellers are for the occasional label that a user types.
var spellers struct {
	sync.Mutex
	byCode map[string]*speller
}

func withSpeller(code string, use func(*speller)) {
	spellers.Lock()
	defer spellers.Unlock()
	if spellers.byCode[code] == nil {
		if spellers.byCode == nil {
			spellers.byCode = map[string]*speller{}
		}
		spellers.byCode[code] = newSpeller(code)
	}
	use(spellers.byCode[code])
}

// isWord reports whether a text is an everyday word of a language, as "who" and "aids" are.
func isWord(text, code string) (is bool) {
	withSpeller(code, func(s *speller) {
		terms := s.terms(text)
		is = len(terms) == 1 && (terms[0].common || terms[0].stop)
	})
	return is
}

// wording is a label as it is looked for in a text.
type wording struct {
	terms []term
	// qualifier is what stands in brackets at its end.
	qualifier []term
	// named says that the qualifier is a name, as in "Reading (England)", and so the label is one too.
	named bool
	// coordinated says that it had a conjunction.
	coordinated bool
}

// SplitQualifier returns a label without the brackets at its end, and what they hold.
func SplitQualifier(label string) (bare, qualifier string) {
	for _, pair := range [...][2]string{{" (", ")"}, {" <", ">"}} {
		if at := strings.LastIndex(label, pair[0]); at > 0 && strings.HasSuffix(label, pair[1]) {
			return label[:at], label[at+len(pair[0]) : len(label)-len(pair[1])]
		}
	}
	return label, ""
}

func (s *speller) wording(label string, shouted bool) (w wording) {
	if shouted {
		label = s.language.Language.Lower(label)
	}
	bare, qualifier := SplitQualifier(label)
	var all []term
	for word := range strings.FieldsSeq(bare) {
		all = append(all, s.terms(word)...)
	}
	for i, t := range all {
		switch inner := i > 0 && i < len(all)-1; {
		case t.acronym:
			w.terms = append(w.terms, t.asAcronym())
		case inner && t.conjunction:
			w.coordinated = true
		case inner && t.filler, len(all) == 1 && t.stop:
		default:
			w.terms = append(w.terms, t)
		}
	}
	for word := range strings.FieldsSeq(qualifier) {
		for _, t := range s.terms(word) {
			if !t.stop {
				w.qualifier = append(w.qualifier, t)
			}
			first, _ := utf8.DecodeRuneInString(word)
			w.named = unicode.IsUpper(first) && !t.acronym && (!t.common || strings.HasSuffix(word, ".")) && !s.language.Language.CapitalNouns
		}
	}
	return w
}

func sumOfForms(terms []term) (sum uint32) {
	for _, t := range terms {
		sum += t.form
	}
	return sum
}
