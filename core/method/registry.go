package method

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"catchword/core/nn"
)

type registration struct {
	Info
	open func(setup) (Ranker, error)
	// learn is nil for a method that does not learn. It returns what open takes as setup.model.
	learn func(ctx context.Context, examples []Example, around *Surroundings) ([]byte, error)
	// settings is the file that a composed pipeline was made from.
	settings []byte
	// model is set if the method was named by a model file.
	model []byte
}

// setup is what a ranker is opened with.
type setup struct {
	// encoder is the device that the deep model's layers run on, or nil for the CPU.
	encoder nn.Encoder
	// model is a retrained model, or nil for the bundled one.
	model []byte
	// around is never nil.
	around *Surroundings
}

var registry = slices.Concat([]registration{
	{Info: deepInfo, open: func(s setup) (Ranker, error) { return openDeep(s.encoder) }},
	{Info: quickInfo, open: func(s setup) (Ranker, error) { return openQuick(s.encoder) }},
}, unsupervised, supervised, networkMethods(), generatorMethods())

func (r *registration) info() Info {
	info := r.Info
	info.Learns = r.learn != nil
	return info
}

// All lists the methods, the recommended ones first.
func All() []Info {
	infos := make([]Info, len(registry))
	for i := range registry {
		infos[i] = registry[i].info()
	}
	return infos
}

// Describe tells of the method that a name or a file stands for, as in Request.Method.
func Describe(name string) (Info, error) {
	method, err := lookUp(name)
	return method.info(), err
}

func lookUp(name string) (registration, error) {
	if IsFile(name) {
		return fromFile(name)
	}
	return registered(name)
}

func registered(name string) (registration, error) {
	var names []string
	for _, method := range registry {
		if method.Name == name {
			return method, nil
		}
		names = append(names, method.Name)
	}
	return registration{}, fmt.Errorf("there is no method %q; the methods are %s", name, strings.Join(names, ", "))
}

// start opens a ranker with the model of the method's file, or else that of the surroundings.
func (r *registration) start(encoder nn.Encoder, around *Surroundings) (ranker Ranker, err error) {
	s := setup{encoder, r.model, orNothing(around)}
	if s.around.model != nil {
		s.model = s.around.model
	} else if s.model == nil && r.learn != nil && s.around.Retrained != nil {
		if s.model, err = s.around.Retrained(r.Name); err != nil {
			return nil, err
		}
	}
	return r.open(s)
}
