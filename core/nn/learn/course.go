package learn

import (
	"context"
	"errors"
	"io/fs"
	"math/rand/v2"
	"os"
	"time"

	"catchword/core/nn"
)

// A Course trains a network from start to end: a warm-up and a linear decay, with an exam after each
// epoch. It stops early when the marks no longer rise, and leaves the weights that had the best.
type Course struct {
	Seed          uint64
	Epochs, Batch int
	Rate, Decay   float64
	// Patience is how many exams in a row may fail to beat the best.
	Patience int
	// Checkpoint, if set, is a file from which a stopped course resumes. It is removed at the end.
	Checkpoint string
	// Report may be nil.
	Report func(Progress)
}

// Progress is the state of a course after an epoch.
type Progress struct {
	Epoch, Epochs int
	Loss, Mark    float64
	// Left is the time that the remaining epochs would take.
	Left time.Duration
}

// A Pupil is a network with its lessons.
type Pupil struct {
	Params  []*nn.Param
	Lessons int
	// Loss describes the loss of some lessons on the graph, or returns nil if they teach nothing.
	Loss func(g *nn.Graph, lessons []int, random *rand.Rand) *nn.Tensor
	// Exam marks the network on held-out data: the higher the better. Without it, the last weights stay.
	Exam func(ctx context.Context) (float64, error)
}

// record keeps the best weights and their mark as parameters, so that a checkpoint holds them.
type record struct {
	params, best []*nn.Param
	marks        *nn.Param // the best mark, and the exams since
}

func newRecord(params []*nn.Param) *record {
	r := &record{params: params, marks: nn.NewParam("marks", 1, 2)}
	for _, p := range params {
		r.best = append(r.best, nn.NewParam("best "+p.Name, p.Rows, p.Cols))
	}
	return r
}

func (r *record) keep(mark float64) {
	r.marks.Data[0], r.marks.Data[1] = float32(mark), 0
	for i, p := range r.params {
		copy(r.best[i].Data, p.Data)
	}
}

func (r *record) restore() {
	for i, p := range r.params {
		copy(p.Data, r.best[i].Data)
	}
}

func (p Pupil) mark(ctx context.Context, epoch int) (float64, error) {
	if p.Exam == nil {
		return float64(epoch), nil
	}
	return p.Exam(ctx)
}

// Teach runs the course. The weights at its start sit the first exam, so it never leaves worse ones.
// It trains on the device that ctx was given by WithDevice, or else on the CPU.
func (c Course) Teach(ctx context.Context, p Pupil) error {
	group, r := &Group{Params: p.Params, Decay: c.Decay}, newRecord(p.Params)
	trainer := New(c.Seed, group, &Group{Params: append(r.best, r.marks)})
	release, err := trainer.UseDevice(ctx)
	if err != nil {
		return err
	}
	defer release()
	if err := trainer.Load(c.Checkpoint); errors.Is(err, fs.ErrNotExist) {
		mark, err := p.mark(ctx, 0)
		if err != nil {
			return err
		}
		r.keep(mark)
	} else if err != nil {
		return err
	}
	steps := (p.Lessons + c.Batch - 1) / c.Batch
	for epoch := trainer.Steps()/max(steps, 1) + 1; epoch <= c.Epochs && int(r.marks.Data[1]) <= c.Patience; epoch++ {
		started := time.Now()
		loss, err := c.epoch(ctx, p, trainer, group, steps)
		if err != nil {
			return err
		}
		mark, err := p.mark(ctx, epoch)
		if err != nil {
			return err
		}
		if r.marks.Data[1]++; float32(mark) > r.marks.Data[0] {
			r.keep(mark)
		}
		if err := c.pause(trainer, Progress{epoch, c.Epochs, loss, mark, time.Since(started) * time.Duration(c.Epochs-epoch)}); err != nil {
			return err
		}
	}
	r.restore()
	return os.RemoveAll(c.Checkpoint)
}

func (c Course) pause(trainer *Trainer, progress Progress) (err error) {
	if c.Checkpoint != "" {
		err = trainer.Save(c.Checkpoint)
	}
	if c.Report != nil {
		c.Report(progress)
	}
	return err
}

// epoch returns the mean loss.
func (c Course) epoch(ctx context.Context, p Pupil, trainer *Trainer, group *Group, steps int) (mean float64, err error) {
	random := rand.New(rand.NewPCG(c.Seed, uint64(trainer.Steps())))
	order := random.Perm(p.Lessons)
	for step := range steps {
		if err := ctx.Err(); err != nil {
			return 0, err
		}
		group.Rate = c.Rate * Pace(trainer.Steps(), c.Epochs*steps)
		if loss := p.Loss(trainer.Begin(), order[step*c.Batch:min((step+1)*c.Batch, len(order))], random); loss != nil {
			value, err := trainer.Backward(loss)
			if err != nil {
				return 0, err
			}
			mean += value / float64(steps)
		}
		if err := trainer.Step(); err != nil {
			return 0, err
		}
	}
	return mean, nil
}

// Pace is the share of the full learning rate at a step: it rises for a twentieth of the run, then falls to zero.
func Pace(step, steps int) float64 {
	const warmUp = 0.05
	progress := (float64(step) + 0.5) / float64(steps)
	return min(progress/warmUp, (1-progress)/(1-warmUp))
}
