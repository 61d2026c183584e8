package nn

import (
	"math"
	"sync"

	"catchword/core/nn/kernel"
)

// queryBlock is how many queries are weighed at a time, so that their weights stay in the cache.
const queryBlock = 96

// A head is one attention head over one sequence, with its working memory.
type head struct {
	precision              kernel.Precision
	scale                  float32
	keysT, valuesT, factor kernel.Packed
	weights, gradients     []float32
	sums                   [queryBlock]float32
}

var heads = sync.Pool{New: func() any { return new(head) }}

// A headPlace picks one head's part out of matrices that have a row for each piece.
type headPlace struct{ row, rows, col, cols int }

func (p headPlace) of(v kernel.View) kernel.View { return v.Block(p.row, p.col, p.rows, p.cols) }

// split picks the queries, keys and values, which lie side by side.
func (p headPlace) split(qkv kernel.View) (q, k, v kernel.View) {
	width := qkv.Cols / 3
	return p.of(qkv), p.of(qkv.ColRange(width, width)), p.of(qkv.ColRange(2*width, width))
}

// eachHead calls work for every head of every sequence.
func eachHead(shape Shape, sequences [][]int32, mode Mode, work func(*head, headPlace)) {
	size := shape.Width / shape.Heads
	starts := make([]int, len(sequences)+1)
	for i, s := range sequences {
		starts[i+1] = starts[i] + len(s)
	}
	kernel.Parallel(mode.Threads, len(sequences)*shape.Heads, 1, func(task, _ int) {
		h := heads.Get().(*head)
		defer heads.Put(h)
		h.precision, h.scale = mode.Precision, float32(1/math.Sqrt(float64(size)))
		i := task / shape.Heads
		work(h, headPlace{starts[i], len(sequences[i]), task % shape.Heads * size, size})
	})
}

// padded lends a matrix whose rows are an odd number of whole vectors apart.
func padded(buffer *[]float32, rows, cols int) kernel.View {
	step := kernel.RoundUp(cols, 16) | 16
	*buffer = kernel.Grow(*buffer, rows*step)
	return kernel.View{Data: *buffer, Rows: rows, Cols: cols, Step: step}
}

// wholeRow is a row of a padded matrix, filled up to whole vectors.
func wholeRow(v kernel.View, i int, filler float32) []float32 {
	row := v.Data[i*v.Step:][:kernel.RoundUp(v.Cols, 16)]
	for j := v.Cols; j < len(row); j++ {
		row[j] = filler
	}
	return row
}

// weigh gives the attention that each query pays to each key, before division by the row's sum in h.sums.
func (h *head) weigh(queries kernel.View, keys int) kernel.View {
	weights := padded(&h.weights, queries.Rows, keys)
	kernel.Multiply(weights, kernel.View{}, queries, &h.keysT)
	for i := range weights.Rows {
		h.sums[i] = kernel.Exponentiate(wholeRow(weights, i, float32(math.Inf(-1))), h.scale)
	}
	return weights
}

func (h *head) divide(v kernel.View) {
	for i := range v.Rows {
		kernel.Affine(v.Row(i), v.Row(i), 1/h.sums[i], 0)
	}
}

// attend sets out to the self-attention within each sequence.
func attend(out, qkv kernel.View, shape Shape, sequences [][]int32, mode Mode) {
	eachHead(shape, sequences, mode, func(h *head, p headPlace) {
		q, k, v := p.split(qkv)
		h.keysT.Pack(k.T(), h.precision)
		h.factor.Pack(v, h.precision)
		for i := 0; i < p.rows; i += queryBlock {
			mixed := p.of(out).RowRange(i, queryBlock)
			kernel.Multiply(mixed, kernel.View{}, h.weigh(q.RowRange(i, queryBlock), p.rows), &h.factor)
			h.divide(mixed) // which is narrower than the weights
		}
	})
}

// attendBackward sets qkvGrad from the gradient of attend's output. It computes the weights again,
// which is faster than storing them all.
func attendBackward(qkvGrad, outGrad, qkv kernel.View, shape Shape, sequences [][]int32, mode Mode) {
	eachHead(shape, sequences, mode, func(h *head, p headPlace) {
		q, k, v := p.split(qkv)
		qGrad, kGrad, vGrad := p.split(qkvGrad)
		h.keysT.Pack(k.T(), h.precision)
		h.valuesT.Pack(v.T(), h.precision)
		h.factor.Pack(k, h.precision)
		var kSoFar, vSoFar kernel.View
		for i := 0; i < p.rows; i += queryBlock {
			queries, grad := q.RowRange(i, queryBlock), p.of(outGrad).RowRange(i, queryBlock)
			weights := h.weigh(queries, p.rows)
			h.divide(weights)
			scores := padded(&h.gradients, queries.Rows, p.rows)
			kernel.Multiply(scores, kernel.View{}, grad, &h.valuesT)
			for j := range scores.Rows {
				kernel.SoftmaxGrad(wholeRow(scores, j, 0), wholeRow(weights, j, 0), h.scale)
			}
			kernel.Multiply(qGrad.RowRange(i, queryBlock), kernel.View{}, scores, &h.factor)
			kernel.Gemm(kGrad, kSoFar, scores.T(), queries, h.precision, 1)
			kernel.Gemm(vGrad, vSoFar, weights.T(), grad, h.precision, 1)
			kSoFar, vSoFar = kGrad, vGrad
		}
	})
}
