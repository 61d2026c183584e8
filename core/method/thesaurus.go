package method

import "catchword/core/vocab"

// ThesaurusOf shows vocabularies as one graph. Of two that have a label, the first counts.
func ThesaurusOf(vocabularies ...*vocab.Vocabulary) Thesaurus { return conceptGraph(vocabularies) }

// conceptGraph numbers a concept so that the number holds its vocabulary's too.
type conceptGraph []*vocab.Vocabulary

func (g conceptGraph) Concept(code, phrase string) (int, bool) {
	for i, v := range g {
		if id, found := v.Resolve(phrase, code); found {
			return int(id)*len(g) + i, true
		}
	}
	return 0, false
}

func (g conceptGraph) Links(number int) (links []int) {
	i, id := number%len(g), vocab.ID(number/len(g))
	for _, kin := range [...][]vocab.ID{g[i].Broader(id), g[i].Narrower(id), g[i].Related(id)} {
		for _, other := range kin {
			links = append(links, int(other)*len(g)+i)
		}
	}
	return links
}
