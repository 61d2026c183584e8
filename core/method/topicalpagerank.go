package method

import (
	"cmp"
	"context"
	"fmt"

	"catchword/assets"
	"catchword/core/phrase"
	"catchword/core/topic"
)

// topicalPageRank is Single Topical PageRank: SingleRank with jumps to each word in
// proportion to the cosine between P(word | topic) and P(topic | document). The
// paper's LDA has 1,000 topics from Wikipedia; ours has up to 200 for each language,
// from the training corpora. In a language with no topics it is SingleRank.
var topicalPageRank = registration{
	Name: "topicalpagerank", Family: graphBased, Needs: NeedsTagger | NeedsOnlyText,
	Citation: "Sterckx et al. 2015",
	Summary:  "PageRank biased towards the words that belong to the document's LDA topics.",
	Checks:   []Check{pke("inspec", 33.9)},
	open:     openTopicalPageRank,
	learn:    learnTopics,
}

type topicalRanker struct {
	wordRanker
	// retrained may know only some languages.
	retrained, bundled topic.Models
}

func openTopicalPageRank(s setup) (_ Ranker, err error) {
	r := new(topicalRanker)
	if r.bundled, err = topic.Open(assets.Topics); err == nil && s.model != nil {
		r.retrained, err = topic.Open(string(s.model))
	}
	if err != nil {
		return nil, fmt.Errorf("topic model: %w", err)
	}
	return r, nil
}

func (r *topicalRanker) Rank(_ context.Context, a *phrase.Analysis, _ Style) (Ranking, error) {
	r.build(a, wideWindow)
	var bias []float32
	if model := cmp.Or(r.retrained[a.Vocabulary.Language.Code], r.bundled[a.Vocabulary.Language.Code]); model != nil {
		stems := make([]uint64, len(r.words))
		for node, word := range r.words {
			stems[node] = word.Fingerprint.Hash
		}
		bias = model.Importances(stems, r.counts())
	}
	return r.rankPhrases(a.NounPhrases(), bias), nil
}

// learnTopics needs only the examples' texts.
func learnTopics(ctx context.Context, examples []Example, _ *Surroundings) ([]byte, error) {
	texts := make(map[string][][]uint64)
	err := analyseEach(ctx, examples, func(a *phrase.Analysis, _ *Example) error {
		var stems []uint64
		for i, nominal := range a.Nominals() {
			if nominal {
				stems = append(stems, a.Tokens[i].Fingerprint.Hash)
			}
		}
		code := a.Vocabulary.Language.Code
		texts[code] = append(texts[code], stems)
		return nil
	})
	if err != nil {
		return nil, err
	}
	model, err := topic.Train(ctx, texts)
	if model == nil && err == nil {
		err = fmt.Errorf("%w: topics need %d documents in one language", ErrTooLittle, topic.LeastDocuments)
	}
	return model, err
}
