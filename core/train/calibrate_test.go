package train

import (
	"math"
	"math/rand/v2"
	"testing"

	"catchword/core/nn"
)

func TestAnOverconfidentModelIsCalibrated(t *testing.T) {
	random, v := rand.New(rand.NewPCG(1, 1)), verdict{document: &document{weight: 1}}
	for range 5000 {
		truth := random.NormFloat64() - 0.5
		v.scores, v.right = append(v.scores, nn.Sigmoid(4*truth)), append(v.right, random.Float64() < nn.Sigmoid(truth))
	}
	if c, err := fitPlatt(t.Context(), []verdict{v}); err != nil || math.Abs(float64(c.Slope)-0.25) > 0.03 {
		t.Errorf("got %+v, %v; want a slope of a quarter", c, err)
	}
}
