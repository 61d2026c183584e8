package method

import (
	"fmt"
	"sync"

	"catchword/assets"
)

// openWeights opens a network's model or, for nil, the bundled one.
func openWeights[Network any](name string, model []byte, open func([]byte) (*Network, error)) (network *Network, err error) {
	if model == nil {
		if model, err = assets.Network(name); err != nil {
			return nil, err
		}
	}
	if network, err = open(model); err != nil {
		return nil, fmt.Errorf("%s model: %w", name, err)
	}
	return network, nil
}

// sharedWeights is openWeights for rankers, which all use one copy of the bundled network.
func sharedWeights[Network any](name string, open func([]byte) (*Network, error)) func(model []byte) (*Network, error) {
	bundled := sync.OnceValues(func() (*Network, error) { return openWeights(name, nil, open) })
	return func(model []byte) (*Network, error) {
		if model == nil {
			return bundled()
		}
		return openWeights(name, model, open)
	}
}
