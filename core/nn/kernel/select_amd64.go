package kernel

import (
	"math"

	"golang.org/x/sys/cpu"
)

// supported lists the sets that this CPU runs, slowest first.
func supported() []set {
	sets := []set{plain()}
	if !cpu.X86.HasAVX2 || !cpu.X86.HasFMA {
		return sets
	}
	s := set{
		name: "AVX2", width: 16, panel: panelAVX2, transpose: transposeAVX2,
		int8Width: 16, panelInt8: panelInt8AVX2, largestPair: math.MaxInt16 / math.MaxInt8, largestSum: largestSumAVX2,
		sum: sumAVX2, dot: dotAVX2, extremes: extremesAVX2, centre: centreAVX2,
		affine: affineAVX2, quantize: quantizeAVX2, power: powerAVX2, addScaled: addScaledAVX2,
		mul: mulAVX2, mulAdd: mulAddAVX2, maximum: maximumAVX2, gelu: geluAVX2,
		geluGrad: geluGradAVX2, softmaxGrad: softmaxGradAVX2, pair: pairAVX2, adam: adamAVX2,
		squash: squashAVX2,
	}
	sets = append(sets, s)
	if cpu.X86.HasAVXVNNI {
		s.name, s.panelInt8, s.largestPair = "AVX2 with VNNI", panelInt8AVXVNNI, 0
		sets = append(sets, s)
	}
	if !cpu.X86.HasAVX512F || !cpu.X86.HasAVX512DQ || !cpu.X86.HasAVX512VL {
		return sets
	}
	s = set{
		name: "AVX-512", width: 32, panel: panelAVX512, transpose: transposeAVX2,
		int8Width: s.int8Width, panelInt8: s.panelInt8, largestPair: s.largestPair, largestSum: largestSumAVX512,
		sum: sumAVX512, dot: dotAVX512, extremes: extremesAVX512, centre: centreAVX512,
		affine: affineAVX512, quantize: quantizeAVX512, power: powerAVX512, addScaled: addScaledAVX512,
		mul: mulAVX512, mulAdd: mulAddAVX512, maximum: maximumAVX512, gelu: geluAVX512,
		geluGrad: geluGradAVX512, softmaxGrad: softmaxGradAVX512, pair: pairAVX512, adam: adamAVX512,
		squash: squashAVX512,
	}
	if cpu.X86.HasAVX512VNNI {
		s.name, s.int8Width, s.panelInt8, s.largestPair = "AVX-512 with VNNI", 64, panelInt8AVX512, 0
	}
	if cpu.X86.HasAVX512BF16 {
		s.panelBF16 = panelBF16
	}
	return append(sets, s)
}
