package method

import (
	"context"

	"catchword/core/nn/learn"
	"catchword/core/phrase"
)

// What the networks share in training.
const (
	networkSeed  = 9
	networkDecay = 0.05
	// mostLessons bounds the time and the memory of further training.
	mostLessons = 2000
	// One lesson in heldOutEvery is kept from further training, to say when to stop.
	heldOutEvery = 8
)

func analyseEach(ctx context.Context, examples []Example, use func(*phrase.Analysis, *Example) error) error {
	extractor := NewExtractor()
	for i := range examples {
		a, err := extractor.Analyse(ctx, examples[i].Doc, "")
		if err != nil {
			return err
		}
		if err := use(a, &examples[i]); err != nil {
			return err
		}
	}
	return nil
}

// spread takes at most mostLessons examples, evenly.
func spread(examples []Example) []Example {
	taken := make([]Example, min(len(examples), mostLessons))
	for i := range taken {
		taken[i] = examples[i*len(examples)/len(taken)]
	}
	return taken
}

func holdOut[Lesson any](all []Lesson) (lessons, heldOut []Lesson) {
	for i, lesson := range all {
		if (i+1)%heldOutEvery == 0 {
			heldOut = append(heldOut, lesson)
		} else {
			lessons = append(lessons, lesson)
		}
	}
	return lessons, heldOut
}

// furtherCourse reads a few lessons more often, so that they come to some steps.
func furtherCourse(lessons int, rate float64) learn.Course {
	const leastEpochs, batch, leastSteps = 6, 8, 30
	epochs := max(leastEpochs, leastSteps*batch/max(lessons, batch))
	return learn.Course{Seed: networkSeed, Epochs: epochs, Batch: batch, Rate: rate, Decay: networkDecay, Patience: epochs / 3}
}
