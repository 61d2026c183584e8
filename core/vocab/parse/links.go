package parse

import (
	"cmp"
	"sync"

	"catchword/core/vocab"
)

// linkByLabel turns the labels by which tables and authority records link into URIs. A
// link that is no label is taken for an identifier.
func linkByLabel(drafts []vocab.Draft) {
	exact := sync.OnceValue(func() map[string]string { return urisByLabel(drafts, vocab.Tidy) })
	loose := sync.OnceValue(func() map[string]string { return urisByLabel(drafts, vocab.Fold) })
	identifiers := sync.OnceValue(func() map[string]bool {
		all := make(map[string]bool, len(drafts))
		for _, d := range drafts {
			all[d.URI] = true
		}
		return all
	})
	for _, d := range drafts {
		for _, links := range [][]string{d.Broader, d.Narrower, d.Related} {
			for i, name := range links {
				if links[i] = exact()[vocab.Tidy(name)]; links[i] == "" && !identifiers()[uriIn(name)] {
					links[i] = loose()[vocab.Fold(name)]
				}
				links[i] = cmp.Or(links[i], uriIn(name))
			}
		}
	}
}

// urisByLabel prefers a concept's first label to its other preferred ones, and those to the rest.
func urisByLabel(drafts []vocab.Draft, key func(string) string) map[string]string {
	uris, ranks := map[string]string{}, map[string]int{}
	for _, d := range drafts {
		for i, text := range d.Texts {
			if text.Role > vocab.Hidden || d.Deprecated || d.Subdivision {
				continue
			}
			label, rank := key(text.Value), int(text.Role)+min(i, 1)
			if best, met := ranks[label]; label != "" && (!met || rank < best) {
				uris[label], ranks[label] = d.URI, rank
			}
		}
	}
	return uris
}
