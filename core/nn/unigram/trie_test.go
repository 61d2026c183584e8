package unigram

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestTrieFindsItsKeysAndNothingElse(t *testing.T) {
	word := rapid.StringOfN(rapid.RuneFrom([]rune("abcé語\x01")), 1, 5, -1)
	rapid.Check(t, func(t *rapid.T) {
		keys := slices.Compact(slices.Sorted(slices.Values(rapid.SliceOfN(word, 1, 300).Draw(t, "keys"))))
		entries := make([]entry, len(keys))
		for i, key := range keys {
			entries[i] = entry{key, uint32(i)}
		}
		built := buildTrie(entries)
		for _, text := range append(rapid.SliceOf(word).Draw(t, "texts"), keys...) {
			want := slices.IndexFunc(keys, func(key string) bool { return strings.HasPrefix(text, key) })
			if got, found := built.shortestPrefix(text + "\x00"); found != (want >= 0) || found && int(got) != want {
				t.Fatalf("%q gives %d, %t; want %d", text, got, found, want)
			}
		}
	})
}
