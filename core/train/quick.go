package train

import (
	"context"
	"math/rand/v2"

	"catchword/core/boost"
	"catchword/core/feature"
	"catchword/core/method"
	"catchword/core/phrase"
)

const quickFile = "models/quick.bin"

var (
	sieveOptions = boost.Options{Features: feature.CountAlone, Trees: 120, Rate: 0.25, Sample: 200_000, Damping: 30, Seed: 1}
	judgeOptions = boost.Options{Features: feature.Count, Trees: 800, Rate: 0.06, Sample: 150_000, Damping: 100, Seed: 2}
)

func (b *builder) buildQuick(ctx context.Context) error {
	statistics, err := b.countStatistics(ctx)
	if err != nil {
		return err
	}
	b.quick = &method.QuickModel{Statistics: statistics}
	room, err := b.newClassroom(b.quick)
	if err != nil {
		return err
	}
	if b.quick.Sieve, err = b.fitForest(ctx, room, sieveOptions, (*trainingSet).addCandidates); err != nil {
		return err
	}
	if b.quick.Judge, err = b.fitForest(ctx, room, judgeOptions, (*trainingSet).addShortlist); err != nil {
		return err
	}
	ranker := method.NewQuickRanker(b.quick, feature.NewDescriber(statistics))
	b.quick.Calibrations = make(method.Calibrations)
	if err := b.calibrate(ctx, ranker, b.quick.Calibrations); err != nil {
		return err
	}
	data, err := b.quick.Encode()
	if err != nil {
		return err
	}
	return b.save(quickFile, data)
}

// trainingSet gathers the rows for one forest.
type trainingSet struct {
	room     *classroom
	random   *rand.Rand
	rows     []boost.Row
	examples []boost.Example
}

func (b *builder) fitForest(ctx context.Context, room *classroom, options boost.Options, add func(*trainingSet, lesson, *phrase.Analysis)) (*boost.Forest, error) {
	set := &trainingSet{room: room, random: rand.New(rand.NewPCG(options.Seed, 0))}
	for _, l := range b.lessons() {
		a, err := room.analyse(ctx, l)
		if err != nil {
			return nil, err
		}
		add(set, l, a)
	}
	b.report("growing %d trees on %d candidates", options.Trees, len(set.rows))
	return boost.Train(ctx, set.rows, set.examples, options)
}

// addCandidates adds every keyphrase and a sample of the other candidates.
func (s *trainingSet) addCandidates(l lesson, a *phrase.Analysis) {
	rows, answers := s.room.describers[l.fold][l.handicap].Describe(a, l.corpus.style), l.answers(a)
	// Documents that weigh more are worth more rows.
	chance := min(1, max(0.15, l.weight/6))
	for i := range rows {
		example := boost.Example{Positive: answers.has(&a.Candidates[i]), Weight: l.weight, Score: method.PriorLogOdds}
		if !example.Positive {
			if s.random.Float32() >= chance {
				continue
			}
			example.Weight /= chance
		}
		s.rows, s.examples = append(s.rows, rows[i]), append(s.examples, example)
	}
}

func (s *trainingSet) addShortlist(l lesson, a *phrase.Analysis) {
	shortlist, answers := s.room.rankers[l.fold][l.handicap].Sift(a, l.corpus.style), l.answers(a)
	for i, contender := range shortlist.Contenders {
		example := boost.Example{Positive: answers.has(contender.Candidate), Weight: l.weight, Score: shortlist.Scores[i]}
		if chance := min(1, 0.1+20*boost.Probability(example.Score)); !example.Positive {
			if s.random.Float32() >= chance {
				continue
			}
			example.Weight /= chance
		}
		s.rows, s.examples = append(s.rows, shortlist.Rows[i]), append(s.examples, example)
	}
}
