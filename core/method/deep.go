package method

import (
	"context"

	"catchword/core/feature"
	"catchword/core/nn"
	"catchword/core/nn/kernel"
	"catchword/core/phrase"
	"catchword/core/rerank"
)

var deepInfo = Info{
	Name: Deep, Family: neuralFamily,
	Citation: "Catchword; fine-tuned from granite-embedding-107m-multilingual (Awasthy et al. 2025)",
	Summary:  "A multilingual transformer reads the text and reranks quick's best phrases: the most accurate.",
}

const (
	// judgeShare is the trees' share of the final log odds, and readingShare that of
	// the text alone. They and the whole network err differently, so together they do better.
	judgeShare, readingShare = 0.25, 0.1
	// clearRise is a gain in log odds that is worth telling the user.
	clearRise = 0.4
)

// DeepRanker reranks the quick method's shortlist with a transformer.
type DeepRanker struct {
	model   *DeepModel
	quick   *QuickRanker
	encoder nn.Encoder
	batch   *rerank.Batch
	graph   nn.Graph
	trees   []float32 // the scores before the network
}

// NewDeepRanker returns a ranker whose encoder runs the model's layers on some device.
func NewDeepRanker(model *DeepModel, quick *QuickModel, encoder nn.Encoder) *DeepRanker {
	return &DeepRanker{
		model: model, encoder: encoder, batch: rerank.NewBatch(model.Pieces),
		quick: NewQuickRanker(quick, feature.NewDescriber(quick.Statistics)),
	}
}

func openDeep(encoder nn.Encoder) (Ranker, error) {
	quick, err := BundledQuick()
	if err != nil {
		return nil, err
	}
	model, err := BundledDeep()
	if err != nil {
		return nil, err
	}
	advice, err := BundledAdvice()
	if err != nil {
		return nil, err
	}
	if encoder == nil {
		encoder = model.Stack
	}
	return NewAdviser(NewDeepRanker(model, quick, encoder), advice), nil
}

// Rank implements Ranker.
func (d *DeepRanker) Rank(ctx context.Context, a *phrase.Analysis, style Style) (Ranking, error) {
	shortlist := d.quick.Sift(a, style)
	if len(shortlist.Contenders) == 0 {
		return Ranking{}, nil
	}
	d.batch.Reset()
	d.batch.Add(a, shortlist.Contenders, shortlist.Rows, shortlist.Scores)
	d.graph.Reset()
	states, err := d.graph.Encode(ctx, d.encoder, d.batch.Sequences)
	if err != nil {
		return Ranking{}, err
	}
	d.quick.Judge(shortlist)
	d.trees = append(d.trees[:0], shortlist.Scores...)
	for i := range shortlist.Scores {
		shortlist.Scores[i] *= judgeShare
	}
	reading := d.model.Head.Read(&d.graph, d.batch, d.model.Stack.Embeddings, states)
	for share := range voices(d.batch.Features, shortlist.blend) {
		scores := d.model.Head.Score(&d.graph, d.batch, reading)
		kernel.AddScaled(shortlist.Scores, scores.Reading.Data, share*readingShare)
		kernel.AddScaled(shortlist.Scores, scores.Verdict.Data, share*(1-judgeShare-readingShare))
	}
	ranking := d.quick.Ranking(shortlist, d.model.Calibrations[style])
	for i, trees := range d.trees {
		ranking.Entries[i].Why |= feature.FitsContext.If(shortlist.Scores[i] > trees+clearRise)
	}
	return ranking, nil
}
