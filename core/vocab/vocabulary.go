package vocab

import (
	"encoding/json"
	"errors"
	"iter"
	"slices"
	"sort"
	"strings"
	"sync"
	"unsafe"

	"catchword/core/nn/section"
)

const (
	fileKind = "catchword vocabulary 1"
	// subdivisionBit is set in a concept's stored kind.
	subdivisionBit = 0x80
)

// ErrDamaged means that some bytes are not a whole vocabulary.
var ErrDamaged = errors.New("the stored vocabulary is damaged")

// Info says what a vocabulary holds, and what was left out of it.
type Info struct {
	Name   string `json:"name"`
	Format string `json:"format"`
	Scheme Scheme `json:"scheme"`
	// Lang is the language of most labels, or the one that the user chose.
	Lang string `json:"lang"`
	// Chosen says that concepts are shown in Lang, whatever a document's language is.
	Chosen bool `json:"chosen,omitempty"`
	// Languages are those of the preferred labels, the commonest first.
	Languages []string `json:"languages"`
	Concepts  int      `json:"concepts"`
	Labels    int      `json:"labels"`
	// Links counts the pairs of concepts that are broader and narrower, or related.
	Links int `json:"links"`
	// Deprecated and Unlabelled concepts were left out.
	Deprecated int `json:"deprecated"`
	Unlabelled int `json:"unlabelled"`
	// Unlinked counts the links that were left out, as they name a term that the file lacks.
	Unlinked int `json:"unlinked,omitempty"`
}

// header is the part of the stored form that is parsed.
type header struct {
	Info
	// Codes are the languages that texts refer to. The first is empty.
	Codes []string
	// Covered counts, for each, the concepts that have a label in it.
	Covered []int
	// Indexed are the languages of the stored indexes.
	Indexed []string
	// Shouted says that labels are in capitals, which then mark no acronym.
	Shouted bool
}

// The kinds of link, as they are stored for each concept.
const (
	broader = iota
	narrower
	related
	linkKinds
)

// Vocabulary is one edition of a vocabulary. It is safe for concurrent use.
type Vocabulary struct {
	header
	// A concept's texts are numbered from its entry in first, and start with its URI.
	first, starts []uint32
	text          []byte
	roles, langs  []byte
	kinds         []byte
	linkStarts    []uint32
	links         []int32
	dictionary    dictionary
	indexes       sync.Map // language → func() *index
}

// Open uses the output of Build, which must stay in memory, unchanged, as long as the vocabulary.
func Open(file []byte) (*Vocabulary, error) {
	r, v := section.Open(file, fileKind), &Vocabulary{}
	r.Require(json.Unmarshal(section.Next[byte](r), &v.header) == nil)
	v.first, v.starts, v.text = section.Exactly[uint32](r, v.Concepts+1), section.Next[uint32](r), section.Next[byte](r)
	v.roles, v.langs = section.Exactly[byte](r, len(v.starts)-1), section.Exactly[byte](r, len(v.starts)-1)
	v.kinds = section.Exactly[byte](r, v.Concepts)
	v.linkStarts, v.links = section.Exactly[uint32](r, linkKinds*v.Concepts+1), section.Next[int32](r)
	v.dictionary = dictionary{section.Next[byte](r), section.Next[uint32](r), section.Next[uint32](r)}
	for _, code := range v.Indexed {
		stored := openIndex(code, section.Next[byte](r), section.Next[uint32](r))
		v.indexes.Store(code, func() *index { return stored })
	}
	if r.Close() != nil {
		return nil, ErrDamaged
	}
	return v, nil
}

// New builds a vocabulary in memory.
func New(source *Source, options Options) (*Vocabulary, error) {
	file, err := Build(source, options)
	if err != nil {
		return nil, err
	}
	return Open(file)
}

func view(data []byte) string { return unsafe.String(unsafe.SliceData(data), len(data)) }

func (v *Vocabulary) textAt(i uint32) string { return view(v.text[v.starts[i]:v.starts[i+1]]) }

// owner is the concept that a text belongs to.
func (v *Vocabulary) owner(text uint32) ID {
	return ID(sort.Search(v.Concepts, func(id int) bool { return v.first[id+1] > text }))
}

// URI returns a concept's URI.
func (v *Vocabulary) URI(id ID) string { return v.textAt(v.first[id]) }

// ByURI finds a concept. It takes http and https for the same, as publishers do.
func (v *Vocabulary) ByURI(uri string) (ID, bool) {
	twin := strings.Replace(uri, "https://", "http://", 1)
	if twin == uri {
		twin = strings.Replace(uri, "http://", "https://", 1)
	}
	for _, uri := range [...]string{uri, twin} {
		if at, found := sort.Find(v.Concepts, func(id int) int { return strings.Compare(uri, v.URI(ID(id))) }); found {
			return ID(at), true
		}
	}
	return 0, false
}

// Kind says what a concept names.
func (v *Vocabulary) Kind(id ID) Kind { return Kind(v.kinds[id] &^ subdivisionBit) }

