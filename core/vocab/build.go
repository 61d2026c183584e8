package vocab

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"catchword/core/lang"
	"catchword/core/nn/section"
	"catchword/core/read/draft"
)

// The limits of a vocabulary.
const (
	MaxConcepts = 3_000_000
	// MaxLabel is in bytes. A longer text is no label, and is left out.
	MaxLabel = 1000
	maxText  = 1 << 30
)

var (
	// ErrEmpty means that a file has no concept that could be used.
	ErrEmpty = errors.New("it has no concept with a label")
	// ErrTooLarge means that a vocabulary is past MaxConcepts.
	ErrTooLarge = errors.New("it is too large: a vocabulary may have 3,000,000 concepts and 1 GB of text")
)

// Options are the user's choices for a vocabulary.
type Options struct {
	// Lang, if set, is the language of labels that state none, and the one in which concepts are shown.
	Lang string
}

// Build returns the stored form of a vocabulary. It reorders and merges the source's drafts.
func Build(source *Source, options Options) ([]byte, error) {
	v := &Vocabulary{Format: source.Format, Codes: []string{""}, Covered: []int{0}}
	drafts := v.usable(source.Drafts)
	if v.Concepts = len(drafts); v.Concepts == 0 {
		return nil, ErrEmpty
	}
	scheme, kind := schemeAndKind(drafts[len(drafts)/2].URI)
	v.Scheme = cmp.Or(source.Scheme, scheme)
	for i := range drafts {
		if v.add(&drafts[i], kind); len(v.text) > maxText || i == MaxConcepts {
			return nil, ErrTooLarge
		}
	}
	v.first, v.starts = append(v.first, uint32(len(v.roles))), append(v.starts, uint32(len(v.text)))
	v.link(drafts)
	if err := v.chooseLanguage(options.Lang); err != nil {
		return nil, err
	}
	v.dictionary = v.buildDictionary()
	return v.marshal()
}

// usable returns the drafts in order, each URI once, without those that are left out.
func (v *Vocabulary) usable(drafts []Draft) []Draft {
	slices.SortStableFunc(drafts, func(a, b Draft) int { return strings.Compare(a.URI, b.URI) })
	merged := drafts[:0]
	for _, d := range drafts {
		if last := len(merged) - 1; last >= 0 && merged[last].URI == d.URI {
			m := &merged[last]
			m.Texts, m.Deprecated = append(m.Texts, d.Texts...), m.Deprecated || d.Deprecated
			m.Broader, m.Narrower, m.Related = append(m.Broader, d.Broader...), append(m.Narrower, d.Narrower...), append(m.Related, d.Related...)
		} else {
			merged = append(merged, d)
		}
	}
	kept := merged[:0]
	for _, d := range merged {
		switch d.Texts = tidyTexts(d.Texts); {
		case d.Deprecated:
			v.Deprecated++
		case len(d.Texts) == 0 || !d.Texts[0].Role.isLabel():
			v.Unlabelled++
		default:
			d.Texts[0].Role = Preferred
			kept = append(kept, d)
		}
	}
	return kept
}

// Tidy returns a label as it is stored: on one line, composed, and with nothing invisible in it.
func Tidy(label string) string {
	return draft.Clean(strings.ReplaceAll(strings.ReplaceAll(label, "\t", " "), string(draft.Break), ""))
}

// tidyTexts puts texts in the order of their roles, each once, with one preferred label to a language.
func tidyTexts(texts []Text) []Text {
	slices.SortStableFunc(texts, func(a, b Text) int { return cmp.Compare(a.Role, b.Role) })
	kept := texts[:0]
	met := map[Text]bool{}
	for _, t := range texts {
		t.Value = Tidy(t.Value)
		wording, preference := Text{Value: t.Value, Lang: t.Lang, Role: max(t.Role, Hidden)}, Text{Lang: t.Lang}
		if t.Value == "" || met[wording] || t.Role.isLabel() && len(t.Value) > MaxLabel {
			continue
		}
		if t.Role == Preferred && met[preference] {
			t.Role = Alternative
		}
		met[wording], met[preference], kept = true, met[preference] || t.Role == Preferred, append(kept, t)
	}
	return kept
}

