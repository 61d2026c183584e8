package method

import (
	"context"
	"slices"

	"catchword/core/generate"
	"catchword/core/lang"
	"catchword/core/phrase"
	"catchword/core/pipeline"
	"catchword/core/precedent"
)

// generator is a method that package generate runs. All learned from English abstracts.
type generator struct {
	Info
	generate.Architecture
	// epochs and rate suit it in the recipe for the bundled model.
	epochs int
	rate   float64
}

var generators = []generator{copyRNN, corrRNN, kgKEKRM}

// onACM is a check of lists so long that they hold ten phrases which the text lacks.
func onACM(measure, above string) Check {
	return Check{Corpus: "acm", Measure: measure, Above: above, Style: Author, Top: 100}
}

func generatorMethods() (methods []registration) {
	for _, g := range generators {
		g.Family, g.Needs = neuralFamily, NeedsTagger
		load := sharedWeights(g.Name, g.openFinished)
		methods = append(methods, registration{Info: g.Info, learn: g.trainFurther, open: func(s setup) (Ranker, error) {
			network, err := load(s.model)
			if err != nil {
				return nil, err
			}
			advice, err := BundledAdvice()
			if err != nil {
				return nil, err
			}
			return &generatorRanker{writer: network.Writer(), finder: precedent.Finder{Shelves: advice.Shelves}}, nil
		}})
	}
	return methods
}

func (g generator) openFinished(model []byte) (*generate.Network, error) {
	network, err := g.Open(model)
	if err == nil {
		network.Finish()
	}
	return network, err
}

type generatorRanker struct {
	writer *generate.Writer
	finder precedent.Finder
}

func (r *generatorRanker) Rank(ctx context.Context, a *phrase.Analysis, style Style) (Ranking, error) {
	var retrieved []precedent.Vote
	if r.writer.Guided {
		retrieved = retrieve(&r.finder, a)
	}
	r.writer.Read(a, hintsOf(retrieved))
	phrases, err := r.writer.Write(ctx)
	if err != nil || len(phrases) == 0 {
		return Ranking{}, err
	}
	if r.writer.Guided {
		phrases = merge(r.writer, phrases, retrieved)
	}
	ranking, wholes, isClean := Ranking{Scale: Weights, Selected: usualLength(style)}, pipeline.WholesOf(a), cleanWords(a)
	invents := a.Vocabulary.Language.Code == generate.Language && saysEnough(a)
	for _, p := range phrases {
		var entry Entry
		if c := a.Find(p.Key); c != nil && wholes.Sound(c) {
			entry.Candidate = c
		} else if c == nil && invents {
			text := r.writer.Spell(p)
			if words := a.Vocabulary.Words(text); isClean(words) {
				entry = entryOf(a, text, words)
			}
		}
		if entry.Score = p.Score; entry.Candidate != nil {
			ranking.Entries = append(ranking.Entries, entry)
		}
	}
	return ranking, nil
}

// cleanWords returns a test that a new phrase copies nothing that the text's candidates leave
// out, such as cited authors, dates and account numbers.
func cleanWords(a *phrase.Analysis) func([]lang.Token) bool {
	usable := make(map[int32]bool)
	for i, token := range a.Tokens {
		if a.Roles[i].Is(phrase.Inside) && !a.Use(token.Word).Labels {
			usable[token.StemID] = true
		}
	}
	return func(words []lang.Token) bool {
		return !slices.ContainsFunc(words, func(token lang.Token) bool {
			return token.Is(lang.Sign|lang.Number) || !token.Is(lang.Stop) && a.Count(token.Word) > 0 && !usable[token.StemID]
		})
	}
}
