package vocab

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"slices"
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"catchword/core/lang"
)

// dictionary finds labels by their spelling, whatever their language.
type dictionary struct {
	// folded has each label, a zero, and the number of its text in four bytes.
	folded []byte
	// labels and words are the offsets of first and of later words, in the order of what follows.
	labels, words []uint32
}

// Fold leaves the letters and digits of a label, in lower case and without accents.
func Fold(label string) string {
	return strings.Join(strings.FieldsFunc(plain(strings.ToLower(lang.Clean(label))), func(r rune) bool {
		return !unicode.In(r, unicode.L, unicode.N, unicode.M) && r != '+' && r != '#'
	}), " ")
}

func plain(lower string) string { return strings.ReplaceAll(lang.StripAccents(lower), "ß", "ss") }

func (v *Vocabulary) buildDictionary() (d dictionary) {
	for i, role := range v.roles {
		if !Role(role).isLabel() && Role(role) != Notation {
			continue
		}
		label, start := Fold(v.textAt(uint32(i))), len(d.folded)
		d.labels = append(d.labels, uint32(start))
		for at := 1; at < len(label) && Role(role) != Notation; at++ {
			if label[at-1] == ' ' {
				d.words = append(d.words, uint32(start+at))
			}
		}
		d.folded = binary.LittleEndian.AppendUint32(append(append(d.folded, label...), 0), uint32(i))
	}
	d.sort(d.labels)
	d.sort(d.words)
	return d
}

// sort compares the first bytes as numbers, which spares most visits to the text.
func (d *dictionary) sort(offsets []uint32) {
	type keyed struct {
		head   uint64
		offset uint32
	}
	keys := make([]keyed, len(offsets))
	for i, offset := range offsets {
		var head [8]byte
		copy(head[:], d.from(offset))
		keys[i] = keyed{binary.BigEndian.Uint64(head[:]), offset}
	}
	slices.SortFunc(keys, func(a, b keyed) int {
		if a.head != b.head {
			return cmp.Compare(a.head, b.head)
		}
		return cmp.Or(strings.Compare(d.from(a.offset), d.from(b.offset)), cmp.Compare(a.offset, b.offset))
	})
	for i, key := range keys {
		offsets[i] = key.offset
	}
}

// from returns the rest of the label at an offset.
func (d *dictionary) from(offset uint32) string {
	rest := d.folded[offset:]
	return view(rest[:bytes.IndexByte(rest, 0)])
}

func (d *dictionary) text(offset uint32) uint32 {
	return binary.LittleEndian.Uint32(d.folded[int(offset)+len(d.from(offset))+1:])
}

// starting returns the part of a list of offsets at which the prefix stands.
func (d *dictionary) starting(offsets []uint32, prefix string) []uint32 {
	offsets = offsets[sort.Search(len(offsets), func(i int) bool { return d.from(offsets[i]) >= prefix }):]
	return offsets[:sort.Search(len(offsets), func(i int) bool { return !strings.HasPrefix(d.from(offsets[i]), prefix) })]
}

// Completion is a concept that a few typed letters may stand for.
type Completion struct {
	ID ID
	// Via is the label that matched, if that is an alternative one or in another language.
	Via string
	// Distance grows with how much the label differs from what was typed.
	Distance int
}

