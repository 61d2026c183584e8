package library

import (
	"cmp"
	"slices"
	"strings"

	"catchword/core/lang"
)

// fewTags are quicker to go through than to hash.
const fewTags = 64

// tagKey keeps the phrase, because the key of a word in capitals is an acronym's.
type tagKey struct{ phrase, variants string }

func (e *Entry) tagKey(phrase string) tagKey { return tagKey{phrase, lang.Key(e.Lang, phrase)} }

func (k tagKey) matches(other tagKey) bool {
	return k.variants != "" && k.variants == other.variants || strings.EqualFold(k.phrase, other.phrase)
}

// hashes are such that keys which match share one.
func (k tagKey) hashes() [2]string {
	caseless := strings.ToLower(strings.ToUpper(k.phrase))
	return [2]string{caseless, cmp.Or(k.variants, caseless)}
}

// SameTag reports whether two phrases are one tag in this document.
func (e *Entry) SameTag(a, b string) bool { return e.tagKey(a).matches(e.tagKey(b)) }

// tagIndex finds a phrase or a variant of it in a list, however long that is.
type tagIndex struct {
	keys []tagKey
	// places is nil while the list is short. It may still name a place for an earlier key.
	places map[string][]int
}

func indexOf[T any](e *Entry, items []T, phrase func(T) string) *tagIndex {
	x := &tagIndex{keys: make([]tagKey, 0, len(items))}
	for i, item := range items {
		x.set(i, e.tagKey(phrase(item)))
	}
	return x
}

// set replaces a key, or appends one.
func (x *tagIndex) set(i int, k tagKey) {
	if i == len(x.keys) {
		x.keys = append(x.keys, k)
	}
	if x.keys[i] = k; x.places != nil {
		x.hash(i)
	} else if len(x.keys) > fewTags {
		x.places = map[string][]int{}
		for i := range x.keys {
			x.hash(i)
		}
	}
}

func (x *tagIndex) hash(i int) {
	hashes := x.keys[i].hashes()
	for _, hash := range slices.Compact(hashes[:]) {
		x.places[hash] = append(x.places[hash], i)
	}
}

// find returns the first place that has the tag and suits, or -1.
func (x *tagIndex) find(k tagKey, suits func(i int) bool) int {
	if x.places == nil {
		for i := range x.keys {
			if x.keys[i].matches(k) && suits(i) {
				return i
			}
		}
		return -1
	}
	first := -1
	for _, hash := range k.hashes() {
		for _, i := range x.places[hash] {
			if (first < 0 || i < first) && x.keys[i].matches(k) && suits(i) {
				first = i
			}
		}
	}
	return first
}

func (x *tagIndex) has(k tagKey) bool { return x.find(k, func(int) bool { return true }) >= 0 }
