package learn

import (
	"errors"
	"fmt"
	"os"

	"catchword/core/nn"
	"catchword/core/nn/section"
)

const checkpointKind = "catchword checkpoint 1"

func (t *Trainer) params() []*nn.Param {
	params := make([]*nn.Param, len(t.Solver.states))
	for i, s := range t.Solver.states {
		params[i] = s.param
	}
	return params
}

// Save writes the parameters, the solver's state and the count of steps. Call it after Step.
// A crash leaves the previous checkpoint whole.
func (t *Trainer) Save(path string) error {
	data := section.Append(section.New(checkpointKind), nn.MarshalParams(t.params()))
	steps := []int32{int32(t.steps)}
	for _, s := range t.Solver.states {
		data = section.Append(section.Append(data, s.mean), s.square)
		steps = append(steps, s.steps)
	}
	f, err := os.Create(path + ".new")
	if err != nil {
		return err
	}
	_, err = f.Write(section.Append(data, steps))
	if err := errors.Join(err, f.Sync(), f.Close()); err != nil {
		return errors.Join(err, os.Remove(f.Name()))
	}
	return os.Rename(f.Name(), path)
}

// Load resumes from a checkpoint of a trainer with the same parameters. On failure it changes nothing.
func (t *Trainer) Load(path string) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	r, states := section.Open(data, checkpointKind), t.Solver.states
	params, moments := section.Next[byte](r), make([][2][]float32, len(states))
	for i, s := range states {
		moments[i] = [2][]float32{section.Exactly[float32](r, len(s.mean)), section.Exactly[float32](r, len(s.mean))}
	}
	steps := section.Exactly[int32](r, 1+len(states))
	if err = r.Close(); err == nil {
		err = nn.UnmarshalParams(params, t.params())
	}
	if err != nil {
		return fmt.Errorf("%s is not a checkpoint of this model: %w", path, err)
	}
	t.steps = int(steps[0])
	for i, s := range states {
		copy(s.mean, moments[i][0])
		copy(s.square, moments[i][1])
		s.steps = steps[1+i]
	}
	return nil
}
