package adapt

import (
	"slices"
	"strings"
	"sync"

	"catchword/core/lang"
	"catchword/core/packed"
)

// tagID is an index into a tagSet.
type tagID int32

const noTag tagID = -1

// tagSet is the tags that a user has kept, with variants of one merged.
type tagSet struct {
	tags      []Tag
	ids       map[Tag]tagID // of every spelling
	languages sync.Map      // code → func() *spelledTags
}

// spelledTags is a tagSet as it reads in one language.
type spelledTags struct {
	wordings []wording // by tagID
	// prefixes has the root of each tag and of each run of its first words, and says which are whole.
	prefixes map[uint32]bool
}

func newTagSet(decided []Decisions) *tagSet {
	type form struct {
		lang string
		key  uint32
	}
	set, uses := &tagSet{ids: map[Tag]tagID{}}, map[Tag]int{}
	byName, byForm, speller := map[Tag]tagID{}, map[form]tagID{}, speller{}
	for _, d := range decided {
		for _, tag := range d.Kept {
			if uses[tag]++; uses[tag] == 1 {
				name, f := Tag{URI: tag.URI}, form{d.Lang, speller.spell(d.Lang, tag.Phrase).form}
				if tag.URI == "" {
					name.Phrase = strings.ToLower(tag.Phrase)
				}
				id, known := byName[name]
				if !known && tag.URI == "" {
					id, known = byForm[f]
				}
				if !known {
					id, set.tags = tagID(len(set.tags)), append(set.tags, tag)
				}
				if set.ids[tag], byName[name] = id, id; tag.URI == "" {
					byForm[f] = id
				}
			}
			if id := set.ids[tag]; uses[tag] > uses[set.tags[id]] {
				set.tags[id] = tag
			}
		}
	}
	return set
}

func (s *tagSet) idOf(tag Tag) tagID {
	if id, known := s.ids[tag]; known {
		return id
	}
	return noTag
}

// idsOf returns the tags' ids in order, each once.
func (s *tagSet) idsOf(tags []Tag) []tagID {
	ids := make([]tagID, len(tags))
	for i, tag := range tags {
		ids[i] = s.idOf(tag)
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

func (s *tagSet) in(code string) *spelledTags {
	spell, _ := s.languages.LoadOrStore(code, sync.OnceValue(func() *spelledTags {
		spelled, v := &spelledTags{prefixes: map[uint32]bool{}}, lang.Bundled().NewVocabulary(code)
		for _, tag := range s.tags {
			words := v.Words(tag.Phrase)
			whole := wordingOf(v, words)
			for n := 1; n < len(words); n++ {
				if root := wordingOf(v, words[:n]).root; !spelled.prefixes[root] {
					spelled.prefixes[root] = false
				}
			}
			spelled.wordings, spelled.prefixes[whole.root] = append(spelled.wordings, whole), true
		}
		return spelled
	}))
	return spell.(func() *spelledTags)() //nolint:forcetypeassert // Nothing else is stored.
}

// labelKey finds a tag's vector without keeping its words.
func labelKey(tag Tag) uint32 { return short(packed.Hash(0, tag.Phrase)) }

// speller has a vocabulary for each language that it has met.
type speller map[string]*lang.Vocabulary

func (s speller) spell(code, phrase string) wording {
	if s[code] == nil {
		s[code] = lang.Bundled().NewVocabulary(code)
	}
	return wordingOf(s[code], s[code].Words(phrase))
}
