package pipeline

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/fxamacker/cbor/v2"

	"catchword/core/classify"
	"catchword/core/phrase"
)

// ErrUntrained means that a pipeline has yet to learn from keyphrases.
var ErrUntrained = errors.New("this pipeline must be trained first")

// Model is a pipeline with what it has learned. Its fields are exported for
// encoding. It is safe for concurrent use.
type Model struct {
	settings Settings
	// Stages is the settings that it was trained with, as text.
	Stages string
	// Patterns takes the place of the Grammar's for the languages that it has.
	Patterns map[string][]Pattern
	Counts   map[uint64]Count
	Scorer   *classify.Model
	// Calibration is set if the scorer learns.
	Calibration classify.Calibration
}

func newModel(s Settings) *Model {
	m := &Model{settings: s}
	if s.Scorer == Weighted {
		weights := make([]float32, len(s.Features))
		for i, name := range s.Features {
			weights[i] = s.Weights[name]
		}
		m.Scorer = classify.WeightedSum(weights)
	}
	s.Summary, s.DropSubphrases = "", false // these may change with no retraining
	m.Stages = fmt.Sprint(s)
	return m
}

// Open returns the pipeline with a model from Encode or, if that is empty, with none.
func Open(s Settings, data []byte) (*Model, error) {
	fresh := newModel(s)
	if len(data) == 0 {
		if s.NeedsTraining() {
			return nil, ErrUntrained
		}
		return fresh, nil
	}
	m := &Model{settings: s}
	if err := Decode(data, m); err != nil {
		return nil, err
	}
	if m.Stages != fresh.Stages {
		return nil, fmt.Errorf("its settings have changed, so %w", ErrUntrained)
	}
	return m, nil
}

// Encode returns the bytes of a model or a grammar, the same for the same value.
func Encode[T any](value *T) ([]byte, error) {
	mode, err := cbor.CoreDetEncOptions().EncMode()
	if err != nil {
		return nil, err
	}
	return mode.Marshal(value)
}

// Decode reads the output of Encode.
func Decode[T any](data []byte, into *T) error {
	const most = 1 << 26
	mode, err := cbor.DecOptions{MaxArrayElements: most, MaxMapPairs: most}.DecMode()
	if err == nil {
		err = mode.Unmarshal(data, into)
	}
	if err != nil {
		return fmt.Errorf("the model is damaged: %w", err)
	}
	return nil
}

// Scored is a candidate with its probability or, if the scorer is Weighted, its sum.
type Scored struct {
	*phrase.Candidate
	Score float32
	tie   float32
}

// Score returns the document's candidates in order from the best.
func (m *Model) Score(d *Document) []Scored {
	s := m.newSheet(d)
	rows, scores := s.describe(), make([]float32, len(s.items))
	m.Scorer.LogOdds(scores, rows)
	scored := make([]Scored, len(scores))
	for i, score := range scores {
		if m.settings.Scorer != Weighted {
			score = m.Calibration.Probability(score)
		}
		scored[i] = Scored{s.items[i].Candidate, score, rows.Row(i)[0]}
	}
	if m.settings.DropSubphrases {
		for part, whole := range s.nested() {
			if scores[whole.index] >= scores[part.index] {
				scored[part.index].Candidate = nil
			}
		}
		scored = slices.DeleteFunc(scored, func(c Scored) bool { return c.Candidate == nil })
	}
	slices.SortFunc(scored, func(a, b Scored) int {
		if a.Score != b.Score {
			return cmp.Compare(b.Score, a.Score)
		}
		return cmp.Or(cmp.Compare(b.tie, a.tie), byStart(a.Model, b.Model), int(b.Model.End-a.Model.End))
	})
	return scored
}
