package lang

import (
	"strings"
	"unicode/utf8"

	"catchword/core/packed"
)

// cliticGap is a place in a folded word where a clitic may end or start.
type cliticGap struct {
	at       int
	enclitic bool
}

// cliticGaps lists the places in order. Each leaves at least a letter for the host.
func (l *Language) cliticGaps(folded string) []cliticGap {
	var gaps []cliticGap
	for at := range folded {
		switch {
		case at == 0:
		case inList(l.enclitics, folded[at:]) && !isDefinite(folded[:at]):
			gaps = append(gaps, cliticGap{at, true})
		case inList(l.proclitics, folded[:at]):
			gaps = append(gaps, cliticGap{at, false})
		}
	}
	return gaps
}

// appendCliticFeatures describes a gap, above all by how much more common the
// word is without the clitic than with it.
func (v *Vocabulary) appendCliticFeatures(keys []uint64, folded string, gap cliticGap) []uint64 {
	clitic, host := folded[:gap.at], folded[gap.at:]
	near, whole := prefix, folded
	if gap.enclitic {
		clitic, host, near = host, clitic, suffix
		host = v.restoreEnding(host)
	} else {
		whole = suffix(clitic, 1) + host
		host = v.restoreArticle(clitic, host)
	}
	seen := func(word string) uint64 { return uint64(v.lexicon.usage(word).seen+11) / 12 }
	hostUsage := v.lexicon.usage(host)
	kind, own := uint64(0), packed.Hash(0, clitic)
	if gap.enclitic {
		kind = 1 << 8
	}
	for _, seed := range []uint64{kind, own + kind} {
		keys = append(keys,
			packed.Mix(seed, 0),
			packed.Mix(seed+1, uint64(min(utf8.RuneCountInString(host), 7))),
			packed.Mix(seed+2, seen(host)-seen(whole)),
			packed.Mix(seed+3, seen(host)),
			packed.Mix(seed+4, seen(article+whole)),
			packed.Mix(seed+5, seen("و"+whole)<<8|min(seen(whole), 4)),
			packed.Mix(seed+6, min(seen(article+host), 3)),
			packed.Mix(seed+7, hostUsage.classOnly()),
			packed.Hash(seed+8, near(host, 1)),
			packed.Hash(seed+9, near(host, 2)),
		)
	}
	return append(keys, packed.Hash(own+10, host), packed.Hash(own+11, near(host, 3)))
}

func (u Usage) classOnly() uint64 {
	if u.tags == 0 {
		return uint64(NoTag)
	}
	return uint64(u.Usual)
}

const article = "ال"

// definiteness says whether a word has the article, or else is often seen with
// it. Without vowel marks, that is the best sign that it can be a noun.
func (v *Vocabulary) definiteness(word *Word) Shape {
	const twoDoublings = 16
	if strings.HasPrefix(word.Folded, article) {
		return Definite
	}
	if seen := v.lexicon.usage(article + word.Folded).seen; seen > 0 && seen+twoDoublings >= word.seen {
		return Gerund
	}
	return 0
}

// isDefinite reports whether a word has the article, and so can take no pronoun.
// Words such as التزام only look so.
func isDefinite(word string) bool {
	word = strings.TrimLeft(word, "وفبك")
	return strings.HasPrefix(word, article) && !strings.HasPrefix(word, article+"ت") && utf8.RuneCountInString(word) > 2
}

// restoreArticle gives back the alef that the article loses after ل.
func (v *Vocabulary) restoreArticle(clitic, host string) string {
	if !strings.HasSuffix(clitic, "ل") || !strings.HasPrefix(host, "ل") {
		return host
	}
	return v.commoner("ا"+host, article+host)
}

// restoreEnding gives back the ة that becomes ت before a pronoun, and the ى that becomes ي.
func (v *Vocabulary) restoreEnding(host string) string {
	if base, ok := strings.CutSuffix(host, "ت"); ok {
		return v.commoner(host, base+"ة")
	}
	if base, ok := strings.CutSuffix(host, "ي"); ok {
		return v.commoner(host, base+"ى")
	}
	return host
}

func (v *Vocabulary) commoner(first, second string) string {
	if v.lexicon.usage(v.Language.fold(second)).seen > v.lexicon.usage(v.Language.fold(first)).seen {
		return second
	}
	return first
}

func (v *Vocabulary) splitClitics(spelling string, word *Word) []piece {
	cuts := []int{0}
	hasEnclitic := false
	for _, gap := range v.Language.cliticGaps(word.Folded) {
		if !hasEnclitic && v.segmenter.splits(v.appendCliticFeatures(v.segmenter.keys[:0], word.Folded, gap)) {
			cut := spellingOffset(spelling, utf8.RuneCountInString(word.Folded[:gap.at]))
			if cut > cuts[len(cuts)-1] && cut < len(spelling) {
				cuts, hasEnclitic = append(cuts, cut), gap.enclitic
			}
		}
	}
	if len(cuts) == 1 {
		return nil
	}
	return v.cliticPieces(spelling, cuts, hasEnclitic)
}

// cliticPieces cuts a spelling at the offsets, and spells its host as it would
// stand alone.
func (v *Vocabulary) cliticPieces(spelling string, cuts []int, hasEnclitic bool) []piece {
	host := len(cuts) - 1
	if hasEnclitic {
		host--
	}
	cuts = append(cuts, len(spelling))
	pieces := make([]piece, len(cuts)-1)
	for i := range pieces {
		text := Clean(spelling[cuts[i]:cuts[i+1]])
		if i == host && hasEnclitic {
			text = v.restoreEnding(text)
		} else if i == host {
			text = v.restoreArticle(Clean(spelling[:cuts[i]]), text)
		}
		pieces[i] = piece{v.whole(text), cuts[i+1] - cuts[i]}
	}
	return pieces
}

// spellingOffset returns where a spelling goes on after so many clean letters
// and their vowel marks.
func spellingOffset(spelling string, letters int) int {
	for at, r := range spelling {
		size := utf8.RuneCountInString(Clean(string(r)))
		if letters <= 0 && size > 0 {
			return at
		}
		letters -= size
	}
	return len(spelling)
}
