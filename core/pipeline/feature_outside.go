package pipeline

import "slices"

// anaphorFeatures are those of thesis 3.3.3. A candidate counts as an antecedent or
// an anaphor if it stands within that noun phrase.
var anaphorFeatures = []Feature{
	{"references", "numOfReference: the pronouns that stand for it, over the number of clauses.", Anaphors, column(func(s *sheet) []float32 {
		values, resolved := make([]float32, len(s.items)), s.anaphors()
		for _, link := range resolved.Links {
			if link.Kind.Pronominal() {
				for c := range s.within(link.Antecedent) {
					values[c.index] += 1 / float32(resolved.Clauses)
				}
			}
		}
		return values
	})},
	{"in-anaphora", "inAnaphora: the nominal and name anaphors that hold it, over its sentences.", Anaphors, func(s *sheet) value {
		anaphors := make([]float32, len(s.items))
		for _, link := range s.anaphors().Links {
			if !link.Kind.Pronominal() {
				for c := range s.within(link.Anaphor) {
					anaphors[c.index]++
				}
			}
		}
		return func(c *item) float32 { return anaphors[c.index] / s.sentencesWith(c) }
	}},
}

// citationFeatures are those of Caragea et al. (2014).
var citationFeatures = []Feature{
	{"in-cited", "1 if it is in a sentence that cites the document.", Citations, func(s *sheet) value { return present(s.countIn(s.Cited)) }},
	{"in-citing", "1 if it is in a sentence in which the document cites another.", Citations, func(s *sheet) value { return present(s.countIn(s.Citing)) }},
	{"citation-tfidf", "Its occurrences for each such sentence of either kind, times its idf.", Citations | Corpus, func(s *sheet) value {
		contexts := slices.Concat(s.Cited, s.Citing)
		counts := s.countIn(contexts)
		return func(c *item) float32 { return counts[c.index] / float32(max(len(contexts), 1)) * idf(s, c) }
	}},
}

func present(counts []float32) value { return func(c *item) float32 { return min(counts[c.index], 1) } }

// conceptFeatures are Maui's four from Wikipedia (Medelyan, Frank and Witten 2009),
// with a vocabulary's concepts for its pages. With no vocabulary, all are 0.
var conceptFeatures = []Feature{
	{"concept", "1 if it is a label of a concept.", Concepts, ofConcept(func(*conceptGraph, int) float32 { return 1 })},
	{"node-degree", "Its concept's links to those of other candidates.", Concepts, ofConcept(func(g *conceptGraph, id int) float32 {
		return count(g.links[id], func(other int) bool { return g.links[other] != nil && other != id })
	})},
	{"relatedness", "The mean share of its concept's neighbourhood that is in that of another candidate's.", Concepts, ofConcept(func(g *conceptGraph, id int) (shared float32) {
		for _, near := range g.links[id] {
			shared += g.nearTo[near] - 1
		}
		return shared / float32(len(g.links[id])*max(len(g.links)-1, 1))
	})},
	{"linkage", "The number of its concept's links, which is high for a general one.", Concepts, ofConcept(func(g *conceptGraph, id int) float32 {
		return float32(len(g.links[id]) - 1)
	})},
}

// conceptGraph is the part of a thesaurus that a document's candidates name.
type conceptGraph struct {
	conceptOf map[int]int // by item
	// links holds the neighbourhood of each concept that is named: its links and itself.
	links map[int][]int
	// nearTo counts the neighbourhoods that a concept is in.
	nearTo map[int]float32
}

func (s *sheet) concepts() *conceptGraph {
	if s.graph != nil {
		return s.graph
	}
	g := &conceptGraph{make(map[int]int), make(map[int][]int), make(map[int]float32)}
	for i := 0; i < len(s.items) && s.Thesaurus != nil; i++ {
		id, found := s.Thesaurus.Concept(s.Vocabulary.Language.Code, s.Show(s.items[i].Candidate, false))
		if !found {
			continue
		}
		if g.conceptOf[i] = id; g.links[id] == nil {
			g.links[id] = append(slices.Clip(s.Thesaurus.Links(id)), id)
			for _, near := range g.links[id] {
				g.nearTo[near]++
			}
		}
	}
	s.graph = g
	return g
}

func ofConcept(number func(g *conceptGraph, id int) float32) func(*sheet) value {
	return func(s *sheet) value {
		g := s.concepts()
		return func(c *item) float32 {
			if id, found := g.conceptOf[c.index]; found {
				return number(g, id)
			}
			return 0
		}
	}
}
