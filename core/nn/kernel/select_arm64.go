package kernel

import (
	"math"

	"golang.org/x/sys/cpu"
)

// supported lists the sets that this CPU runs, slowest first.
func supported() []set {
	s := set{
		name: "NEON", width: 16, panel: panelNEON, transpose: transposeNEON,
		int8Width: 16, panelInt8: panelInt8NEON, leastCode: math.MinInt8,
		sum: sumNEON, dot: dotNEON, extremes: extremesNEON, largestSum: largestSumNEON,
		centre: centreNEON, affine: affineNEON, quantize: quantizeNEON, power: powerNEON,
		addScaled: addScaledNEON, mul: mulNEON, mulAdd: mulAddNEON, maximum: maximumNEON,
		gelu: geluNEON, geluGrad: geluGradNEON, softmaxGrad: softmaxGradNEON, pair: pairNEON,
		adam: adamNEON, squash: squashNEON,
	}
	sets := []set{plain(), s}
	if cpu.ARM64.HasASIMDDP {
		s.name, s.panelInt8 = "NEON with dot products", panelInt8Dot
		sets = append(sets, s)
	}
	return sets
}
