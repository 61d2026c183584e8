package classify

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"

	"catchword/core/boost"
)

// Boosted is the trees of package boost, on features cut at their quantiles.
type Boosted struct {
	Prior  float32
	Edges  []Edges
	Forest Forest
}

// Forest is a boost.Forest that encoders can store.
type Forest struct{ trees *boost.Forest }

// MarshalBinary implements encoding.BinaryMarshaler.
func (f Forest) MarshalBinary() ([]byte, error) { return f.trees.Encode(), nil }

// UnmarshalBinary implements encoding.BinaryUnmarshaler.
func (f *Forest) UnmarshalBinary(data []byte) (err error) {
	f.trees, err = boost.Decode(string(data))
	return err
}

func (b *Boosted) binned(rows Matrix) []boost.Row {
	binned := make([]boost.Row, rows.Len())
	for i := range binned {
		for feature, value := range rows.Row(i) {
			binned[i][feature] = uint8(b.Edges[feature].bin(value))
		}
	}
	return binned
}

func (b *Boosted) logOdds(scores []float32, rows Matrix) {
	for i := range scores {
		scores[i] = b.Prior
	}
	b.Forest.trees.Add(scores, b.binned(rows), 1)
}

func fitBoosted(ctx context.Context, t *Table, random *rand.Rand) (*Boosted, error) {
	if t.Width > boost.Width {
		return nil, fmt.Errorf("boosted trees take at most %d features", boost.Width)
	}
	total := t.total()
	b := &Boosted{Prior: float32(math.Log(total[1] / total[0])), Edges: quantiles(t)}
	examples := make([]boost.Example, t.Len())
	for i := range examples {
		examples[i] = boost.Example{Positive: t.Labels[i], Weight: t.Weights[i], Score: b.Prior}
	}
	var err error
	b.Forest.trees, err = boost.Train(ctx, b.binned(t.Matrix), examples, boost.Options{
		Features: t.Width, Trees: min(60+4*t.Width, 300), Rate: 0.06, Sample: 30_000, Damping: 10, Seed: random.Uint64(),
	})
	return b, err
}
