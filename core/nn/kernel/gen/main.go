// Command gen writes the assembly of package kernel. Run it with `go generate`.
package main

import (
	"errors"
	"go/format"
	"log"
	"os"
	"strings"

	"github.com/mmcloughlin/avo/build"
)

const (
	floatPanelSignature = "(c, start, a, b []float32, cStep, startStep, aStep, depthStep, rows, depth int)"
	int8PanelSignature  = "(c, ranges, scale, total, bias []float32, a, w []byte, cStep, rows, depth int)"
	transposeSignature  = "(dst, src []float32, dstStep, srcStep int)"
)

func main() {
	writeAMD64()
	if err := writeARM64(); err != nil {
		log.Fatal(err)
	}
}

func writeAMD64() {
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

func writeARM64() error {
	var n neon
	var stubs strings.Builder
	n.WriteString(generatedHeader + "#include \"textflag.h\"\n")
	stubs.WriteString(generatedHeader + "package kernel\n")
	for _, l := range loops() {
		n.loop(l, n.function(&stubs, l.name+"NEON", l.signature()))
	}
	n.floatPanel(n.function(&stubs, "panelNEON", floatPanelSignature))
	n.int8Panel(n.function(&stubs, "panelInt8NEON", int8PanelSignature), neonWideningDot)
	n.int8Panel(n.function(&stubs, "panelInt8Dot", int8PanelSignature), neonDot)
	n.transpose(n.function(&stubs, "transposeNEON", transposeSignature))
	source, err := format.Source([]byte(stubs.String()))
	if err != nil {
		return err
	}
	return errors.Join(os.WriteFile("kernels_arm64.s", []byte(n.String()), 0o644), os.WriteFile("kernels_arm64.go", source, 0o644))
}
