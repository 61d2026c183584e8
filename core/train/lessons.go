package train

import (
	"context"
	"math/rand/v2"

	"catchword/core/feature"
	"catchword/core/lang"
	"catchword/core/method"
	"catchword/core/packed"
	"catchword/core/phrase"
)

// handicap is something that a training document is made to do without, so that
// the models also learn to serve the languages that lack it.
type handicap int

const (
	noHandicap handicap = iota
	noStatistics
	noTagger
	handicaps
)

// lesson is a training document under a handicap.
type lesson struct {
	*document
	handicap handicap
	weight   float32
}

// lessons lists each fitted document, and some again with a handicap.
func (b *builder) lessons() []lesson {
	random := rand.New(rand.NewPCG(3, 3))
	var lessons []lesson
	for i := range b.train {
		d := &b.train[i]
		if d.weight == 0 {
			continue
		}
		lessons = append(lessons, lesson{d, noHandicap, d.weight})
		// Small corpora bring the variety, so each of their documents is used.
		chance := min(1, 1200/float32(d.corpus.most))
		if draw := random.Float32() / chance; draw < 0.6 {
			lessons = append(lessons, lesson{d, noStatistics, 0.3 * d.weight / chance})
		} else if draw < 0.75 {
			lessons = append(lessons, lesson{d, noTagger, 0.3 * d.weight / chance})
		}
	}
	return lessons
}

// classroom analyses and describes lessons as the product would new documents:
// with statistics that have not seen them.
type classroom struct {
	tagged, untagged *phrase.Analyzer
	describers       [feature.Folds][handicaps]*feature.Describer
	rankers          [feature.Folds][handicaps]*method.QuickRanker
}

// classroomOfQuick is for a recipe that builds on the quick model: this build's, or else the bundled one.
func (b *builder) classroomOfQuick(ctx context.Context) (room *classroom, err error) {
	if b.quick == nil {
		if b.quick, err = method.BundledQuick(); err != nil {
			return nil, err
		}
		if _, err = b.countStatistics(ctx); err != nil {
			return nil, err
		}
	}
	return b.newClassroom(b.quick)
}

func (b *builder) newClassroom(model *method.QuickModel) (*classroom, error) {
	noModels, err := lang.OpenModels(string(packed.Pack(nil)))
	if err != nil {
		return nil, err
	}
	c := &classroom{tagged: phrase.NewAnalyzer(b.languages), untagged: phrase.NewAnalyzer(noModels)}
	for fold, statistics := range b.folds {
		for h := range handicaps {
			if c.describers[fold][h] = feature.NewBlindDescriber(statistics); h == noHandicap {
				c.describers[fold][h] = feature.NewDescriber(statistics)
			}
			c.rankers[fold][h] = method.NewQuickRanker(model, c.describers[fold][h])
		}
	}
	return c, nil
}

// sift returns the lesson's shortlist, after the quick model's first stage.
func (c *classroom) sift(ctx context.Context, l lesson) (*phrase.Analysis, *method.Shortlist, error) {
	a, err := c.analyse(ctx, l)
	if err != nil {
		return nil, nil, err
	}
	return a, c.rankers[l.fold][l.handicap].Sift(a, l.corpus.style), nil
}

func (c *classroom) analyse(ctx context.Context, l lesson) (*phrase.Analysis, error) {
	if l.handicap == noTagger {
		return c.untagged.Analyse(ctx, l.Document, l.corpus.lang)
	}
	return c.tagged.Analyse(ctx, l.Document, l.corpus.lang)
}
