package method

import (
	"catchword/assets"
	"catchword/core/generate"
)

// generator is a method that package generate runs.
type generator struct {
	Info
	generate.Architecture
	// epochs and rate suit it in the recipe for the bundled model.
	epochs int
	rate   float64
}

var generators = []generator{
	{Info{Name: "copyrnn"}, generate.Architecture{}, 5, 3e-3},
}

// open reads a model, or the bundled one for nil.
func (g generator) open(model []byte) (network *generate.Network, err error) {
	if model == nil {
		if model, err = assets.Network(g.Name); err != nil {
			return nil, err
		}
	}
	return g.Open(model)
}
