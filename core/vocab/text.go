package vocab

import (
	"unicode"
	"unicode/utf8"

	"catchword/core/lang"
	"catchword/core/phrase"
)

// Fit says how closely a word of a text is that of a label.
type Fit uint8

// The fits, from the closest.
const (
	// Whole words have the same stem.
	Whole Fit = iota
	// Loose ones differ by an ending that the stemmer does not know, by case, or by a space.
	Loose
	// Head and Modifier are the last and the first part of a compound.
	Head
	Modifier
)

// tellingStem is the fewest letters in a stem by which a word alone stands for a label of its family.
const tellingStem = 5

// textWord is a term at its place in a text.
type textWord struct {
	token, sentence int32
	// run numbers the stretches between punctuation marks.
	run int32
	// solid counts the words up to here that are no fillers, and conjunctions the conjunctions.
	solid, conjunctions int32
	form                uint32
	// lowly says that it is written as an ordinary word, and not as a name.
	lowly bool
	// vague says that its stem is too short to show a kinship: "logs" and "logement" share one.
	vague bool
}

// place is where a key stands: one word, or two that could be written as one.
type place struct {
	first, last int32
	fit         Fit
}

// sense is a key that a term may stand for.
type sense struct {
	key key
	fit Fit
}

// reading is a text as an index sees it. It is reused from one text to the next.
type reading struct {
	*index
	speller *speller
	// senses are those that the index knows, by the term's letters.
	senses map[string][]sense
	words  []textWord
	places map[key][]place
	keys   []key // in the order met
}

func newReading(x *index) *reading {
	return &reading{index: x, speller: newSpeller(x.code), senses: map[string][]sense{}, places: map[key][]place{}}
}

func (r *reading) read(a *phrase.Analysis) {
	if r.words, r.keys = r.words[:0], r.keys[:0]; len(r.senses) > maxSpellings {
		clear(r.senses)
	}
	clear(r.places)
	capitals := usesCapitals(a)
	var w textWord
	var previous *term
	for i := range a.Tokens {
		token := &a.Tokens[i]
		if token.At(lang.OpensSentence) {
			w.sentence++
		}
		if token.At(lang.OpensSentence|lang.Private) || token.Is(lang.Sign|lang.Identifier) && !joins(token) {
			w.run, previous = w.run+1, nil
		}
		if token.At(lang.Private) {
			continue
		}
		terms := r.speller.terms(token.Text)
		for j := range terms {
			t := &terms[j]
			w.token, w.form, w.lowly, w.vague = int32(i), t.form, isLowly(token, capitals), utf8.RuneCountInString(t.stem) < tellingStem
			if t.conjunction {
				w.conjunctions++
			} else if !t.filler || t.acronym && !token.At(lang.Shouted) {
				w.solid++
			}
			r.words = append(r.words, w)
			r.file(t, previous, token.At(lang.Shouted))
			previous = t
		}
	}
}

// joins reports whether a sign stands inside a label, as in "research & development".
func joins(sign *lang.Token) bool { return sign.Text == "&" || sign.Text == "-" || sign.Text == "'" }

func usesCapitals(a *phrase.Analysis) bool {
	for i := range a.Tokens {
		if a.Tokens[i].Is(lang.Capitalised) {
			return true
		}
	}
	return false
}

func isLowly(token *lang.Token, textUsesCapitals bool) bool {
	if token.Is(lang.AnyCapital) {
		return token.At(lang.CaseForced) && token.Case == lang.LowerCase
	}
	first, _ := utf8.DecodeRuneInString(token.Text)
	return unicode.IsLower(first) && (textUsesCapitals || token.Case == lang.LowerCase)
}

// file notes the last word under each key that it may stand for.
func (r *reading) file(t, previous *term, shouted bool) {
	at := int32(len(r.words) - 1)
	own, capitals := Whole, Loose
	if t.acronym && !shouted {
		own, capitals = Loose, Whole
		r.words[at].form = acronymKey(t.letters)
	}
	// "AIDS" is not "aid" nor "us" the "US", but "Covid" may be "COVID".
	if isWord := t.common || t.stop; !isWord || own == Whole {
		r.note(t.key, place{at, at, own})
	}
	if isWord := t.common || t.stop; len(t.letters) <= 2*longestAcronym && (capitals == Whole || !isWord) {
		r.note(acronymKey(t.letters), place{at, at, capitals})
	}
	for _, s := range r.sensesOf(t) {
		r.note(s.key, place{at, at, s.fit})
	}
	if previous != nil && !previous.stop && !t.stop {
		r.note(joinedKey(*previous, *t), place{at - 1, at, Loose})
	}
}

func (r *reading) note(k key, p place) {
	places := r.places[k]
	if places == nil {
		if r.uses(k) == 0 && p.fit != Whole { // A whole word may be a qualifier's.
			return
		}
		r.keys = append(r.keys, k)
	}
	r.places[k] = append(places, p)
}

// sensesOf finds the labels' stems at both ends of a word, in a language that has compounds.
func (r *reading) sensesOf(t *term) []sense {
	const shortestPart, shortestRest, longestEnding, longestCompound = 4, 3, 4, 100
	if !compounding[r.code] || t.stop || len(t.letters) <= shortestPart || len(t.letters) > longestCompound {
		return nil
	}
	senses, known := r.senses[t.letters]
	if known {
		return senses
	}
	try := func(part string, fit Fit) {
		if k := keyOf(part); k != t.key && r.uses(k) > 0 {
			senses = append(senses, sense{k, fit})
		}
	}
	stemEnd := min(len(t.stem), len(t.letters))
	for end := shortestPart; end <= len(t.letters); end++ {
		fit := Modifier
		if end >= stemEnd-1 || end > shortestPart && len(t.letters)-end <= longestEnding && end >= stemEnd-2 {
			fit = Loose
		}
		try(t.letters[:end], fit)
		for start := shortestRest; end >= stemEnd-1 && start <= end-shortestPart; start++ {
			try(t.letters[start:end], Head)
		}
	}
	r.senses[t.letters] = senses
	return senses
}
