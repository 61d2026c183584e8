package method

import (
	"catchword/core/nn/device"
)

// NewDevice returns the place where the deep model's layers may run. It starts
// nothing until it is asked for an encoder. The caller closes it.
func NewDevice(options device.Options) (*device.Device, error) {
	model, err := BundledDeep()
	if err != nil {
		return nil, err
	}
	return device.New(model.Stack, options), nil
}
