package learn

import (
	"context"

	"catchword/core/nn/device"
)

type deviceKey struct{}

// WithDevice says where the training that runs under the returned context may compute. The choice
// travels this way because the methods and recipes between the user and a Trainer have no use for it.
func WithDevice(ctx context.Context, options device.Options) context.Context {
	return context.WithValue(ctx, deviceKey{}, options)
}

// UseDevice offers the trainer's large products to the device that ctx was given by WithDevice, if any,
// until release is called. It fails if a GPU was demanded and there is none. A Course calls it.
func (t *Trainer) UseDevice(ctx context.Context) (release func(), err error) {
	options, given := ctx.Value(deviceKey{}).(device.Options)
	if !given {
		return func() {}, nil
	}
	multiplier, err := device.NewMultiplier(ctx, options)
	if err != nil {
		return nil, err
	}
	t.Mode.Multiplier = multiplier
	return multiplier.Close, nil
}
