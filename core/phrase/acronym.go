package phrase

import (
	"strings"
	"unicode/utf8"

	"catchword/core/lang"
)

const maxAcronymLetters = 10

// mergeAcronyms folds each acronym into the phrase that it stands for.
func (f *finder) mergeAcronyms(a *Analysis) {
	var undefined []*lang.Token
	for i := range a.Tokens {
		token := &a.Tokens[i]
		if !token.Is(lang.AllCapitals|lang.MixedCase) || token.Letters > maxAcronymLetters || !a.Roles[i].Is(Closes) {
			continue
		}
		if long, found := a.definitionAround(i); found {
			f.merge(token.Fingerprint.Hash, Key(a.Words(long)))
		} else if int(a.Use(token.Word).First) == i && isAcronym(token) && token.Letters >= 3 {
			undefined = append(undefined, token)
		}
	}
	if len(undefined) > 0 {
		f.mergeByInitials(a, undefined)
	}
}

func (f *finder) merge(acronymKey, longKey uint64) {
	shortSlot, longSlot := *f.slot(acronymKey), *f.slot(longKey)
	if shortSlot == 0 || longSlot == 0 || shortSlot == longSlot {
		return
	}
	short, long := &f.phrases[shortSlot-1], &f.phrases[longSlot-1]
	if short.mergedInto != 0 || short.acronymKey != 0 || long.mergedInto != 0 {
		return
	}
	short.mergedInto = longSlot
	long.count += short.count
	long.extended = max(long.extended, short.extended)
	if long.acronymKey == 0 {
		long.acronymKey = acronymKey
	}
}

// definitionAround finds the long form of the acronym at i, written either as
// "long form (LF)" or as "LF (long form)".
func (a *Analysis) definitionAround(i int) (Occurrence, bool) {
	letters := acronymLetters(a.Tokens[i].Word)
	if len(letters) < 2 {
		return Occurrence{}, false
	}
	if a.isSign(i-1, "(") && a.isSign(i+1, "),;") {
		return a.longFormBefore(i-1, letters)
	}
	if a.isSign(i+1, "(") {
		end := i + 2
		for end < len(a.Tokens) && end-i < 10 && !a.Tokens[end].Is(lang.Sign) {
			end++
		}
		long, found := a.longFormBefore(end, letters)
		return long, found && int(long.Start) == i+2 && a.isSign(end, ")")
	}
	return Occurrence{}, false
}

func (a *Analysis) isSign(i int, signs string) bool {
	return i >= 0 && i < len(a.Tokens) && a.Tokens[i].Is(lang.Sign) && strings.Contains(signs, a.Tokens[i].Text)
}

// acronymLetters returns the letters that a long form must hold.
func acronymLetters(word *lang.Word) []rune {
	text := word.Folded
	if word.Is(lang.MixedCase) && strings.HasSuffix(word.Text, "s") {
		text = text[:len(text)-1]
	}
	return []rune(strings.NewReplacer("-", "", ".", "", "&", "", "/", "").Replace(text))
}

// longFormBefore finds the fewest words before end that hold the letters in
// order, the first of them at the start of a word (Schwartz and Hearst 2003).
// Words whose initials spell the acronym are preferred to that.
func (a *Analysis) longFormBefore(end int, letters []rune) (Occurrence, bool) {
	best := -1
	for start := end - 1; start >= 0 && end-start <= len(letters)+4 && !a.Tokens[start].Is(lang.Sign); start-- {
		words := a.Tokens[start:end]
		if a.Roles[start].Is(Opens) {
			if string(appendInitials(nil, words)) == string(letters) {
				best = start
				break
			}
			if best < 0 && spells(words, letters) {
				best = start
			}
		}
		if a.Tokens[start].At(lang.OpensSentence) {
			break
		}
	}
	return Occurrence{int32(best), int32(end)}, best >= 0
}

func spells(words []lang.Token, letters []rune) bool {
	for i := range words {
		for at, r := range lang.StripAccents(words[i].Folded) {
			if len(letters) > 0 && r == letters[0] {
				letters = letters[1:]
			} else if i == 0 && at == 0 {
				return false
			}
		}
	}
	return len(letters) == 0
}

func appendInitials(initials []byte, words []lang.Token) []byte {
	for i := range words {
		if words[i].Is(lang.Stop) {
			continue
		}
		for part := range strings.SplitSeq(words[i].Folded, "-") {
			_, size := utf8.DecodeRuneInString(part)
			initials = append(initials, part[:size]...)
		}
	}
	return initials
}

// mergeByInitials handles acronyms that the text never defines: one stands for a
// noun phrase if that is the only one with its initials, and is a name or repeats.
func (f *finder) mergeByInitials(a *Analysis, acronyms []*lang.Token) {
	matches := make(map[string][]uint64, len(acronyms))
	for _, acronym := range acronyms {
		matches[acronym.Folded] = nil
	}
	var initials []byte
	for i := range f.phrases {
		phrase := &f.phrases[i]
		first := phrase.first
		if first.Len() < 3 || phrase.count < 2 && !a.IsName(first) || phrase.extended >= phrase.count && !a.isWhole(first) {
			continue
		}
		initials = appendInitials(initials[:0], a.Words(first))
		if keys, wanted := matches[string(initials)]; wanted {
			matches[string(initials)] = append(keys, phrase.key)
		}
	}
	for _, acronym := range acronyms {
		if keys := matches[acronym.Folded]; len(keys) == 1 {
			f.merge(acronym.Fingerprint.Hash, keys[0])
		}
	}
}

func (a *Analysis) isWhole(o Occurrence) bool {
	return !a.Continues(int(o.Start)) && !a.Continues(int(o.End))
}

// IsName reports whether the writer chose to capitalise an occurrence as a name.
func (a *Analysis) IsName(o Occurrence) bool {
	first, last := &a.Tokens[o.Start], &a.Tokens[o.End-1]
	if a.Vocabulary.Language.CapitalNouns && last.Tag != lang.ProperNoun {
		return false
	}
	return first.Is(lang.AnyCapital) && last.Is(lang.AnyCapital) && !last.At(lang.CaseForced)
}
