package lang

import (
	"strings"
	"unicode/utf8"

	"catchword/core/nn/unigram"
	"catchword/core/packed"
)

// Vocabulary tokenises text in one language and remembers each word that it
// meets. It is not safe for concurrent use.
type Vocabulary struct {
	Language *Language

	words  map[string]*Word
	stems  map[string]int32
	spare  []Word // allocated in bulk
	listed map[string]Shape

	inflections, spellings      []rewrite
	participles, gerunds, verbs []string
	lexicon                     lexicon
	irregulars                  irregulars
	tagger                      *tagger            // nil if the language has none
	segmenter                   *segmenter         // nil if spaces are enough
	pieces                      *unigram.Tokenizer // nil until a language needs a segmenter and has none
}

// NewVocabulary returns an empty vocabulary for the language with the code.
func (m *Models) NewVocabulary(code string) *Vocabulary {
	language := Lookup(code)
	v := &Vocabulary{
		Language:    language,
		words:       make(map[string]*Word),
		stems:       make(map[string]int32),
		listed:      language.listedWords(),
		inflections: language.inflections.parse(),
		spellings:   language.spellings.parse(),
		participles: strings.Fields(language.participles),
		verbs:       strings.Fields(language.verbs),
		gerunds:     strings.Fields(language.gerunds),
		lexicon:     lexicon{packed.OpenTable(m.parts[code+lexiconPart])},
		irregulars:  openIrregulars(m.parts[code+irregularPart]),
	}
	if data := m.parts[code+taggerPart]; data != "" {
		v.tagger = &tagger{weights: packed.OpenTable(data)}
	}
	if data := m.parts[code+segmenterPart]; data != "" {
		v.segmenter = &segmenter{weights: packed.OpenTable(data)}
	}
	return v
}

// listedWords reads the calendar and the stop list, which is in Snowball's
// format: comments start with | or #.
func (l *Language) listedWords() map[string]Shape {
	listed := make(map[string]Shape)
	for line := range strings.Lines(string(l.stopWords)) {
		if comment := strings.IndexAny(line, "|#"); comment >= 0 {
			line = line[:comment]
		}
		for word := range strings.FieldsSeq(line) {
			listed[l.fold(word)] |= Stop
		}
	}
	for word := range strings.FieldsSeq(l.particles + " " + l.possessives) {
		listed[word] |= Stop
	}
	for word := range strings.FieldsSeq(l.articles) {
		listed[word] |= Article
	}
	for word := range strings.FieldsSeq(l.calendar) {
		listed[word] |= Calendar
	}
	return listed
}

// Tagged reports whether tags come from a tagger, rather than from stop words alone.
func (v *Vocabulary) Tagged() bool { return v.tagger != nil }

// Size is the number of spellings remembered.
func (v *Vocabulary) Size() int { return len(v.words) }

// Stems is one more than the highest StemID given so far.
func (v *Vocabulary) Stems() int { return len(v.stems) }

// word returns the word with the spelling, which may hold several pieces.
func (v *Vocabulary) word(spelling string) *Word {
	if word := v.words[spelling]; word != nil {
		return word
	}
	spelling = strings.Clone(spelling) // or the vocabulary would keep the whole text alive
	word := v.describe(spelling)
	v.words[spelling] = word
	word.pieces = v.split(spelling, word)
	return word
}

// whole returns the word with the spelling, never split.
func (v *Vocabulary) whole(spelling string) *Word {
	key := " " + spelling // no token starts with a space
	word := v.words[key]
	if word == nil {
		word = v.describe(key[1:])
		v.words[key] = word
	}
	return word
}

// Lowered returns the word as it would be spelled in lower case.
func (v *Vocabulary) Lowered(word *Word) *Word {
	if word.lower == nil {
		if word.lower = v.word(v.Language.Lower(word.Text)); word.lower.pieces != nil {
			word.lower = v.whole(word.lower.Text)
		}
	}
	return word.lower
}

