package method

import (
	"context"
	"fmt"
	"slices"

	"catchword/core/neural"
	"catchword/core/nn"
	"catchword/core/nn/learn"
	"catchword/core/phrase"
	"catchword/core/pipeline"
)

const neuralFamily = "neural"

// network is a method that package neural runs. All learned from Inspec, as in the thesis.
type network struct {
	Info
	neural.Architecture
}

var networks = []network{readerLSTM, readerTwinLSTM, readerLSTMCNN, ksLSTM, ksCNN, ksLSTMCNN, biLSTMCRF, contextualCRF}

// inThesis is a figure of Table 5.2, whose measure divides by the phrases that were returned.
func inThesis(want float64) []Check {
	return []Check{{Corpus: "inspec", Measure: "micro-F1@10", Want: want, Source: "paper"}}
}

// Networks names the methods that TrainNetwork takes.
func Networks() (names []string) {
	for _, n := range networks {
		names = append(names, n.Name)
	}
	return names
}

func networkMethods() (methods []registration) {
	for _, n := range networks {
		n.Family, n.Needs = neuralFamily, NeedsTagger
		load := sharedWeights(n.Name, n.Open)
		methods = append(methods, registration{Info: n.Info, learn: n.trainFurther, open: func(s setup) (Ranker, error) {
			weights, err := load(s.model)
			if err != nil {
				return nil, err
			}
			return &networkRanker{network: weights, cutter: neural.Cutter{Architecture: n.Architecture}}, nil
		}})
	}
	return methods
}

type networkRanker struct {
	weigher
	network *neural.Network
	cutter  neural.Cutter
	graph   nn.Graph
}

func (r *networkRanker) Rank(ctx context.Context, a *phrase.Analysis, _ Style) (Ranking, error) {
	weights, err := r.network.Weigh(ctx, &r.graph, &r.cutter, a)
	if err != nil {
		return Ranking{}, err
	}
	ranking := r.weigh(r.cutter.Candidates(a), func(i int, _ *phrase.Candidate) float32 { return weights[i] })
	if !r.network.Selects { // The thesis's author filtered the labelled phrases by their parts of speech too.
		wholes := pipeline.WholesOf(a)
		ranking.Entries = slices.DeleteFunc(ranking.Entries, func(e Entry) bool { return !wholes.Sound(e.Candidate) })
	}
	ranking.Threshold = r.network.Threshold
	return ranking, nil
}

// NetworkCourse returns the course that one of Networks is trained by.
func NetworkCourse(name string) learn.Course {
	n := networks[slices.Index(Networks(), name)]
	return learn.Course{Seed: networkSeed, Epochs: n.Epochs, Batch: 16, Rate: n.Rate, Decay: networkDecay, Patience: 4}
}

// TrainNetwork trains one of Networks from the start, stops by the held-out examples, and returns its model.
func TrainNetwork(ctx context.Context, name string, course learn.Course, examples, heldOut []Example) ([]byte, error) {
	n := networks[slices.Index(Networks(), name)]
	lessons, err := n.lessons(ctx, slices.Concat(examples, heldOut))
	if err != nil {
		return nil, err
	}
	trained := n.New(course.Seed)
	if err := trained.Train(ctx, course, lessons[:len(examples)], lessons[len(examples):]); err != nil {
		return nil, err
	}
	return trained.Marshal(), nil
}

// trainFurther starts from the bundled weights.
func (n network) trainFurther(ctx context.Context, examples []Example, _ *Surroundings) ([]byte, error) {
	all, err := n.lessons(ctx, spread(examples))
	if err != nil {
		return nil, err
	}
	lessons, heldOut := holdOut(slices.DeleteFunc(all, func(l neural.Lesson) bool { return !l.Teaches() }))
	if len(lessons) == 0 {
		return nil, fmt.Errorf("%w: no text has any of its keyphrases", ErrTooLittle)
	}
	trained, err := openWeights(n.Name, nil, n.Open)
	if err != nil {
		return nil, err
	}
	if err := trained.Train(ctx, furtherCourse(len(lessons), n.Rate/2), lessons, heldOut); err != nil {
		return nil, err
	}
	return trained.Marshal(), nil
}

func (n network) lessons(ctx context.Context, examples []Example) (lessons []neural.Lesson, err error) {
	cutter := neural.Cutter{Architecture: n.Architecture}
	err = analyseEach(ctx, examples, func(a *phrase.Analysis, example *Example) error {
		lesson, err := cutter.Lesson(ctx, a, example.Keyphrases, example.Answers(a))
		lessons = append(lessons, lesson)
		return err
	})
	return lessons, err
}
