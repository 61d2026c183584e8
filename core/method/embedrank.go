package method

import (
	"context"

	"catchword/core/meaning"
	"catchword/core/nn"
	"catchword/core/nn/kernel"
	"catchword/core/phrase"
)

// embedRank ranks noun phrases by the cosine between their sentence vectors and the
// document's. The bundled encoder stands in for the paper's Sent2vec. It reads a
// passage at a time, so a longer text is the sum of a few that are evenly spread,
// the nth divided by n. As in the paper's best run, there is no MMR.
var embedRank = registration{
	Name: "embedrank", Family: embeddingBased, Needs: NeedsTagger,
	Citation: "Bennani-Smires et al. 2018",
	Summary:  "The noun phrases whose meaning is closest to that of the whole document.",
	Checks:   []Check{published("inspec", 35.6), published("duc2001", 29.5)},
	open:     plainRanker[embedRanker],
}

const (
	passageTokens, mostPassages = 180, 6
	// mostEmbedded is how many of the most frequent phrases are encoded, which is what takes the time.
	mostEmbedded = 200
)

type embedRanker struct{ weigher }

func (r *embedRanker) Rank(ctx context.Context, a *phrase.Analysis, _ Style) (Ranking, error) {
	phrases := mostFrequent(a.NounPhrases(), mostEmbedded)
	if len(phrases) == 0 {
		return Ranking{}, nil
	}
	texts := make([]string, len(phrases))
	for i := range phrases {
		texts[i] = a.Show(&phrases[i], false)
	}
	vectors, err := meaning.Of(ctx, append(texts, passagesOf(a)...)...)
	if err != nil {
		return Ranking{}, err
	}
	whole := make([]float32, nn.Width)
	for n, passage := range vectors[len(phrases):] {
		kernel.AddScaled(whole, passage.Unit(), 1/float32(n+1))
	}
	return r.weigh(phrases, func(i int, _ *phrase.Candidate) float32 { return float32(kernel.Cosine(whole, vectors[i].Unit())) }), nil
}

func passagesOf(a *phrase.Analysis) (passages []string) {
	count := min((len(a.Tokens)+passageTokens/2)/passageTokens, mostPassages)
	step := len(a.Tokens) / max(count, 1)
	for n := range max(count, 1) {
		var text []byte
		tokens := a.Tokens[n*step:][:min(step, 3*passageTokens/2)]
		for i, token := range tokens {
			if i > 0 && token.Start > tokens[i-1].End {
				text = append(text, ' ')
			}
			text = append(text, token.Text...)
		}
		passages = append(passages, string(text))
	}
	return passages
}
