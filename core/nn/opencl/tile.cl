// What the matrix products share. One work-group of 2 * TILE threads computes a tile of 64 by 64, each
// thread 8 rows of 4 columns in registers. Both factors pass through local memory, DEPTH terms at a time.
// The host defines TILE.

#define THREADS(n) __attribute__((reqd_work_group_size(n, 1, 1)))
#define DEPTH 16
// The floats from one term to the next in local memory. The padding spreads transposing stores over the banks.
#define PITCH (TILE + 4)

// addTerms adds DEPTH terms to a thread's sums.
void addTerms(float4 *sums, local const float4 *left, local const float4 *right, int down, int across) {
	#pragma unroll
	for (int k = 0; k < DEPTH; k++) {
		const int term = k * (PITCH / 4);
		const float4 upper = left[term + 2 * down], lower = left[term + 2 * down + 1], cols = right[term + across];
		sums[0] += upper.x * cols, sums[1] += upper.y * cols;
		sums[2] += upper.z * cols, sums[3] += upper.w * cols;
		sums[4] += lower.x * cols, sums[5] += lower.y * cols;
		sums[6] += lower.z * cols, sums[7] += lower.w * cols;
	}
}
