// Command gen writes the assembly of package kernel. Run it with `go generate`.
package main

import "github.com/mmcloughlin/avo/build"

func main() {
	for _, target := range []x86{avx2, avx512} {
		for _, l := range loops() {
			target.loop(l)
		}
	}
	avx2.floatPanel("panelAVX2", []int{6, 2, 1}, fusedMultiplyAdd)
	avx512.floatPanel("panelAVX512", []int{12, 4, 1}, fusedMultiplyAdd)
	avx512.floatPanel("panelBF16", []int{12, 4, 1}, dotBF16)
	avx2.int8Panel("panelInt8AVX2", []int{5, 1}, 2, dotBytesAVX2)
	avx2.int8Panel("panelInt8AVXVNNI", []int{6, 2, 1}, 2, dotBytesAVXVNNI)
	avx512.int8Panel("panelInt8AVX512", []int{6, 2, 1}, 4, dotBytesAVX512)
	transpose()
	build.Generate()
}
