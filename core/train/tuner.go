package train

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"catchword/core/boost"
	"catchword/core/feature"
	"catchword/core/nn"
	"catchword/core/nn/learn"
	"catchword/core/packed"
	"catchword/core/rerank"
)

const (
	// sideWeight is that of the two losses that only help the encoder to learn.
	sideWeight  = 0.4
	weightDecay = 0.05
	// checkpoints is how many times in a run the state is saved and reported.
	checkpoints = 25
)

// tuner fine-tunes the encoder's first layers together with the head.
type tuner struct {
	*builder
	round
	room     *classroom
	syllabus []lesson
	// The kept layers run as they do in the product, and the tuned ones above them.
	kept       *nn.Stack
	tuned      *nn.FloatStack
	head       *rerank.Head
	groups     [2]*learn.Group // the encoder's and the head's
	trainer    *learn.Trainer
	batch      *rerank.Batch
	checkpoint string
}

// newTuner copies the stack's layers, and will change the head.
func (b *builder) newTuner(ctx context.Context, number int, stack *nn.Stack, head *rerank.Head) (*tuner, error) {
	room, err := b.classroomOfQuick(ctx)
	if err != nil {
		return nil, err
	}
	t := &tuner{builder: b, round: rounds[number], room: room, head: head, tuned: stack.Float(deepLayers), batch: rerank.NewBatch(b.pretrained.Pieces)}
	if t.syllabus, err = b.syllabus(number); err != nil {
		return nil, err
	}
	t.kept = &nn.Stack{Shape: stack.Shape, Embeddings: stack.Embeddings, Layers: stack.Layers[:t.keptLayers]}
	t.tuned.Layers, t.tuned.Dropout = t.tuned.Layers[t.keptLayers:], 0.1
	for _, layer := range t.tuned.Layers {
		layer.Frozen = b.Frozen
	}
	t.groups = [...]*learn.Group{{Params: t.tuned.Layers, Decay: weightDecay}, {Params: head.Params(), Decay: weightDecay}}
	t.trainer = learn.New(deepSeed+uint64(number), t.groups[:]...)
	// A checkpoint is named for what it was made from, so that another run's is never resumed.
	identity := packed.Hash(uint64(len(t.syllabus)), fmt.Sprint(b.Frozen, b.Without, t.round, blindShare)+
		string(b.quick.Sieve.Encode())+string(nn.MarshalParams(head.Params())))
	t.checkpoint = filepath.Join(b.Work, fmt.Sprintf("deep-%016x.checkpoint", identity))
	return t, nil
}

// stack returns all the layers as they now are.
func (t *tuner) stack() *nn.Stack {
	stack := t.tuned.Quantize()
	stack.Layers = slices.Concat(t.kept.Layers, stack.Layers)
	return stack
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
	release, err := t.trainer.UseDevice(ctx)
	if err != nil {
		return err
	}
	defer release()
	steps, first := (len(t.syllabus)+t.lessonsInStep-1)/t.lessonsInStep, t.trainer.Steps()
	t.report("fine-tuning on %d documents, from step %d of %d", len(t.syllabus), first, steps)
	started, losses, taken := time.Now(), 0.0, 0
	for step := first; step < steps; step++ {
		pace := learn.Pace(step, steps)
		t.groups[0].Rate, t.groups[1].Rate = pace*t.encoderRate, pace*t.headRate
		loss, err := t.step(ctx, t.syllabus[step*t.lessonsInStep:min((step+1)*t.lessonsInStep, len(t.syllabus))])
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
		answers, weight := l.answers(a), l.weight/float32(t.lessonsInStep)
		// A shortlist with no keyphrase says nothing about their order.
		if !slices.ContainsFunc(shortlist.Contenders, func(c feature.Contender) bool { return answers.has(c.Candidate) }) {
			continue
		}
		t.batch.Add(a, shortlist.Contenders, shortlist.Rows, shortlist.Scores)
		for _, contender := range shortlist.Contenders {
			if chosen = append(chosen, 0); answers.has(contender.Candidate) {
				chosen[len(chosen)-1] = 1
			}
			topical = append(topical, answers.topical(a, contender.Candidate))
			weights, sideWeights = append(weights, weight), append(sideWeights, sideWeight*weight)
		}
	}
	if g := t.trainer.Begin(); len(chosen) > 0 {
		below, err := g.Encode(ctx, t.kept, t.batch.Sequences)
		if err != nil {
			return 0, err
		}
		scores := t.head.Score(g, t.batch, t.head.Read(g, t.batch, t.tuned.Embeddings, g.Layers(t.tuned, below, t.batch.Sequences)))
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
