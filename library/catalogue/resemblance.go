package catalogue

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
)

// titleIndex finds titles that were cut short, mistyped or misread, for a person to choose from.
type titleIndex struct {
	files map[string][]int
	sizes []int
}

// titleWords leaves out the short ones, which are mostly articles and prepositions.
func titleWords(title string) (words []string) {
	const shortest = 4 // bytes
	for word := range strings.FieldsFuncSeq(title, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsPunct(r) }) {
		if word = TitleKey(word); len(word) >= shortest {
			words = append(words, word)
		}
	}
	slices.Sort(words)
	return slices.Compact(words)
}

func newTitleIndex(files []Clues) titleIndex {
	index := titleIndex{map[string][]int{}, make([]int, len(files))}
	for i, file := range files {
		words := titleWords(file.Title)
		index.sizes[i] = len(words)
		for _, word := range words {
			index.files[word] = append(index.files[word], i)
		}
	}
	return index
}

// resembling returns the few files that share more than half the words of the shorter title.
func (index titleIndex) resembling(title string) (found []Candidate) {
	const fewestShared, most = 3, 3
	words, shared := titleWords(title), map[int]int{}
	for _, word := range words {
		if files := index.files[word]; len(files) <= crowd {
			for _, file := range files {
				shared[file]++
			}
		}
	}
	for file, n := range shared {
		if n >= fewestShared && 2*n > min(len(words), index.sizes[file]) {
			found = append(found, Candidate{file, Hint})
		}
	}
	slices.SortFunc(found, func(a, b Candidate) int { return cmp.Or(shared[b.File]-shared[a.File], a.File-b.File) })
	return found[:min(len(found), most)]
}
