package train

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"time"

	"catchword/core/boost"
	"catchword/core/method"
	"catchword/core/nn"
	"catchword/core/nn/convert"
	"catchword/core/nn/learn"
	"catchword/core/packed"
	"catchword/core/rerank"
)

const (
	deepLayersFile = "models/deep-layers.bin"
	deepHeadFile   = "models/deep-head.bin"

	deepSeed              = 4
	deepLayers            = 3
	encoderRate, headRate = 2e-4, 1.5e-3
	// The shares of lessons without a tagger, and without that or statistics.
	untaggedShare, blindShare = 0.02, 0.15
	lessonsInStep             = 8
	// sideWeight is that of the two losses that only help the encoder to learn.
	sideWeight  = 0.4
	warmUpShare = 0.05
	weightDecay = 0.05
	// checkpoints is how many times in a run the state is saved and reported.
	checkpoints = 25
)

// buildEncoder converts the published encoder, if its folder was given.
func (b *builder) buildEncoder(context.Context) (err error) {
	if b.Encoder == "" {
		b.report("no folder of published weights was given, so the bundled encoder stays")
		return nil
	}
	b.pretrained, err = convert.Encoder(b.Encoder, b.Output)
	return err
}

func (b *builder) buildDeep(ctx context.Context) error {
	tuner, err := b.newTuner(ctx)
	if err != nil {
		return err
	}
	if err := tuner.run(ctx); err != nil {
		return err
	}
	model := &method.DeepModel{Pieces: b.pretrained.Pieces, Stack: tuner.stack.Quantize(), Head: tuner.head, Calibrations: make(method.Calibrations)}
	if err := b.calibrate(ctx, method.NewDeepRanker(model, b.quick, model.Stack), model.Calibrations); err != nil {
		return err
	}
	layers, head, err := model.Encode()
	if err != nil {
		return err
	}
	if err := errors.Join(b.save(deepLayersFile, layers), b.save(deepHeadFile, head)); err != nil {
		return err
	}
	return os.RemoveAll(tuner.checkpoint)
}

// tuner fine-tunes the encoder's first layers together with the head.
type tuner struct {
	*builder
	room       *classroom
	syllabus   []lesson
	stack      *nn.FloatStack
	head       *rerank.Head
	groups     [2]*learn.Group // the encoder's and the head's
	trainer    *learn.Trainer
	batch      *rerank.Batch
	checkpoint string
}

func (b *builder) newTuner(ctx context.Context) (*tuner, error) {
	room, err := b.classroomOfQuick(ctx)
	if err != nil {
		return nil, err
	}
	random := rand.New(rand.NewPCG(deepSeed, 0))
	t := &tuner{
		builder: b, room: room, syllabus: b.syllabus(random), head: rerank.NewHead(random),
		stack: b.pretrained.Stack.Float(deepLayers), batch: rerank.NewBatch(b.pretrained.Pieces),
	}
	t.stack.Dropout = 0.1
	for _, layer := range t.stack.Layers {
		layer.Frozen = b.Frozen
	}
	t.groups = [...]*learn.Group{{Params: t.stack.Layers, Decay: weightDecay}, {Params: t.head.Params(), Decay: weightDecay}}
	t.trainer = learn.New(deepSeed, t.groups[:]...)
	// A checkpoint is named for what it was made from, so that another run's is never resumed.
	identity := packed.Hash(uint64(len(t.syllabus)), fmt.Sprint(b.Frozen, b.Without, encoderRate, headRate, blindShare)+string(b.quick.Sieve.Encode()))
	t.checkpoint = filepath.Join(b.Work, fmt.Sprintf("deep-%016x.checkpoint", identity))
	return t, t.fitScaling(ctx)
}

