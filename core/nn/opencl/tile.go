package opencl

import (
	_ "embed" // for the kernels

	"catchword/core/nn/kernel"
)

// tile is the side of the square of a product that one work-group computes.
const tile = 64

//go:embed tile.cl
var tileSource string

// tiles covers the result of a product.
func tiles(rows, cols int) grid {
	return grid{2 * tile, kernel.RoundUp(cols, tile) / tile, kernel.RoundUp(rows, tile) / tile}
}
