package learn

import (
	"sync"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/gonum"
	"gorgonia.org/gorgonia"

	"catchword/core/nn/kernel"
)

// UseKernels makes gorgonia's own float32 matrix products run on package kernel. New calls it.
func UseKernels() { useOnce.Do(func() { gorgonia.Use(kernelBLAS{}) }) }

var useOnce sync.Once

type kernelBLAS struct{ gonum.Implementation }

func operand(t blas.Transpose, data []float32, rows, cols, step int) kernel.View {
	return kernel.View{Data: data, Rows: rows, Cols: cols, Step: step, Transposed: t != blas.NoTrans}
}

// Sgemm sets c = alpha*a·b + beta*c.
func (k kernelBLAS) Sgemm(tA, tB blas.Transpose, m, n, depth int, alpha float32, a []float32, lda int,
	b []float32, ldb int, beta float32, c []float32, ldc int,
) {
	if alpha != 1 || beta != 0 && beta != 1 { // gorgonia never scales
		k.Implementation.Sgemm(tA, tB, m, n, depth, alpha, a, lda, b, ldb, beta, c, ldc)
		return
	}
	out := operand(blas.NoTrans, c, m, n, ldc)
	var start kernel.View
	if beta == 1 {
		start = out
	}
	kernel.Gemm(out, start, operand(tA, a, m, depth, lda), operand(tB, b, depth, n, ldb), kernel.Float32, 1)
}
