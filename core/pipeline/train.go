package pipeline

import (
	"context"
	"errors"
	"maps"
	"math/rand/v2"
	"slices"

	"catchword/core/classify"
	"catchword/core/phrase"
)

// ErrNoKeyphrases means that training found nothing to tell apart.
var ErrNoKeyphrases = errors.New("some of the documents' candidates must be among their keyphrases, and some not")

// Lesson is a document with a test of whether a candidate is one of its keyphrases.
type Lesson struct {
	*Document
	IsKeyphrase func(*phrase.Candidate) bool
}

// Course passes each of its lessons to teach, in the same order at every call,
// until that fails.
type Course func(ctx context.Context, teach func(Lesson) error) error

// mostRows bounds a table's memory and a learner's time. Past it, negatives are sampled.
const mostRows = 120_000

// Train fits each pipeline to the course, which it walks at most three times for
// all of them. The same course gives the same models.
func Train(ctx context.Context, course Course, pipelines ...Settings) ([]*Model, error) {
	pupils, models := make([]*pupil, len(pipelines)), make([]*Model, len(pipelines))
	for i, settings := range pipelines {
		if err := settings.Check(); err != nil {
			return nil, err
		}
		models[i] = newModel(settings)
		pupils[i] = &pupil{Model: models[i], random: rand.New(rand.NewPCG(1, 0)), share: 1, room: mostRows}
		pupils[i].table = &classify.Table{Width: len(settings.Features)}
	}
	if err := teachPatterns(ctx, course, models); err != nil {
		return nil, err
	}
	counting := slices.DeleteFunc(slices.Clone(pupils), func(p *pupil) bool { return !p.settings.Uses().Has(Keyphrases) })
	fitting := slices.DeleteFunc(pupils, func(p *pupil) bool { return p.settings.Scorer == Weighted })
	if err := teach(ctx, course, counting, (*pupil).count); err != nil {
		return nil, err
	}
	if err := teach(ctx, course, fitting, (*pupil).add); err != nil {
		return nil, err
	}
	for _, p := range fitting {
		if err := p.fit(ctx); err != nil {
			return nil, err
		}
	}
	for _, p := range counting {
		const leastSeen = 5 // fewer hardly move a rate from its prior
		maps.DeleteFunc(p.Counts, func(_ uint64, n Count) bool { return n.Chosen == 0 && n.Seen < leastSeen })
	}
	return models, nil
}

// LearnPatterns returns the patterns of each language that the course has enough
// keyphrases of. One with no noun is taken for an error of the tagger.
func LearnPatterns(ctx context.Context, course Course) (map[string][]Pattern, error) {
	counts := make(map[string]map[Pattern]int)
	err := course(ctx, func(l Lesson) error {
		code := l.Vocabulary.Language.Code
		if counts[code] == nil {
			counts[code] = make(map[Pattern]int)
		}
		for i := range l.Candidates {
			if c := &l.Candidates[i]; l.IsKeyphrase(c) && slices.ContainsFunc(l.Words(c.Model), isNoun) {
				counts[code][patternOf(l.Words(c.Model))]++
			}
		}
		return nil
	})
	patterns := make(map[string][]Pattern)
	for code := range counts {
		if common := commonPatterns(counts[code]); common != nil {
			patterns[code] = common
		}
	}
	return patterns, err
}

func teachPatterns(ctx context.Context, course Course, models []*Model) (err error) {
	var patterns map[string][]Pattern
	for _, m := range models {
		if m.settings.Candidates != Patterns {
			continue
		}
		if patterns == nil {
			if patterns, err = LearnPatterns(ctx, course); err != nil {
				return err
			}
		}
		m.Patterns = patterns
	}
	return nil
}

type pupil struct {
	*Model
	table  *classify.Table
	random *rand.Rand
	// share of the negatives go into the table, until it has no more room.
	share float32
	room  int
}

func teach(ctx context.Context, course Course, pupils []*pupil, study func(*pupil, *sheet)) error {
	if len(pupils) == 0 {
		return nil
	}
	return course(ctx, func(l Lesson) error {
		for _, p := range pupils {
			s := p.newSheet(l.Document)
			s.isKeyphrase = l.IsKeyphrase
			study(p, s)
		}
		return nil
	})
}

func (p *pupil) count(s *sheet) {
	if p.Counts == nil {
		p.Counts = make(map[uint64]Count)
	}
	wanted := map[subject]bool{ofAll: true}
	for _, name := range p.settings.Features {
		wanted[subjects[name]] = true
	}
	for of := range wanted {
		for key, n := range s.tally(of) {
			p.Counts[key] = Count{Seen: p.Counts[key].Seen + n.Seen, Chosen: p.Counts[key].Chosen + n.Chosen}
		}
	}
}

func (p *pupil) add(s *sheet) {
	rows := s.describe()
	for i := range s.items {
		if s.isKeyphrase(s.items[i].Candidate) {
			p.table.Add(rows.Row(i), true, 1)
			p.room++
		} else if p.random.Float32() < p.share {
			p.table.Add(rows.Row(i), false, 1/p.share)
		}
	}
	if p.table.Len() > p.room {
		p.table, p.share = p.table.Thinned(0.5, p.random), p.share/2
	}
}

func (p *pupil) fit(ctx context.Context) (err error) {
	t := p.table
	p.table = nil
	p.Scorer, err = classify.Fit(ctx, t, classify.Options{Learner: p.settings.Scorer, Negatives: p.settings.Negatives, Unlabelled: p.settings.Unlabelled})
	if errors.Is(err, classify.ErrOneClass) {
		return ErrNoKeyphrases
	} else if err != nil {
		return err
	}
	scores := make([]float32, t.Len())
	p.Scorer.LogOdds(scores, t.Matrix)
	p.Calibration, err = classify.Calibrate(ctx, scores, t.Labels, t.Weights)
	return err
}
