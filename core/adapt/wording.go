package adapt

import (
	"slices"
	"strings"

	"catchword/core/lang"
	"catchword/core/packed"
)

// wording is a phrase as the memory knows it, in one language. Prepositions and
// articles do not count, since indexers drop them: "recherche information".
type wording struct {
	// form is shared by inflections, and root also by derivations.
	form, root uint32
	stems      []uint32
}

func wordingOf(v *lang.Vocabulary, words []lang.Token) wording {
	var w wording
	var form, root uint64
	for i := range words {
		if word := words[i].Word; !word.IsGrammatical() || len(words) == 1 {
			letters := strings.ReplaceAll(lang.StripAccents(v.Form(word)), " ", "")
			form, root = lang.NewFingerprint(letters).After(form), word.Fingerprint.After(root)
			w.stems = append(w.stems, short(word.Fingerprint.Hash))
		}
	}
	w.form, w.root = short(form), short(root)
	return w
}

func short(hash uint64) uint32 { return uint32(packed.Mix(hash, 0)) }

// sharedStems counts the stems of w that the other has too.
func (w *wording) sharedStems(other *wording) (shared int) {
	for _, stem := range w.stems {
		if slices.Contains(other.stems, stem) {
			shared++
		}
	}
	return shared
}
