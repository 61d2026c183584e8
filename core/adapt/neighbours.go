package adapt

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"catchword/core/nn/kernel"
)

const (
	// neighbourCount is how many of the most similar documents have a say.
	neighbourCount = 30
	// ridge is how far a neighbour's tags are taken to be noise.
	ridge = 0.6
)

type posting struct {
	document int
	weight   float32
}

// likeness is the cosine of two documents by their stems and by their vectors.
type likeness struct{ words, meaning float32 }

// kernel is 1 for a document and itself, and near 0 for unrelated ones.
func (l likeness) kernel() float64 {
	const reach = 0.15
	return (float64(l.words) + math.Exp(float64(l.meaning-1)/reach)) / 2
}

type neighbour struct {
	*remembered
	likeness
	// share is its coefficient in a kernel ridge regression, which discounts
	// neighbours that resemble each other.
	share float32
}

// weigh returns the TF-IDF of the stems, at length 1.
func (m *memory) weigh(stems []uint32, counts []uint8, without *remembered) []float32 {
	weights := make([]float32, len(stems))
	for i, stem := range stems {
		seen := m.words[stem].seen - without.wordUsage(stem).seen
		weights[i] = (1 + logarithm(float32(counts[i]))) * logarithm(float32(len(m.documents)+3)/(seen+1))
	}
	if len(weights) > 0 {
		kernel.Affine(weights, weights, float32(1/math.Sqrt(float64(kernel.Dot(weights, weights)))), 0)
	}
	return weights
}

// compare returns how like the one in sight each document is.
func (m *memory) compare(s *sight, vector []float32, without *remembered) []likeness {
	stems, counts := s.commonestStems()
	alike := make([]likeness, len(m.documents))
	for i, weight := range m.weigh(stems, counts, without) {
		for _, p := range m.postings[stems[i]] {
			alike[p.document].words += weight * p.weight
		}
	}
	for i, d := range m.documents {
		alike[i].meaning = kernel.Dot(vector, d.vector)
	}
	return alike
}

// nearest returns the documents that are most alike, the nearest first.
func (m *memory) nearest(alike []likeness, without *remembered) []neighbour {
	near := make([]neighbour, 0, neighbourCount+1)
	for i, d := range m.documents {
		n := neighbour{remembered: d, likeness: alike[i]}
		if n.share = float32(n.kernel()); d != without && (len(near) < neighbourCount || n.share > near[neighbourCount-1].share) {
			at, _ := slices.BinarySearchFunc(near, n, func(a, b neighbour) int { return cmp.Compare(b.share, a.share) })
			near = slices.Insert(near, at, n)[:min(len(near)+1, neighbourCount)]
		}
	}
	regress(near)
	return near
}

func regress(near []neighbour) {
	if len(near) == 0 {
		return
	}
	among, to := mat.NewSymDense(len(near), nil), mat.NewVecDense(len(near), nil)
	for i, n := range near {
		to.SetVec(i, n.kernel())
		among.SetSym(i, i, 1+ridge)
		for j, other := range near[:i] {
			among.SetSym(j, i, likeness{n.sharedWeight(other.remembered), kernel.Dot(n.vector, other.vector)}.kernel())
		}
	}
	var factors mat.Cholesky
	if factors.Factorize(among) && factors.SolveVecTo(to, to) == nil { // Both kernels are positive, so it holds.
		for i := range near {
			near[i].share = float32(to.AtVec(i))
		}
	}
}

func (d *remembered) sharedWeight(other *remembered) (sum float32) {
	for i, j := 0, 0; i < len(d.Stems) && j < len(other.Stems); {
		switch a, b := d.Stems[i], other.Stems[j]; {
		case a < b:
			i++
		case a > b:
			j++
		default:
			sum, i, j = sum+d.weights[i]*other.weights[j], i+1, j+1
		}
	}
	return sum
}

func exponential(x float32) float32 { return float32(math.Exp(float64(x))) }

func logarithm(x float32) float32 { return float32(math.Log(float64(x))) }
