package unigram

import "slices"

// A trie is a double array in the layout that SentencePiece stores its character map in, so that one
// look-up serves both that map and the pieces. A node's unit holds its label, whether a key ends there,
// and the offset that leads, XORed with a label, to a child. The value of a key is the child of label 0.
type trie []uint32

const (
	valueFlag = 1 << 31
	endFlag   = 1 << 8
	wideFlag  = 1 << 9
)

func offset(unit uint32) uint32 { return unit >> 10 << (unit & wideFlag >> 6) }

func (t trie) root() uint32 { return offset(t[0]) }

// child follows a label. It reports whether there is such a child, and whether a key ends there.
func (t trie) child(node uint32, label byte) (next uint32, found, ends bool) {
	node ^= uint32(label)
	unit := t[node]
	return node ^ offset(unit), unit&(valueFlag|0xff) == uint32(label) && label != 0, unit&endFlag != 0
}

func (t trie) value(node uint32) uint32 { return t[node] &^ valueFlag }

// shortestPrefix is the value of the shortest key that starts s.
func (t trie) shortestPrefix(s string) (uint32, bool) {
	node := t.root()
	for i := range len(s) {
		next, found, ends := t.child(node, s[i])
		if !found {
			break
		}
		if node = next; ends {
			return t.value(node), true
		}
	}
	return 0, false
}

type entry struct {
	key   string
	value uint32
}

type trieBuilder struct {
	units       trie
	taken, base []bool // by a node; as the base of a node's children
	firstFree   int
}

// buildTrie takes distinct, sorted keys that are not empty and hold no zero byte.
func buildTrie(entries []entry) trie {
	var b trieBuilder
	b.extend()
	b.taken[0], b.units[0] = true, 0
	b.place(0, entries, 0)
	return b.units
}

func (b *trieBuilder) extend() {
	const block = 256
	b.units = append(b.units, slices.Repeat(trie{valueFlag}, block)...)
	b.taken = append(b.taken, make([]bool, block)...)
	b.base = append(b.base, make([]bool, block)...)
}

// place adds the children of a node, which the entries all pass through at the given depth.
func (b *trieBuilder) place(node int, entries []entry, depth int) {
	var labels, starts []int
	for i, e := range entries {
		label := 0
		if depth < len(e.key) {
			label = int(e.key[depth])
		}
		if i == 0 || label != labels[len(labels)-1] {
			labels, starts = append(labels, label), append(starts, i)
		}
	}
	starts = append(starts, len(entries))
	base := b.freeBase(labels)
	b.base[base] = true
	b.units[node] |= uint32(node^base) << 10
	for _, label := range labels {
		b.taken[base^label], b.units[base^label] = true, uint32(label)
	}
	for i, label := range labels {
		if label == 0 {
			b.units[node] |= endFlag
			b.units[base] = valueFlag | entries[0].value
		} else {
			b.place(base^label, entries[starts[i]:starts[i+1]], depth+1)
		}
	}
}

func (b *trieBuilder) freeBase(labels []int) int {
	// Giving up on old gaps keeps the search short.
	const window = 2048
	b.firstFree = max(b.firstFree, len(b.units)-window)
	for slot := b.firstFree; ; slot++ {
		if slot == len(b.units) {
			b.extend()
		}
		if b.taken[slot] {
			if slot == b.firstFree {
				b.firstFree++
			}
			continue
		}
		base := slot ^ labels[0]
		if !b.base[base] && !slices.ContainsFunc(labels, func(label int) bool { return b.taken[base^label] }) {
			return base
		}
	}
}
