package kernel

import "math"

const plainWidth = 16

// plain is the reference set. Its loops also finish the ends that are shorter than a vector.
func plain() set {
	return set{
		name: "plain Go", width: plainWidth, panel: panelPlain, transpose: transposePlain,
		int8Width: groupWidth, panelInt8: panelInt8Plain, largestSum: largestSumPlain,
		sum: sumPlain, dot: dotPlain, extremes: extremesPlain, centre: centrePlain,
		affine: affinePlain, quantize: quantizePlain, power: powerPlain, addScaled: addScaledPlain,
		mul: mulPlain, mulAdd: mulAddPlain, maximum: maximumPlain, gelu: geluPlain,
		geluGrad: geluGradPlain, softmaxGrad: softmaxGradPlain, pair: pairPlain, adam: adamPlain,
		squash: squashPlain,
	}
}

func panelPlain(c, start, a, b []float32, cStep, startStep, aStep, depthStep, rows, depth int) {
	for i := range rows {
		var sums [plainWidth]float32
		for k := range depth {
			x := a[i*aStep+k*depthStep]
			for j, y := range (*[plainWidth]float32)(b[k*plainWidth:]) {
				sums[j] += x * y
			}
		}
		for j, sum := range sums {
			c[i*cStep+j] = start[i*startStep+j] + sum
		}
	}
}

func panelInt8Plain(c, ranges, scale, total, bias []float32, a, w []byte, cStep, rows, depth int) {
	for i := range rows {
		var sums [groupWidth]int32
		for k := 0; k < depth; k += groupDepth {
			x, line := (*[groupDepth]byte)(a[i*depth+k:]), (*[groupWidth * groupDepth]byte)(w[k*groupWidth:])
			for j := range sums {
				sums[j] += int32(x[0])*int32(int8(line[4*j])) + int32(x[1])*int32(int8(line[4*j+1])) +
					int32(x[2])*int32(int8(line[4*j+2])) + int32(x[3])*int32(int8(line[4*j+3]))
			}
		}
		for j, sum := range sums {
			c[i*cStep+j] = (float32(sum)*ranges[2*i]+total[j]*ranges[2*i+1])*scale[j] + bias[j]
		}
	}
}

func transposePlain(dst, src []float32, dstStep, srcStep int) {
	for i := range transposeSide {
		for j, x := range src[i*srcStep:][:transposeSide] {
			dst[j*dstStep+i] = x
		}
	}
}

func sumPlain(x []float32) (sum float32) {
	for _, v := range x {
		sum += v
	}
	return sum
}

func dotPlain(x, y []float32) (sum float32) {
	for i, v := range x {
		sum += v * y[i]
	}
	return sum
}

func extremesPlain(x []float32) (least, largest float32) {
	least, largest = float32(math.Inf(1)), float32(math.Inf(-1))
	for _, v := range x {
		least, largest = min(least, v), max(largest, v)
	}
	return least, largest
}

func largestSumPlain(x, y []float32) float32 {
	largest := float32(math.Inf(-1))
	for i, v := range x {
		largest = max(largest, v+y[i])
	}
	return largest
}

func centrePlain(x []float32, mean float32) (squares float32) {
	for i := range x {
		x[i] -= mean
		squares += x[i] * x[i]
	}
	return squares
}

func affinePlain(dst, x []float32, scale, shift float32) {
	for i := range dst {
		dst[i] = x[i]*scale + shift
	}
}

func quantizePlain(x []float32, dst []byte, scale, shift float32) {
	for i, v := range x {
		dst[i] = byte(int32(math.RoundToEven(float64(v)*float64(scale) + float64(shift))))
	}
}

func powerPlain(x []float32, scale, shift float32) (sum float32) {
	for i, v := range x {
		x[i] = float32(math.Exp2(float64(v*scale + shift)))
		sum += x[i]
	}
	return sum
}

func squashPlain(dst, x []float32, scale, height, shift float32) {
	for i := range dst {
		dst[i] = height/float32(1+math.Exp2(float64(x[i]*scale))) + shift
	}
}

func addScaledPlain(dst, x []float32, scale float32) {
	for i := range dst {
		dst[i] += x[i] * scale
	}
}

func mulPlain(dst, x, y []float32) {
	for i := range dst {
		dst[i] = x[i] * y[i]
	}
}

func mulAddPlain(dst, x, y, z []float32) {
	for i := range dst {
		dst[i] = x[i]*y[i] + z[i]
	}
}

func maximumPlain(dst, x []float32) {
	for i := range dst {
		dst[i] = max(dst[i], x[i])
	}
}

func normalCDF(x float64) float64 { return math.Erfc(-x/math.Sqrt2) / 2 }

func geluPlain(dst, x []float32) {
	for i := range dst {
		dst[i] = x[i] * float32(normalCDF(float64(x[i])))
	}
}

func geluGradPlain(dst, grad, x []float32) {
	for i := range dst {
		v := float64(x[i])
		dst[i] = grad[i] * float32(normalCDF(v)+v*math.Exp(-v*v/2)/(math.Sqrt2*math.SqrtPi))
	}
}

func softmaxGradPlain(x, p []float32, scale, shift float32) {
	for i := range x {
		x[i] = (x[i]*scale + shift) * p[i]
	}
}

func pairPlain(dst, low, high []float32) {
	const half = 0x8000
	for i := range dst {
		dst[i] = math.Float32frombits((math.Float32bits(low[i])+half)>>16 | (math.Float32bits(high[i])+half)&0xffff0000)
	}
}

func adamPlain(w, grad, mean, square []float32, gradScale, beta1, beta2, rate, epsilon, keep float32) {
	for i := range w {
		g := grad[i] * gradScale
		mean[i] = (mean[i]-g)*beta1 + g
		square[i] = (square[i]-g*g)*beta2 + g*g
		w[i] = w[i]*keep - rate*mean[i]/(float32(math.Sqrt(float64(square[i])))+epsilon)
	}
}
