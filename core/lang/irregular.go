package lang

import (
	"encoding/binary"
	"maps"
	"slices"
	"strings"

	"catchword/core/packed"
)

// irregulars mends the stems that rules get wrong, such as those of "children",
// "analyses" and Arabic broken plurals, with the stems of their lemmas.
type irregulars struct {
	offsets packed.Table
	stems   string // "stem>lemma " for each
}

func openIrregulars(data string) irregulars {
	parts, err := packed.Unpack(data)
	if err != nil {
		return irregulars{} // a language with no model
	}
	return irregulars{packed.OpenTable(parts["offsets"]), parts["stems"]}
}

func (r *irregulars) mend(stem string) string {
	if offset := r.offsets.Get(lexiconKey(stem)); offset != "" {
		mended, _, _ := strings.Cut(r.stems[packed.Uint32(offset):], " ")
		// The table keeps only part of each key, so make sure of the match.
		if original, lemma, _ := strings.Cut(mended, ">"); original == stem {
			return lemma
		}
	}
	return stem
}

// trainIrregulars maps a stem to another if most words that have it are nouns or
// adjectives whose lemma has the other.
func trainIrregulars(v *Vocabulary, material *Material) []byte {
	type pair struct{ stem, lemma string }
	totals, pairs := make(map[string]int), make(map[pair]int)
	for _, sentence := range material.Sentences {
		for _, word := range sentence.Words {
			form := v.whole(sentence.Text[word.Start:word.End])
			totals[form.Stem]++
			if lemma := v.whole(word.Lemma); (word.Tag == Noun || word.Tag == Adjective) && isInflection(form, lemma) {
				pairs[pair{form.Stem, lemma.Stem}]++
			}
		}
	}
	lemmas := make(map[string]string)
	for p, count := range pairs {
		if 3*count > 2*totals[p.stem] {
			lemmas[p.stem] = p.lemma
		}
	}
	var entries []packed.Entry
	var stems []byte
	for _, stem := range slices.Sorted(maps.Keys(lemmas)) {
		if _, chained := lemmas[lemmas[stem]]; !chained {
			entries = append(entries, packed.Entry{Key: lexiconKey(stem), Value: binary.LittleEndian.AppendUint32(nil, uint32(len(stems)))})
			stems = append(stems, stem+">"+lemmas[stem]+" "...)
		}
	}
	return packed.Pack(map[string][]byte{"offsets": packed.BuildTable(entries, 4), "stems": stems})
}

// isInflection leaves out the lemmas that spell out an abbreviation or replace
// the word, as "good" does "best".
func isInflection(form, lemma *Word) bool {
	if form.Stem == lemma.Stem || (form.Shape|lemma.Shape)&(Sign|HasDigit|Identifier|AllCapitals|HasHyphen) != 0 ||
		form.Letters < 3 || lemma.Letters > form.Letters+2 || strings.ContainsAny(form.Stem+lemma.Stem, " >.") {
		return false
	}
	shared := 0
	for _, letter := range lemma.Stem {
		if strings.ContainsRune(form.Folded, letter) {
			shared++
		}
	}
	return 3*shared >= 2*len([]rune(lemma.Stem))
}
