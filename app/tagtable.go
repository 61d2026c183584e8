package app

import (
	"slices"
	"sync"

	"catchword/library"
)

// tagTable counts the user's tags. Those that differ only in case or accents are one.
type tagTable struct {
	mu sync.Mutex
	// all has every tag that was ever counted, so that a pass over it is quick.
	all []*countedTag
	// spare is room for new tags, which lie side by side for the same reason.
	spare []countedTag
	// named has each tag under its key and under its spellings.
	named map[string]*countedTag
	// listed are the commonest, or nil after a change.
	listed []Facet
	// variants has the first indexed of all. It is filled only on demand.
	variants map[string][]*countedTag
	indexed  int
}

type countedTag struct {
	Facet
	// several is nil while the label is the only spelling, as it is for most.
	several *[]Facet
	// code is the language of its first document, which gives it its variant key.
	code string
	// pairs lets completion pass over most tags without reading their keys.
	pairs uint64
}

// pairsIn has a bit for each two neighbouring bytes, so a text has all the bits of its parts.
func pairsIn(text string) (bits uint64) {
	for i := 1; i < len(text); i++ {
		bits |= 1 << ((31*text[i-1] + text[i]) % 64)
	}
	return bits
}

func newTagTable() *tagTable {
	return &tagTable{named: map[string]*countedTag{}, variants: map[string][]*countedTag{}}
}

// makeRoom spares an empty table the growing that a large library would put it through.
func (t *tagTable) makeRoom(documents int) {
	const namesEach, mostNames = 3, 1 << 20
	t.mu.Lock()
	defer t.mu.Unlock()
	if len(t.named) == 0 {
		t.named = make(map[string]*countedTag, min(namesEach*documents, mostNames))
	}
}

func (t *tagTable) count(r *row, by int) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for i, phrase := range r.tags {
		tag := t.tagFor(r.lang, phrase)
		tag.count(phrase, by)
		if t.listed = nil; by > 0 && phrase == tag.Label {
			r.tags[i] = tag.Label // A row is counted in before it is shared, and then one string serves all.
		}
	}
}

func (t *tagTable) tagFor(code, phrase string) *countedTag {
	const block = 256
	tag := t.named[phrase]
	if tag != nil {
		return tag
	}
	key := library.Fold(phrase)
	if key != phrase {
		tag = t.named[key]
	}
	if tag == nil {
		if len(t.spare) == 0 {
			t.spare = make([]countedTag, block)
		}
		tag, t.spare = &t.spare[0], t.spare[1:]
		tag.Key, tag.code, tag.pairs = key, code, pairsIn(key)
		t.all, t.named[key] = append(t.all, tag), tag
	}
	if key != phrase {
		t.named[phrase] = tag
	}
	return tag
}

// count labels the tag with its commonest spelling.
func (tag *countedTag) count(spelling string, by int) {
	if tag.several == nil {
		if tag.Count == 0 {
			tag.Label = spelling
		}
		if spelling == tag.Label {
			tag.Count += by
			return
		}
		tag.several = &[]Facet{{Key: tag.Label, Count: tag.Count}}
	}
	i := slices.IndexFunc(*tag.several, func(s Facet) bool { return s.Key == spelling })
	if i < 0 {
		i, *tag.several = len(*tag.several), append(*tag.several, Facet{Key: spelling})
	}
	(*tag.several)[i].Count += by
	tag.Count, tag.Label = tag.Count+by, slices.MinFunc(*tag.several, byCount).Key
}

// inUse yields the tags that some document has. The caller holds the lock.
func (t *tagTable) inUse(yield func(Facet) bool) {
	for _, tag := range t.all {
		if tag.Count > 0 && !yield(tag.Facet) {
			return
		}
	}
}

func (t *tagTable) commonest() []Facet {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.listed == nil {
		t.listed = best(t.inUse, listedTags, byCount)
	}
	return slices.Clone(t.listed)
}

// spellings returns the ways in which a tag is written.
func (t *tagTable) spellings(phrase string) (spellings []string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	tag := t.named[library.Fold(phrase)]
	if tag == nil || tag.Count == 0 {
		return nil
	} else if tag.several == nil {
		return []string{tag.Label}
	}
	for _, spelling := range *tag.several {
		if spelling.Count > 0 {
			spellings = append(spellings, spelling.Key)
		}
	}
	return spellings
}

// indexVariants works in short turns, since the window's rows ask the table too.
func (t *tagTable) indexVariants() {
	const turn = 1000
	for more := true; more; {
		t.mu.Lock()
		for end := min(t.indexed+turn, len(t.all)); t.indexed < end; t.indexed++ {
			tag := t.all[t.indexed]
			variant := library.VariantKey(tag.code, tag.Label)
			t.variants[variant] = append(t.variants[variant], tag)
		}
		more = t.indexed < len(t.all)
		t.mu.Unlock()
	}
}

// find returns the user's tag that a phrase is, or is a variant of.
func (t *tagTable) find(code, phrase string) (string, bool) {
	key, variant := library.Fold(phrase), library.VariantKey(code, phrase)
	t.mu.Lock()
	defer t.mu.Unlock()
	if tag := t.named[key]; tag != nil && tag.Count > 0 {
		return tag.Label, true
	}
	if used := facetsOf(t.variants[variant]); len(used) > 0 {
		return used[0].Label, true
	}
	return "", false
}

// topicKey is a phrase's variant key. A tag of the user's has the same one in every language.
func (t *tagTable) topicKey(code, phrase string) string {
	t.mu.Lock()
	if tag := t.named[phrase]; tag != nil {
		code = tag.code
	}
	t.mu.Unlock()
	return library.VariantKey(code, phrase)
}

func facetsOf(tags []*countedTag) (used []Facet) {
	for _, tag := range tags {
		if tag.Count > 0 {
			used = append(used, tag.Facet)
		}
	}
	slices.SortFunc(used, byCount)
	return used
}
