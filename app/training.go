package app

import (
	"context"

	"catchword/core/nn/learn"
)

// Training returns a context under which networks train on the device of UseDevice.
func (e *Engine) Training(ctx context.Context) context.Context {
	e.devices.mu.Lock()
	defer e.devices.mu.Unlock()
	return learn.WithDevice(ctx, e.devices.options)
}
