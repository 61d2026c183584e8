// Package classify holds the learners of the classical supervised methods. Each
// fits a table of numbers with yes-or-no labels, and gives log odds.
package classify

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
)

// Learner names a way of learning.
type Learner string

// The learners.
const (
	NaiveBayes   Learner = "naive-bayes"
	Logistic     Learner = "logistic"
	BaggedTrees  Learner = "bagged-trees"
	BoostedTrees Learner = "boosted-trees"
	MLP          Learner = "mlp"
)

// Learners lists the learners.
func Learners() []Learner { return []Learner{NaiveBayes, Logistic, BaggedTrees, BoostedTrees, MLP} }

// ErrOneClass means that the examples are all positive or all negative.
var ErrOneClass = errors.New("there must be both positive and negative examples")

// Options say how to learn.
type Options struct {
	Learner Learner
	// Negatives, if not 0, is about how many negatives are drawn for each
	// positive. Those drawn take on the weight of the rest.
	Negatives int
	// Unlabelled takes the negatives for unlabelled examples, some of them positive.
	Unlabelled bool
	Seed       uint64
}

// Model is a fitted classifier, of which exactly one part is set. Its fields
// are exported for encoding. It is safe for concurrent use.
type Model struct {
	Bayes   *Bayes   `cbor:",omitempty"`
	Linear  *Linear  `cbor:",omitempty"`
	Bag     *Bag     `cbor:",omitempty"`
	Boosted *Boosted `cbor:",omitempty"`
	Network *Network `cbor:",omitempty"`
	// Importances has each feature's share, and sums to 1 unless none matters:
	// Garson's for a network, and otherwise by permutation.
	Importances []float32
}

// LogOdds sets a score for each row.
func (m *Model) LogOdds(scores []float32, rows Matrix) {
	switch {
	case m.Bayes != nil:
		m.Bayes.logOdds(scores, rows)
	case m.Linear != nil:
		m.Linear.logOdds(scores, rows)
	case m.Bag != nil:
		m.Bag.logOdds(scores, rows)
	case m.Boosted != nil:
		m.Boosted.logOdds(scores, rows)
	case m.Network != nil:
		m.Network.logOdds(scores, rows)
	}
}

// Fit learns from the table. The same table and options give the same model.
func Fit(ctx context.Context, t *Table, options Options) (*Model, error) {
	if !slices.Contains(t.Labels, true) || !slices.Contains(t.Labels, false) {
		return nil, ErrOneClass
	}
	random := rand.New(rand.NewPCG(options.Seed, 0))
	if options.Negatives > 0 {
		t = t.withNegatives(options.Negatives, random)
	}
	m, err := fit(ctx, t, options.Learner, random)
	if err == nil && options.Unlabelled {
		m, err = fit(ctx, relabelled(t, m), options.Learner, random)
	}
	if err != nil {
		return nil, err
	}
	if m.Network != nil {
		m.Importances = shares(m.Network.garson())
	} else {
		m.Importances = shares(permutationLosses(m, t, random))
	}
	return m, nil
}

func fit(ctx context.Context, t *Table, learner Learner, random *rand.Rand) (m *Model, err error) {
	m = new(Model)
	switch learner {
	case NaiveBayes:
		m.Bayes = fitBayes(t)
	case Logistic:
		m.Linear, err = fitLogistic(ctx, t)
	case BaggedTrees:
		m.Bag, err = fitBag(ctx, t, random)
	case BoostedTrees:
		m.Boosted, err = fitBoosted(ctx, t, random)
	case MLP:
		m.Network, err = fitNetwork(ctx, t, random)
	default:
		err = fmt.Errorf("there is no learner %q", learner)
	}
	return m, err
}
