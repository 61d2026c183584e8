package library

import (
	"slices"
	"strings"

	bolt "go.etcd.io/bbolt"
)

// Policy is what the user has decided for the library as a whole.
type Policy struct {
	// Version grows with each change.
	Version uint64  `cbor:"1,keyasint,omitempty"`
	Aliases []Alias `cbor:"2,keyasint,omitempty"`
	// Blocked phrases are never suggested.
	Blocked []string `cbor:"3,keyasint,omitempty"`
	// OnlyMyTags hides suggestions that are no tag of the user's.
	OnlyMyTags bool `cbor:"4,keyasint,omitempty"`
	// FolderTags tags imported files with the names of their folders.
	FolderTags bool   `cbor:"5,keyasint,omitempty"`
	Rules      []Rule `cbor:"6,keyasint,omitempty"`
	// Watched are the absolute paths of folders whose files are imported unasked.
	Watched []string `cbor:"7,keyasint,omitempty"`
	// Style, if set, is that of new documents.
	Style   string  `cbor:"8,keyasint,omitempty"`
	Control Control `cbor:"20,keyasint,omitempty"`
}

// Alias has one phrase suggested in place of another.
type Alias struct {
	From string `cbor:"1,keyasint"`
	To   string `cbor:"2,keyasint"`
}

// Rule gives a tag to the documents that a search finds.
type Rule struct {
	Query string `cbor:"1,keyasint"`
	Tag   string `cbor:"2,keyasint"`
}

// Policy returns the library's policy, whose lists must not be changed. It does not wait.
func (l *Library) Policy() Policy { return *l.policy.Load() }

// Clone returns a policy whose lists can be changed.
func (p Policy) Clone() Policy {
	p.Aliases, p.Blocked = slices.Clone(p.Aliases), slices.Clone(p.Blocked)
	p.Rules, p.Watched = slices.Clone(p.Rules), slices.Clone(p.Watched)
	p.Control.Excluded = slices.Clone(p.Control.Excluded)
	return p
}

// Equal reports whether two policies say the same, whatever their versions.
func (p Policy) Equal(q Policy) bool {
	return p.OnlyMyTags == q.OnlyMyTags && p.FolderTags == q.FolderTags && p.Style == q.Style && slices.Equal(p.Aliases, q.Aliases) &&
		slices.Equal(p.Blocked, q.Blocked) && slices.Equal(p.Rules, q.Rules) && slices.Equal(p.Watched, q.Watched) && p.Control.Equal(q.Control)
}

// Resolver returns a function that follows a phrase's aliases to their end.
func (p Policy) Resolver() func(phrase string) string {
	next := make(map[string]string, len(p.Aliases))
	for _, alias := range p.Aliases {
		next[Fold(alias.From)] = alias.To
	}
	return func(phrase string) string {
		for range len(next) { // The bound ends a circle.
			to, ok := next[Fold(phrase)]
			if !ok || to == phrase {
				break
			}
			phrase = to
		}
		return phrase
	}
}

// RuleTags returns the tags of the rules whose searches would find a document.
func (p Policy) RuleTags(d *Document) (tags []string) {
	if len(p.Rules) == 0 {
		return nil
	}
	words := map[string]bool{}
	eachWord(head(d)+d.Text.Text, func(word string) { words[word] = true })
	for _, rule := range p.Rules {
		wanted := wordsOf(rule.Query)
		if len(wanted) > 0 && !slices.ContainsFunc(wanted, func(word string) bool { return !hasVariant(words, word) }) {
			tags = append(tags, rule.Tag)
		}
	}
	return tags
}

func hasVariant(words map[string]bool, wanted string) bool {
	if words[wanted] || !inflects(wanted) {
		return words[wanted]
	}
	for word := range words {
		if rest, ok := strings.CutPrefix(word, wanted); ok && isEnding(rest) {
			return true
		}
	}
	return false
}

func loadPolicy(tx *bolt.Tx) (Policy, error) { return get[Policy](tx.Bucket(metaBucket), policyKey) }

// Control says how vocabularies steer a library's suggestions. Its zero value uses them all, beside free phrases.
type Control struct {
	// Vocabulary, if set, names the only one to use. If that is gone, all are used.
	Vocabulary string `cbor:"1,keyasint,omitempty"`
	// Only hides suggestions that are no concept.
	Only bool `cbor:"2,keyasint,omitempty"`
	// Off uses no vocabulary.
	Off bool `cbor:"3,keyasint,omitempty"`
	// Excluded are the URIs of concepts that are never suggested, nor is anything below them.
	Excluded []string `cbor:"4,keyasint,omitempty"`
}

// Equal reports whether two controls say the same.
func (c Control) Equal(d Control) bool {
	return c.Vocabulary == d.Vocabulary && c.Only == d.Only && c.Off == d.Off && slices.Equal(c.Excluded, d.Excluded)
}

// Uses reports whether one of a library's vocabularies is in use.
func (c Control) Uses(info VocabularyInfo, all []VocabularyInfo) bool {
	return !c.Off && (strings.EqualFold(info.Name, c.Vocabulary) || vocabularyNamed(all, c.Vocabulary) < 0)
}
