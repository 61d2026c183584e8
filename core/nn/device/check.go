package device

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"catchword/core/nn"
	"catchword/core/nn/kernel"
	"catchword/core/nn/opencl"
)

const (
	// Rounding activations to int8 alone costs the CPU up to 0.005 of the mean cosine, and more on a rare piece.
	leastMeanCosine = 0.99
	leastCosine     = 0.9
	// A verdict expires, because a failure or a slow run may have had a passing cause.
	verdictLife = 30 * 24 * time.Hour
)

// A verdict is what the check of one device found.
type verdict struct {
	Checked time.Time
	Failure string // empty if the results were right
	// Seconds to start the device, and for one piece on it and on all cores of the CPU.
	Start, Device, CPU float64
}

// objection says why the device should not take work of the given size, if there is a reason.
func (v verdict) objection(pieces int) error {
	switch {
	case v.Failure != "":
		return fmt.Errorf("it failed its check: %s", v.Failure)
	case v.Device >= v.CPU:
		return errSlower
	case v.Start+v.Device*float64(pieces) >= v.CPU*float64(pieces):
		return errSmallWork
	}
	return nil
}

// verdictPath changes with anything that the verdict rests on. It is empty if there is nowhere to keep one.
func (d *Device) verdictPath(info opencl.Info) string {
	folder := d.options.Cache
	if folder == "" {
		cache, err := os.UserCacheDir()
		if err != nil {
			return ""
		}
		folder = filepath.Join(cache, "catchword", "devices")
	}
	key := sha256.Sum256(fmt.Appendln(nil, info, opencl.Source(), kernel.Name(), runtime.GOMAXPROCS(0), d.stack.Shape, len(d.stack.Layers)))
	return filepath.Join(folder, fmt.Sprintf("%x.json", key[:12]))
}

func recall(path string) (v verdict, found bool) {
	data, err := os.ReadFile(path)
	return v, err == nil && json.Unmarshal(data, &v) == nil && time.Since(v.Checked).Abs() < verdictLife
}

// remember may fail, or leave half a file. Either only means that the check runs again.
func remember(path string, v verdict) {
	v.Checked = time.Now()
	if data, err := json.Marshal(v); err == nil && os.MkdirAll(filepath.Dir(path), 0o700) == nil {
		_ = os.WriteFile(path, data, 0o600)
	}
}

// probe makes sequences of the given lengths from pieces all over the vocabulary.
func probe(stack *nn.Stack, lengths ...int) [][]int32 {
	sequences := make([][]int32, len(lengths))
	for i, length := range lengths {
		for j := range length {
			_, share := math.Modf(float64(i+j) * math.Phi)
			sequences[i] = append(sequences[i], int32(math.Pow(float64(len(stack.Embeddings.Places)), share))-1)
		}
	}
	return sequences
}

// checkResult compares the device with the CPU, on lengths at both sides of the kernels' tiles.
func checkResult(ctx context.Context, d driver, stack *nn.Stack) error {
	sequences := probe(stack, 3, 17, 64, 131)
	got, err := encodeSoundly(ctx, d, sequences)
	if err != nil {
		return err
	}
	want := make([]float32, len(got))
	if err := stack.Encode(ctx, want, sequences); err != nil {
		return err
	}
	rows, mean, least := nn.Rows(sequences), 0.0, 1.0
	for i := range rows {
		cosine := kernel.Cosine(got[i*nn.Width:][:nn.Width], want[i*nn.Width:])
		mean, least = mean+cosine/float64(rows), min(least, cosine)
	}
	lengths := math.Sqrt(float64(kernel.Dot(got, got) / kernel.Dot(want, want)))
	if mean < leastMeanCosine || least < leastCosine || math.Abs(lengths-1) > 0.02 {
		return fmt.Errorf("its vectors differ from the CPU's (mean cosine %.3f, least %.3f, length × %.2f)", mean, least, lengths)
	}
	return nil
}

// checkSpeed times both on the batch that one abstract for each core makes, transfers included.
func checkSpeed(ctx context.Context, d driver, stack *nn.Stack) (device, cpu float64, err error) {
	const abstract = 256
	cores := runtime.GOMAXPROCS(0)
	sequences := probe(stack, slices.Repeat([]int{abstract}, cores)...)
	out := make([]float32, abstract*nn.Width)
	device, cpu = math.Inf(1), math.Inf(1)
	for range 3 {
		start := time.Now()
		if _, err := encodeSoundly(ctx, d, sequences); err != nil {
			return 0, 0, err
		}
		middle := time.Now()
		if err := stack.Encode(ctx, out, sequences[:1]); err != nil {
			return 0, 0, err
		}
		device, cpu = min(device, middle.Sub(start).Seconds()), min(cpu, time.Since(middle).Seconds())
	}
	pieces := float64(abstract * cores)
	return device / pieces, cpu / pieces, nil
}
