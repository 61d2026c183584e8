package method

import (
	"errors"
	"fmt"

	"catchword/core/lang"
	"catchword/core/phrase"
)

// Needs is a set of things that a method works from.
type Needs uint8

// The needs.
const (
	// NeedsTagger is for methods that go by parts of speech.
	NeedsTagger Needs = 1 << iota
	NeedsEnglish
	// NeedsCollection is for methods that do better with Surroundings.Collection.
	NeedsCollection
	// NeedsOnlyText is for methods that learn from documents with no keyphrases.
	NeedsOnlyText
)

// Has reports whether the set holds the need.
func (n Needs) Has(need Needs) bool { return n&need != 0 }

// ErrLanguage means that a method cannot work in a document's language.
var ErrLanguage = errors.New("deep and quick work in every language")

// admit refuses a language that the method cannot work in. A text too short to
// have a language gets the benefit of the doubt.
func (i *Info) admit(a *phrase.Analysis) error {
	switch code := a.Vocabulary.Language.Code; {
	case code == lang.Unknown || len(a.Candidates) == 0:
	case i.Needs.Has(NeedsEnglish) && code != "en":
		return fmt.Errorf("%s is English only, and this text is in %s; %w", i.Name, lang.Name(code), ErrLanguage)
	case i.Needs.Has(NeedsTagger) && !a.Vocabulary.Tagged():
		return fmt.Errorf("%s needs a part-of-speech tagger, and there is none for %s; %w", i.Name, lang.Name(code), ErrLanguage)
	}
	return nil
}
