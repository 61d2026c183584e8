package classify

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"catchword/core/nn"
)

// Linear is a weighted sum of features.
type Linear struct {
	// Scales is empty if the features are taken as they are.
	Scales  []Scale
	Weights []float32
	Bias    float32
}

// WeightedSum returns a model that learns nothing: its weights are given.
func WeightedSum(weights []float32) *Model {
	sizes := make([]float64, len(weights))
	for i, weight := range weights {
		sizes[i] = math.Abs(float64(weight))
	}
	return &Model{Linear: &Linear{Weights: weights}, Importances: shares(sizes)}
}

func (l *Linear) logOdds(scores []float32, rows Matrix) {
	if len(l.Scales) > 0 {
		rows = scaled(l.Scales, rows)
	}
	for i := range scores {
		scores[i] = l.Bias
		for feature, value := range rows.Row(i) {
			scores[i] += l.Weights[feature] * value
		}
	}
}

func fitLogistic(ctx context.Context, t *Table) (*Linear, error) {
	scales := fitScales(t)
	l, err := regress(ctx, &Table{scaled(scales, t.Matrix), t.Labels, t.Weights})
	if err != nil {
		return nil, err
	}
	l.Scales = scales
	return l, nil
}

// regress is logistic regression by Newton's method. A unit Gaussian prior keeps
// it finite where features repeat each other or separate the classes.
func regress(ctx context.Context, t *Table) (*Linear, error) {
	const mostSteps, longestStep, settled = 60, 2, 1e-3
	size := t.Width + 1
	weights, x := make([]float64, size), make([]float64, size)
	total := t.total()
	weights[t.Width], x[t.Width] = math.Log((total[1]+1)/(total[0]+1)), 1
	for range mostSteps {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		gradient, curvature := append([]float64(nil), weights...), make([]float64, size*size)
		for i, label := range t.Labels {
			for feature, value := range t.Row(i) {
				x[feature] = float64(value)
			}
			p, weight := nn.Sigmoid(floats.Dot(weights, x)), float64(t.Weights[i])
			floats.AddScaled(gradient, weight*(p-float64(class(label))), x)
			for row := range size {
				floats.AddScaled(curvature[row*size+row:(row+1)*size], weight*p*(1-p)*x[row], x[row:])
			}
		}
		for row := range size {
			curvature[row*size+row]++
		}
		var step mat.VecDense
		if err := step.SolveVec(mat.NewSymDense(size, curvature), mat.NewVecDense(size, gradient)); err != nil {
			return nil, err
		}
		length := mat.Norm(&step, 2)
		if floats.AddScaled(weights, -min(1, longestStep/length), step.RawVector().Data); length < settled {
			break
		}
	}
	l := &Linear{Bias: float32(weights[t.Width])}
	for _, weight := range weights[:t.Width] {
		l.Weights = append(l.Weights, float32(weight))
	}
	return l, nil
}