// Complete returns the best concepts that have a label with all the typed words, or their starts, in any order.
func (v *Vocabulary) Complete(typed, code string, limit int) []Completion {
	// So many labels are looked at, of those that start so and of those that go on so.
	const reach = 3000
	typed, d := Fold(typed), &v.dictionary
	if typed == "" {
		return nil
	}
	words, found := strings.Fields(typed), map[ID]Completion{}
	rarest := slices.MinFunc(words, func(a, b string) int {
		return len(d.starting(d.labels, a)) + len(d.starting(d.words, a)) - len(d.starting(d.labels, b)) - len(d.starting(d.words, b))
	})
	for i, offsets := range [][]uint32{d.starting(d.labels, typed), d.starting(d.labels, rarest), d.starting(d.words, rarest)} {
		for _, offset := range offsets[:min(len(offsets), reach)] {
			text := d.text(offset)
			if len(words) > 1 && i > 0 && !startsWords(words, Fold(v.textAt(text))) {
				continue
			}
			c := v.completion(text, code, i == 0, i == 0 && d.from(offset) == typed)
			if known, met := found[c.ID]; !met || c.Distance < known.Distance {
				found[c.ID] = c
			}
		}
	}
	list := make([]Completion, 0, len(found))
	for _, c := range found {
		list = append(list, c)
	}
	slices.SortFunc(list, func(a, b Completion) int { return cmp.Or(a.Distance-b.Distance, cmp.Compare(a.ID, b.ID)) })
	return list[:min(len(list), max(limit, 0))]
}

func startsWords(starts []string, label string) bool {
	label = " " + label
	return !slices.ContainsFunc(starts, func(start string) bool { return !strings.Contains(label, " "+start) })
}

func (v *Vocabulary) completion(text uint32, code string, opens, whole bool) Completion {
	const alternative, unfinished, inside, foreign = 8, 20, 15, 60
	label, role, language := v.textAt(text), Role(v.roles[text]), v.Codes[v.langs[text]]
	c := Completion{ID: v.owner(text), Distance: len(label)}
	isForeign := language != "" && language != code && language != v.Lang
	for _, fault := range [...]struct {
		holds bool
		cost  int
	}{{role != Preferred, alternative}, {!whole, unfinished}, {!opens, inside}, {isForeign, foreign}} {
		if fault.holds {
			c.Distance += fault.cost
		}
	}
	if role != Hidden && label != v.Label(c.ID, code) {
		c.Via = label
	}
	return c
}

// Resolve finds the one concept that a label of any role stands for, in any case,
// number and order of its words. It finds none if two concepts fit equally well.
func (v *Vocabulary) Resolve(label, code string) (ID, bool) {
	var best choice
	folded, d := Fold(label), &v.dictionary
	if folded == "" {
		return 0, false
	}
	label = strings.TrimRight(lang.Clean(label), ". ")
	for _, offset := range d.starting(d.labels, folded) {
		if d.from(offset) != folded {
			break
		}
		text := d.text(offset)
		stored, language := strings.TrimRight(v.textAt(text), "."), v.Codes[v.langs[text]]
		if isAcronym(stored) && !v.Shouted && label != stored && isWord(label, code) || Role(v.roles[text]) == Notation {
			continue
		}
		id := v.owner(text)
		best.offer(id, !v.IsSubdivision(id), strings.EqualFold(label, stored), Role(v.roles[text]) == Preferred,
			language == code || language == "", label == stored)
	}
	if best.merit == 0 {
		v.resolveVariant(label, code, &best)
	}
	return best.id, best.merit > 0 && !best.tied
}

// choice keeps the best of several concepts.
type choice struct {
	id    ID
	merit int
	tied  bool
}

// offer takes a concept with its virtues, the weightiest first.
func (c *choice) offer(id ID, virtues ...bool) {
	merit := 1
	for _, holds := range virtues {
		if merit *= 2; holds {
			merit++
		}
	}
	if merit > c.merit {
		*c = choice{id, merit, false}
	} else if merit == c.merit && id != c.id {
		c.tied = true
	}
}

// Kindred counts the labels that build on a folded one, in any inflection. A general concept has many.
func (v *Vocabulary) Kindred(folded string) int {
	const shortest = 4
	if _, size := utf8.DecodeLastRuneInString(folded); len(folded) > shortest+size {
		folded = folded[:len(folded)-size]
	} else if len(folded) < shortest {
		folded += " "
	}
	d := &v.dictionary
	return len(d.starting(d.labels, folded)) + len(d.starting(d.words, folded))
}