// IsSubdivision reports whether a concept serves only after another, as in "A -- B".
func (v *Vocabulary) IsSubdivision(id ID) bool { return v.kinds[id]&subdivisionBit != 0 }

// Texts yields a concept's labels, notes and notations, in all languages.
func (v *Vocabulary) Texts(id ID) iter.Seq[Text] {
	return func(yield func(Text) bool) {
		for i := v.first[id] + 1; i < v.first[id+1]; i++ {
			if !yield(Text{v.textAt(i), v.Codes[v.langs[i]], Role(v.roles[i])}) {
				return
			}
		}
	}
}

// Label returns a concept's preferred label for a document in a language.
func (v *Vocabulary) Label(id ID, code string) string { return v.best(id, Preferred, v.shown(code)) }

// LabelIn is like Label, but ignores the user's choice of a language.
func (v *Vocabulary) LabelIn(id ID, code string) string { return v.best(id, Preferred, code) }

func (v *Vocabulary) shown(code string) string {
	if v.Chosen || code == "" {
		return v.Lang
	}
	return code
}

// best returns the text in the language, or else in none, the main one, English or any.
func (v *Vocabulary) best(id ID, role Role, code string) (value string) {
	wishes := []string{code, "", v.Lang, "en"}
	rank := len(wishes) + 1
	for text := range v.Texts(id) {
		if text.Role != role {
			continue
		}
		at := slices.Index(wishes, text.Lang)
		if at < 0 {
			at = len(wishes)
		}
		if at < rank {
			value, rank = text.Value, at
		}
	}
	return value
}

// Prefers reports whether a label is a concept's preferred one in any language.
func (v *Vocabulary) Prefers(id ID, label string) bool {
	for text := range v.Texts(id) {
		if text.Role == Preferred && text.Value == label {
			return true
		}
	}
	return false
}

func (v *Vocabulary) linked(id ID, kind int) []ID {
	at := int(id)*linkKinds + kind
	links := v.links[v.linkStarts[at]:v.linkStarts[at+1]]
	return unsafe.Slice((*ID)(unsafe.SliceData(links)), len(links))
}

// Broader returns a concept's parents. Like the other links, they must not be changed.
func (v *Vocabulary) Broader(id ID) []ID { return v.linked(id, broader) }

// Narrower returns a concept's children.
func (v *Vocabulary) Narrower(id ID) []ID { return v.linked(id, narrower) }

// Related returns the concepts that a concept is associated with.
func (v *Vocabulary) Related(id ID) []ID { return v.linked(id, related) }

// Under reports whether a concept is one of the roots, or lies below one by any path.
func (v *Vocabulary) Under(id ID, roots []ID) bool {
	if len(roots) == 0 {
		return false
	}
	met := map[ID]bool{id: true} // Real hierarchies have circles.
	for queue := []ID{id}; len(queue) > 0; queue = queue[1:] {
		if slices.Contains(roots, queue[0]) {
			return true
		}
		for _, parent := range v.Broader(queue[0]) {
			if !met[parent] {
				queue, met[parent] = append(queue, parent), true
			}
		}
	}
	return false
}

// Concept describes a concept for a document in a language.
func (v *Vocabulary) Concept(id ID, code string) Concept {
	code = v.shown(code)
	c := Concept{
		URI: v.URI(id), Label: v.Label(id, code), Kind: v.Kind(id), Vocabulary: v.Name,
		Notation: v.best(id, Notation, code), ScopeNote: v.best(id, ScopeNote, code),
		Broader: v.labelled(v.Broader(id), code), Narrower: v.labelled(v.Narrower(id), code), Related: v.labelled(v.Related(id), code),
	}
	if c.ScopeNote == "" {
		c.ScopeNote = v.best(id, Definition, code)
	}
	for text := range v.Texts(id) {
		if text.Role == Preferred && text.Value == c.Label && code != text.Lang && !v.hasLabelIn(id, code) {
			code = text.Lang
		}
	}
	for text := range v.Texts(id) {
		if text.Role == Alternative && (text.Lang == code || text.Lang == "") {
			c.Alternatives = append(c.Alternatives, text.Value)
		}
	}
	return c
}

func (v *Vocabulary) hasLabelIn(id ID, code string) bool {
	for text := range v.Texts(id) {
		if text.Role.isLabel() && text.Lang == code {
			return true
		}
	}
	return false
}

func (v *Vocabulary) labelled(ids []ID, code string) (links []Link) {
	for _, id := range ids {
		links = append(links, Link{v.URI(id), v.Label(id, code)})
	}
	slices.SortFunc(links, func(a, b Link) int { return strings.Compare(strings.ToLower(a.Label), strings.ToLower(b.Label)) })
	return links
}

// Owns reports whether a URI is a concept's, or looks like one that another edition had.
func (v *Vocabulary) Owns(uri string) bool {
	usual := v.URI(ID(v.Concepts / 2))
	_, found := v.ByURI(uri)
	return found || strings.HasPrefix(uri, usual[:strings.LastIndexAny(usual, "/#:")+1])
}