func (v *Vocabulary) add(d *Draft, usual Kind) {
	v.first, v.kinds = append(v.first, uint32(len(v.roles))), append(v.kinds, byte(cmp.Or(d.Kind, usual)))
	if d.Subdivision {
		v.kinds[len(v.kinds)-1] |= subdivisionBit
	}
	put := func(t Text, code int) {
		v.starts, v.text = append(v.starts, uint32(len(v.text))), append(v.text, t.Value...)
		v.roles, v.langs = append(v.roles, byte(t.Role)), append(v.langs, byte(code))
	}
	put(Text{Value: d.URI, Role: identifier}, 0)
	var covered [math.MaxUint8 + 1]bool
	for _, t := range d.Texts {
		code := slices.Index(v.Codes, t.Lang)
		if code < 0 && len(v.Codes) < len(covered) {
			code, v.Codes, v.Covered = len(v.Codes), append(v.Codes, t.Lang), append(v.Covered, 0)
		}
		code = max(code, 0)
		if put(t, code); t.Role.isLabel() {
			if v.Labels++; !covered[code] {
				covered[code] = true
				v.Covered[code]++
			}
		}
	}
}

// link stores each link in both directions, and drops those that lead out of the vocabulary.
func (v *Vocabulary) link(drafts []Draft) {
	var pairs []uint64 // a concept's list of one kind, and an entry in it
	for i := range drafts {
		for kind, uris := range [linkKinds][]string{drafts[i].Broader, drafts[i].Narrower, drafts[i].Related} {
			back := [linkKinds]int{narrower, broader, related}[kind]
			for _, uri := range uris {
				if other, found := v.ByURI(uri); found && int(other) != i {
					pairs = append(pairs, uint64(i*linkKinds+kind)<<32|uint64(other), uint64(int(other)*linkKinds+back)<<32|uint64(i))
				} else if !found && IsLocal(uri) {
					v.Unlinked++
				}
			}
		}
	}
	slices.Sort(pairs)
	pairs = slices.Compact(pairs)
	v.Links = len(pairs) / 2
	for list := range linkKinds*v.Concepts + 1 {
		v.linkStarts = append(v.linkStarts, uint32(len(v.links)))
		for ; len(pairs) > 0 && int(pairs[0]>>32) == list; pairs = pairs[1:] {
			v.links = append(v.links, int32(uint32(pairs[0])))
		}
	}
}

func (v *Vocabulary) chooseLanguage(chosen string) error {
	counts := map[string]int{}
	for i, code := range v.Codes[1:] {
		if v.Covered[i+1] > 0 {
			counts[code] = v.Covered[i+1]
		}
	}
	if v.Covered[0] > 0 && (chosen != "" || 2*v.Covered[0] > v.Concepts || len(counts) == 0) {
		if chosen != "" {
			counts[chosen] += v.Covered[0]
		} else {
			counts[v.detect()] += v.Covered[0]
		}
	}
	v.Languages = slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], strings.Compare(a, b)) })
	switch v.Lang, v.Chosen = cmp.Or(chosen, v.Languages[0]), chosen != ""; {
	case counts[v.Lang] == 0:
		return fmt.Errorf("it has no label in %s; its languages are %s", lang.Name(chosen), strings.Join(v.Languages, ", "))
	case !v.Chosen && 10*counts["en"] >= 9*counts[v.Lang]:
		v.Lang = "en"
	}
	shouted, cased := 0, 0
	for id := range ID(v.Concepts) {
		if label := v.Label(id, v.Lang); len(label) > longestAcronym && strings.ToLower(label) != label {
			if cased++; strings.ToUpper(label) == label {
				shouted++
			}
		}
	}
	v.Shouted = 2*shouted > cased && 4*shouted > v.Concepts
	return nil
}

// detect lets samples of the labels that state no language vote on theirs.
func (v *Vocabulary) detect() string {
	const samples, sampleLabels = 15, 60
	var labels []string
	for id := 0; id < v.Concepts; id += max(v.Concepts/(samples*sampleLabels), 1) {
		labels = append(labels, v.Label(ID(id), ""))
	}
	votes, winner := map[string]int{}, lang.Unknown
	for sample := range slices.Chunk(labels, sampleLabels) {
		code := lang.Detect(strings.Join(sample, " "))
		if votes[code]++; votes[code] > votes[winner] {
			winner = code
		}
	}
	return winner
}

func (v *Vocabulary) marshal() ([]byte, error) {
	v.Indexed = v.Languages
	head, err := json.Marshal(&v.header)
	file := section.Append(section.New(fileKind), head)
	file = slices.Grow(file, 2*(len(v.text)+len(v.dictionary.folded)))
	file = section.Append(section.Append(section.Append(file, v.first), v.starts), v.text)
	file = section.Append(section.Append(section.Append(file, v.roles), v.langs), v.kinds)
	file = section.Append(section.Append(file, v.linkStarts), v.links)
	file = section.Append(section.Append(section.Append(file, v.dictionary.folded), v.dictionary.labels), v.dictionary.words)
	for _, code := range v.Indexed {
		table, entries := v.buildIndex(code)
		file = section.Append(section.Append(file, table), entries)
	}
	return file, err
}