func (t *tuner) fitScaling(ctx context.Context) error {
	const sample = 2000
	var rows []boost.Row
	for _, l := range t.syllabus[:min(sample, len(t.syllabus))] {
		_, shortlist, err := t.room.sift(ctx, l)
		if err != nil {
			return err
		}
		rows = append(rows, shortlist.Rows...)
	}
	if len(rows) == 0 {
		return errors.New("the corpora hold no phrases")
	}
	t.head.FitScaling(rows)
	return nil
}

func (t *tuner) run(ctx context.Context) error {
	if err := os.MkdirAll(t.Work, 0o755); err != nil {
		return err
	}
	if err := t.trainer.Load(t.checkpoint); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	steps, first := (len(t.syllabus)+lessonsInStep-1)/lessonsInStep, t.trainer.Steps()
	t.report("fine-tuning on %d documents, from step %d of %d", len(t.syllabus), first, steps)
	started, losses, taken := time.Now(), 0.0, 0
	for step := first; step < steps; step++ {
		progress := (float64(step) + 0.5) / float64(steps)
		pace := min(progress/warmUpShare, (1-progress)/(1-warmUpShare))
		t.groups[0].Rate, t.groups[1].Rate = pace*encoderRate, pace*headRate
		loss, err := t.step(ctx, t.syllabus[step*lessonsInStep:min((step+1)*lessonsInStep, len(t.syllabus))])
		if err != nil {
			return err
		}
		if losses, taken = losses+loss, taken+1; (step+1)*checkpoints/steps > step*checkpoints/steps {
			if err := t.trainer.Save(t.checkpoint); err != nil {
				return err
			}
			left := time.Since(started) * time.Duration(steps-step-1) / time.Duration(step+1-first)
			t.report("%3d%%, loss %.3f, %s left", 100*(step+1)/steps, losses/float64(taken), left.Round(time.Second))
			losses, taken = 0, 0
		}
	}
	return nil
}

func (t *tuner) step(ctx context.Context, lessons []lesson) (loss float64, err error) {
	var chosen, topical, weights, sideWeights []float32
	t.batch.Reset()
	for _, l := range lessons {
		a, shortlist, err := t.room.sift(ctx, l)
		if err != nil {
			return 0, err
		}
		if len(shortlist.Contenders) == 0 {
			continue
		}
		t.batch.Add(a, shortlist.Contenders, shortlist.Rows, shortlist.Scores)
		answers, weight := l.answers(a), l.weight/lessonsInStep
		for _, contender := range shortlist.Contenders {
			if chosen = append(chosen, 0); answers.has(contender.Candidate) {
				chosen[len(chosen)-1] = 1
			}
			topical = append(topical, answers.topical(a, contender.Candidate))
			weights, sideWeights = append(weights, weight), append(sideWeights, sideWeight*weight)
		}
	}
	if g := t.trainer.Begin(); len(chosen) > 0 {
		scores := t.head.Score(g, t.batch, t.stack.Embeddings, g.Transform(t.stack, t.batch.Sequences))
		if loss, err = t.trainer.Backward(g.Add(
			g.CrossEntropy(scores.Verdict, chosen, weights),
			g.CrossEntropy(scores.Reading, chosen, sideWeights),
			g.CrossEntropy(scores.Topical, topical, sideWeights),
		)); err != nil {
			return 0, err
		}
	}
	return loss, t.trainer.Step()
}

// syllabus lists the lessons of a run in order. Small corpora are read several
// times and large ones in part, so that no field drowns the rest.
func (b *builder) syllabus(random *rand.Rand) []lesson {
	var lessons []lesson
	for i := range b.train {
		d := &b.train[i]
		for range b.scaled(d.corpus.readings, random) {
			l := lesson{document: d, weight: worth(d.record)}
			if draw := random.Float64(); draw < untaggedShare {
				l.handicap = noTagger
			} else if draw < blindShare {
				l.handicap = noStatistics
			}
			lessons = append(lessons, l)
		}
	}
	random.Shuffle(len(lessons), func(i, j int) { lessons[i], lessons[j] = lessons[j], lessons[i] })
	return lessons
}
