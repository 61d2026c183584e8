package lang

import (
	"strings"
	"sync"
)

// maxKeyWords bounds the memory that Key keeps for one language.
const maxKeyWords = 50_000

var keys struct {
	sync.Mutex
	vocabularies map[string]*Vocabulary
}

// Key returns a text that is the same for phrases that differ only in case,
// spelling or inflection, such as "Solar Panels" and "solar panel". It is safe
// for concurrent use.
func Key(code, phrase string) string {
	keys.Lock()
	defer keys.Unlock()
	v := keys.vocabularies[code]
	if v == nil || v.Size() > maxKeyWords {
		if keys.vocabularies == nil {
			keys.vocabularies = make(map[string]*Vocabulary)
		}
		v = Bundled().NewVocabulary(code)
		keys.vocabularies[code] = v
	}
	var parts []string
	for _, token := range v.Words(phrase) {
		parts = append(parts, v.Form(token.Word))
	}
	return strings.Join(parts, " ")
}

// Form is a word without its case, spelling and inflection, and with spaces for its hyphens.
func (v *Vocabulary) Form(word *Word) string {
	if word.Is(Sign|Number|Identifier) || word.Case == UpperCase {
		return word.Folded
	}
	if word.form == "" {
		parts := strings.Split(word.Folded, "-")
		for i, part := range parts {
			parts[i] = v.uninflected(part)
		}
		word.form = strings.Join(parts, " ")
	}
	return word.form
}
