package packed

import "math"

// MaxLevel is the largest value that Level returns.
const MaxLevel = 127

// Level puts a count or any other non-negative amount on a logarithmic scale of
// eight steps to each doubling, from 0 for nothing to MaxLevel for about 60,000.
func Level(amount float32) uint8 {
	// A float's exponent and first three mantissa bits are just such a scale.
	const one = 127 << 3
	return uint8(min(math.Float32bits(1+amount)>>20-one, MaxLevel))
}
