package kernel

import "math"

// The functions of this file work on the length of their first slice and panic if another is shorter.
// A destination may be one of the inputs.

// whole is the part of x's length that the vector loops cover.
func whole(x []float32) int { return len(x) &^ (vectorLength - 1) }

// Sum adds up x.
func Sum(x []float32) float32 {
	n := whole(x)
	return active.sum(x[:n]) + sumPlain(x[n:])
}

// Dot is the inner product of x and y.
func Dot(x, y []float32) float32 {
	n := whole(x)
	return dotPlain(x[n:], y[n:]) + active.dot(x[:n], y)
}

// Cosine is the cosine of the angle between x and y, or zero if either is all zeros.
func Cosine(x, y []float32) float64 {
	lengths := math.Sqrt(float64(Dot(x, x)) * float64(Dot(y[:len(x)], y)))
	if lengths == 0 {
		return 0
	}
	return float64(Dot(x, y)) / lengths
}

// Affine sets dst = x*scale + shift.
func Affine(dst, x []float32, scale, shift float32) {
	n := whole(dst)
	affinePlain(dst[n:], x[n:], scale, shift)
	active.affine(dst[:n], x, scale, shift)
}

// AddScaled adds x*scale to dst.
func AddScaled(dst, x []float32, scale float32) {
	n := whole(dst)
	addScaledPlain(dst[n:], x[n:], scale)
	active.addScaled(dst[:n], x, scale)
}

// Mul sets dst = x*y.
func Mul(dst, x, y []float32) {
	n := whole(dst)
	mulPlain(dst[n:], x[n:], y[n:])
	active.mul(dst[:n], x, y)
}

// MulAdd sets dst = x*y + z.
func MulAdd(dst, x, y, z []float32) {
	n := whole(dst)
	mulAddPlain(dst[n:], x[n:], y[n:], z[n:])
	active.mulAdd(dst[:n], x, y, z)
}

// Maximum sets dst = max(dst, x).
func Maximum(dst, x []float32) {
	n := whole(dst)
	maximumPlain(dst[n:], x[n:])
	active.maximum(dst[:n], x)
}

// GELU sets dst = x*Φ(x).
func GELU(dst, x []float32) {
	n := whole(dst)
	geluPlain(dst[n:], x[n:])
	active.gelu(dst[:n], x)
}

// GELUGrad sets dst to grad times the slope of GELU at x.
func GELUGrad(dst, grad, x []float32) {
	n := whole(dst)
	geluGradPlain(dst[n:], grad[n:], x[n:])
	active.geluGrad(dst[:n], grad, x)
}

// Logistic sets dst = 1/(1 + exp(-x)).
func Logistic(dst, x []float32) { squash(dst, x, -math.Log2E, 1, 0) }

// Tanh sets dst to the hyperbolic tangent of x.
func Tanh(dst, x []float32) { squash(dst, x, -2*math.Log2E, 2, -1) }

func squash(dst, x []float32, scale, height, shift float32) {
	n := whole(dst)
	squashPlain(dst[n:], x[n:], scale, height, shift)
	active.squash(dst[:n], x, scale, height, shift)
}

// Softmax replaces x by the softmax of x*scale, for a positive scale. It is fastest on a multiple of
// 16 values, so pad a row with negative infinity.
func Softmax(x []float32, scale float32) { Affine(x, x, 1/Exponentiate(x, scale), 0) }

// Exponentiate is Softmax without the division by the sum, which it returns.
func Exponentiate(x []float32, scale float32) float32 {
	n := whole(x)
	_, top := active.extremes(x[:n])
	_, endTop := extremesPlain(x[n:])
	scale *= math.Log2E
	shift := -max(top, endTop) * scale
	return active.power(x[:n], scale, shift) + powerPlain(x[n:], scale, shift)
}

// SoftmaxGrad turns the gradient of p, a result of Softmax, into that of Softmax's input.
func SoftmaxGrad(grad, p []float32, scale float32) {
	n, shift := whole(grad), -Dot(grad, p)*scale
	softmaxGradPlain(grad[n:], p[n:], scale, shift)
	active.softmaxGrad(grad[:n], p, scale, shift)
}

// NormEpsilon is added to the variance in layer normalisation.
const NormEpsilon = 1e-12

// LayerNorm sets dst to the standard scores of x, times gain, plus bias. It leaves the scores in x,
// unless that is dst, and returns the inverse of the deviation.
func LayerNorm(dst, x, gain, bias []float32) float32 {
	x = x[:len(dst)]
	n, size := whole(x), float32(len(x))
	mean := Sum(x) / size
	variance := (active.centre(x[:n], mean) + centrePlain(x[n:], mean)) / size
	inverse := float32(1 / math.Sqrt(float64(variance)+NormEpsilon))
	Affine(x, x, inverse, 0)
	MulAdd(dst, x, gain, bias)
	return inverse
}

// LayerNormGrad sets dst to the gradient of LayerNorm's input, from that of its output and what it left.
func LayerNormGrad(dst, grad, scores, gain []float32, inverse float32) {
	Mul(dst, grad, gain)
	size := float32(len(dst))
	mean, along := Sum(dst)/size, Dot(dst, scores)/size
	Affine(dst, dst, inverse, -mean*inverse)
	AddScaled(dst, scores, -along*inverse)
}

// An AdamStep is one update by Adam, with its bias corrections already folded into Rate and Epsilon.
type AdamStep struct {
	GradScale, Beta1, Beta2, Rate, Epsilon float32
	Keep                                   float32 // the share of a weight that decay leaves
}

// Apply updates the weights and both moments.
func (s AdamStep) Apply(w, grad, mean, square []float32) {
	n := whole(w)
	adamPlain(w[n:], grad[n:], mean[n:], square[n:], s.GradScale, s.Beta1, s.Beta2, s.Rate, s.Epsilon, s.Keep)
	active.adam(w[:n], grad, mean, square, s.GradScale, s.Beta1, s.Beta2, s.Rate, s.Epsilon, s.Keep)
}

// pair rounds low and high to bfloat16 and stores each two in the bits of one float32.
func pair(dst, low, high []float32) {
	n := whole(dst)
	pairPlain(dst[n:], low[n:], high[n:])
	active.pair(dst[:n], low, high)
}
