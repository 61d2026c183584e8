// The float32 product of training, for factors of any shape that are stored by rows or by columns.

// fetch copies the terms from first on of TILE lines, with zeros past the factor's edges. A line is a row
// of the left factor or a column of the right. Neighbouring threads read neighbouring values either way.
void fetch(local float *to, global const float *from, int firstLine, int lines, int first, int depth, int byLines) {
	#pragma unroll
	for (int part = 0; part < DEPTH / 2; part++) {
		const int i = part * 2 * TILE + get_local_id(0);
		const int l = byLines ? i / DEPTH : i % TILE, k = byLines ? i % DEPTH : i / TILE;
		const int line = firstLine + l, term = first + k;
		to[k * PITCH + l] = line < lines && term < depth ? from[byLines ? line * depth + term : term * lines + line] : 0.0f;
	}
}

// The memory holds a, b and then c = a·b.
kernel THREADS(2 * TILE) void multiply(global float *memory, int rows, int cols, int depth, int aByRows, int bByCols) {
	local float4 left[DEPTH * PITCH / 4], right[DEPTH * PITCH / 4];
	const int across = get_local_id(0) % 16, down = get_local_id(0) / 16;
	const int firstCol = get_group_id(0) * TILE, firstRow = get_group_id(1) * TILE;
	global float *b = memory + rows * depth, *c = b + depth * cols;

	float4 sums[8];
	#pragma unroll
	for (int i = 0; i < 8; i++)
		sums[i] = 0.0f;
	for (int first = 0; first < depth; first += DEPTH) {
		fetch((local float *)left, memory, firstRow, rows, first, depth, aByRows);
		fetch((local float *)right, b, firstCol, cols, first, depth, bByCols);
		barrier(CLK_LOCAL_MEM_FENCE);
		addTerms(sums, left, right, down, across);
		barrier(CLK_LOCAL_MEM_FENCE);
	}

	#pragma unroll
	for (int i = 0; i < 8; i++) {
		const int row = firstRow + 8 * down + i, col = firstCol + 4 * across;
		const float values[4] = {sums[i].x, sums[i].y, sums[i].z, sums[i].w};
		#pragma unroll
		for (int j = 0; j < 4; j++)
			if (row < rows && col + j < cols)
				c[row * cols + col + j] = values[j];
	}
}
