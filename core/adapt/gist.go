package adapt

import (
	"context"

	"catchword/core/meaning"
	"catchword/core/phrase"
)

// Vector is the direction of a text's meaning.
type Vector = meaning.Vector

// Gist is what the encoder made of a document. It is dear to compute, so libraries store it.
type Gist struct {
	Whole Vector `cbor:"1,keyasint"`
	// Parts stand for the title and the best phrases. Only the choice of concepts needs them.
	Parts []Part `cbor:"2,keyasint,omitempty"`
}

// Part is the vector of a phrase and its probability, or of the title and 0.
type Part struct {
	Vector Vector  `cbor:"1,keyasint"`
	Score  float32 `cbor:"2,keyasint,omitempty"`
}

const (
	gistPhrases = 8
	// A text with no title has its first words for one.
	titleTokens, longestTitle = 16, 40
)

// Has reports whether the gist is complete.
func (g *Gist) Has(parts bool) bool { return g.Whole != nil && (!parts || g.Parts != nil) }

// Complete computes what a gist lacks.
func (x *Indexer) Complete(ctx context.Context, g *Gist, a *phrase.Analysis, parts bool) (err error) {
	if g.Whole == nil {
		if g.Whole, err = meaning.OfDocument(ctx, a.Doc); err != nil {
			return err
		}
	}
	if g.Has(parts) {
		return nil
	}
	offers, err := x.offers(ctx, a)
	if err != nil {
		return err
	}
	texts, scores := []string{""}, []float32{0}
	if end := titleEnd(a); end > 0 {
		span := a.Span(phrase.Occurrence{End: int32(end)})
		texts[0] = a.Doc.Text[span.Start:span.End]
	}
	for _, offer := range offers[:min(len(offers), gistPhrases)] {
		texts, scores = append(texts, offer.Phrase), append(scores, float32(offer.Score))
	}
	vectors, err := meaning.Of(ctx, texts...)
	for i, vector := range vectors {
		g.Parts = append(g.Parts, Part{vector, scores[i]})
	}
	return err
}

func titleEnd(a *phrase.Analysis) int {
	if a.TitleTokens > 0 {
		return min(a.TitleTokens, longestTitle)
	}
	return min(len(a.Tokens), titleTokens)
}
