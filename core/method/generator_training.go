package method

import (
	"context"
	"fmt"
	"slices"

	"catchword/core/generate"
	"catchword/core/nn/learn"
	"catchword/core/phrase"
	"catchword/core/precedent"
)

// lexiconSize is how many words a generator can write without copying them.
const lexiconSize = 8000

// Generators names the methods that TrainGenerator takes. The others start from the first.
func Generators() (names []string) {
	for _, g := range generators {
		names = append(names, g.Name)
	}
	return names
}

// GeneratorCourse returns the course that one of Generators is trained by.
func GeneratorCourse(name string) learn.Course {
	g := generators[slices.Index(Generators(), name)]
	// One that starts from the first is worse than that until its rate has fallen, so it needs patience.
	return learn.Course{Seed: networkSeed, Epochs: g.epochs, Batch: 32, Rate: g.rate, Decay: networkDecay, Patience: 2}
}

// Groundwork is what a generator's training builds on.
type Groundwork struct {
	// First is the model of the first generator, or nil for that one itself.
	First   []byte
	Shelves precedent.Shelves
}

// TrainGenerator trains one of Generators, stops by the held-out examples, and returns its model.
func TrainGenerator(ctx context.Context, name string, course learn.Course, ground Groundwork, examples, heldOut []Example) ([]byte, error) {
	g := generators[slices.Index(Generators(), name)]
	network, err := g.untrained(ctx, ground.First, examples)
	if err != nil {
		return nil, err
	}
	var lessons [2][]generate.Lesson
	for i, split := range [][]Example{examples, heldOut} {
		if lessons[i], err = g.lessons(ctx, network, ground.Shelves, split); err != nil {
			return nil, err
		}
	}
	if err := network.Train(ctx, course, lessons[0], lessons[1]); err != nil {
		return nil, err
	}
	return network.Marshal(), nil
}

func (g generator) untrained(ctx context.Context, first []byte, examples []Example) (*generate.Network, error) {
	if first != nil {
		simpler, err := generators[0].Open(first)
		if err != nil {
			return nil, err
		}
		return g.Extend(simpler, networkSeed), nil
	}
	var census generate.Census
	err := analyseEach(ctx, examples, func(a *phrase.Analysis, example *Example) error {
		census.Add(a, example.Keyphrases)
		return nil
	})
	return g.New(census.Lexicon(lexiconSize), networkSeed), err
}

// trainFurther starts from the bundled weights, and keeps their lexicon.
func (g generator) trainFurther(ctx context.Context, examples []Example, _ *Surroundings) ([]byte, error) {
	network, err := openWeights(g.Name, nil, g.Open)
	if err != nil {
		return nil, err
	}
	advice, err := BundledAdvice()
	if err != nil {
		return nil, err
	}
	all, err := g.lessons(ctx, network, advice.Shelves, spread(examples))
	if err != nil {
		return nil, err
	}
	if len(all) == 0 {
		return nil, fmt.Errorf("%w: no document has both a text and keyphrases", ErrTooLittle)
	}
	lessons, heldOut := holdOut(all)
	if err := network.Train(ctx, furtherCourse(len(lessons), g.rate/3), lessons, heldOut); err != nil {
		return nil, err
	}
	return network.Marshal(), nil
}

func (g generator) lessons(ctx context.Context, network *generate.Network, shelves precedent.Shelves, examples []Example) (lessons []generate.Lesson, err error) {
	tutor, finder := network.Tutor(), precedent.Finder{Shelves: shelves}
	err = analyseEach(ctx, examples, func(a *phrase.Analysis, example *Example) error {
		var hints []string
		if g.Guided {
			hints = hintsOf(retrieve(&finder, a))
		}
		if lesson := tutor.Lesson(a, example.Keyphrases, hints); lesson.Teaches() {
			lessons = append(lessons, lesson)
		}
		return nil
	})
	return lessons, err
}