func (v *Vocabulary) describe(spelling string) *Word {
	if len(v.spare) == 0 {
		v.spare = make([]Word, 128)
	}
	word := &v.spare[0]
	v.spare = v.spare[1:]

	word.Text = Clean(spelling)
	word.Folded = v.Language.fold(word.Text)
	word.Letters = uint8(min(utf8.RuneCountInString(word.Text), 255))
	word.Usage = v.lexicon.usage(word.Folded)
	word.Shape = shapeOf(word.Text)
	if kind, size := classAt(spelling, 0); kind == sign && size == len(spelling) {
		word.Shape = Sign // even a footnote's ¹ or a ™, which clean up as characters
	}
	word.Stem = word.Folded
	if !word.Is(Sign | Number | Identifier) {
		word.Shape |= v.grammarOf(word)
		word.Stem = v.wordStem(word)
		if word.Case == UnknownCase && word.Is(Capitalised) && v.lexicon.usage(applyRewrites(v.inflections, word.Folded)).Case == LowerCase {
			word.Case = LowerCase
		}
	}
	word.Fingerprint = NewFingerprint(word.Stem)
	id, known := v.stems[word.Stem]
	if !known {
		id = int32(len(v.stems))
		v.stems[word.Stem] = id
	}
	word.StemID = id
	return word
}

// wordStem leaves short acronyms whole, so that AIDS is not "aid" and SVMs is SVM.
func (v *Vocabulary) wordStem(word *Word) string {
	if word.Letters <= 5 && !word.Is(HasHyphen) {
		if word.Is(AllCapitals) && word.Case != LowerCase {
			return word.Folded
		}
		if base, plural := strings.CutSuffix(word.Text, "s"); plural && word.Is(MixedCase) && shapeOf(base)&AllCapitals != 0 {
			return strings.TrimSuffix(word.Folded, "s")
		}
	}
	if word.Is(AllCapitals) && strings.HasSuffix(word.Folded, ".") {
		return strings.ReplaceAll(word.Folded, ".", "")
	}
	if letters := v.Language.stemLetters; letters > 0 && !word.Is(HasHyphen|HasDigit) {
		return prefix(v.stemOf(word.Folded), letters)
	}
	return v.stemOf(word.Folded)
}

func (v *Vocabulary) grammarOf(word *Word) Shape {
	shape := v.listed[word.Folded]
	if v.Language.LooseAccents && v.tagger == nil {
		shape |= v.listed[StripAccents(word.Folded)]
	}
	switch {
	case inList(v.Language.negations, word.Folded):
		shape = Negation
	case word.Usual.Nominal() && !v.Language.Unspaced:
		shape &^= Stop // borrowed stop lists hold words such as "stato" and "жизнь"
	case word.Usual > Particle && word.Usual != NoTag && word.tags != 0, word.Usual == Particle && !v.Language.Unspaced:
		shape |= Stop
	case v.tagger == nil && word.Letters <= v.Language.shortWord() && !word.Is(AllCapitals|HasDigit) && isCased(word.Folded):
		shape |= Stop
	}
	if v.Language.proclitics != "" {
		shape |= v.definiteness(word)
	}
	if hasEnding(word.Folded, v.participles) {
		shape |= Participle
	}
	if hasEnding(word.Folded, v.verbs) {
		shape |= Stop
	}
	if hasEnding(word.Folded, v.gerunds) {
		shape |= Gerund
	}
	return shape
}

// shortWord is the length up to which a word is taken for a function word, in a
// language with no tagger.
func (l *Language) shortWord() uint8 {
	if l.stopWords == nil && l.Code != "vi" { // Vietnamese writes each syllable apart
		return 3
	}
	return 2
}

func isCased(folded string) bool { return strings.ToUpper(folded) != folded }

func hasEnding(word string, endings []string) bool {
	for _, ending := range endings {
		if len(word) > len(ending) && strings.HasSuffix(word, ending) {
			return true
		}
	}
	return false
}
