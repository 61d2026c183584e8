package app

import (
	"context"

	"catchword/core/method"
	"catchword/core/vocab"
)

// conceptGraph shows the vocabularies in use as one graph. A concept's number holds its vocabulary's too.
type conceptGraph struct{ *Terms }

// thesaurus returns nil if no vocabulary is in use.
func (d *Desk) thesaurus(context.Context) (method.Thesaurus, error) {
	terms, err := d.Terms()
	if err != nil || terms.Empty() {
		return nil, err
	}
	return conceptGraph{terms}, nil
}

func (g conceptGraph) Concept(code, phrase string) (int, bool) {
	for i, e := range g.all[:g.used] {
		if id, found := e.Resolve(phrase, code); found {
			return int(id)*g.used + i, true
		}
	}
	return 0, false
}

func (g conceptGraph) Links(number int) (links []int) {
	i, id := number%g.used, vocab.ID(number/g.used)
	for _, kin := range [...][]vocab.ID{g.all[i].Broader(id), g.all[i].Narrower(id), g.all[i].Related(id)} {
		for _, other := range kin {
			links = append(links, int(other)*g.used+i)
		}
	}
	return links
}
