// The encoder's forward pass. Weights stay in int8, as on the CPU; activations are float32.
// Every sum runs in an order that does not depend on the batch.
// The host defines WIDTH, HEAD (the size of one), ROW_THREADS, EPSILON and the endings of a product.

// One work-group decodes one piece. A job is the offset of its row in the table, the offset of its
// tier's levels, its bits a value and its position.
kernel THREADS(ROW_THREADS) void embed(global float *x, global const int4 *jobs, global const uchar *table,
		global const float *levels, global const float *spread, global const float *mean, global const float *positions) {
	const int row = get_group_id(0);
	const int4 job = jobs[row];
	global const uchar *piece = table + job.x;
	const float scale = as_float((uint)piece[0] << 16 | (uint)piece[1] << 24);
	for (int j = get_local_id(0); j < WIDTH; j += ROW_THREADS) {
		// A plain product would be narrowed to a 3-bit type, which not every back end handles.
		const int bit = mad24(j, job.z, 16);
		const int code = (piece[bit >> 3] | piece[(bit >> 3) + 1] << 8) >> (bit & 7) & ((1 << job.z) - 1);
		x[row * WIDTH + j] = levels[job.y + code] * scale * spread[j] + mean[j] + positions[job.w * WIDTH + j];
	}
}

float groupSum(local float *parts, float part) {
	const int thread = get_local_id(0);
	parts[thread] = part;
	barrier(CLK_LOCAL_MEM_FENCE);
	if (thread < 8) {
		for (int i = thread + 8; i < ROW_THREADS; i += 8)
			part += parts[i];
		parts[thread] = part;
	}
	barrier(CLK_LOCAL_MEM_FENCE);
	return ((parts[0] + parts[1]) + (parts[2] + parts[3])) + ((parts[4] + parts[5]) + (parts[6] + parts[7]));
}

// One work-group normalises one row, in place.
kernel THREADS(ROW_THREADS) void layerNorm(global float *x, global const float *gain, global const float *bias) {
	local float sums[ROW_THREADS], squares[ROW_THREADS];
	const int thread = get_local_id(0);
	global float *row = x + get_group_id(0) * WIDTH;
	float values[WIDTH / ROW_THREADS], sum = 0.0f, square = 0.0f;
	for (int i = 0; i < WIDTH / ROW_THREADS; i++) {
		values[i] = row[i * ROW_THREADS + thread];
		sum += values[i];
	}
	const float mean = groupSum(sums, sum) / WIDTH;
	for (int i = 0; i < WIDTH / ROW_THREADS; i++)
		square += (values[i] - mean) * (values[i] - mean);
	const float inverse = rsqrt(groupSum(squares, square) / WIDTH + EPSILON);
	for (int i = 0; i < WIDTH / ROW_THREADS; i++) {
		const int j = i * ROW_THREADS + thread;
		row[j] = (values[i] - mean) * inverse * gain[j] + bias[j];
	}
}

// One work-group computes a tile of a·w + bias, and fetches the next terms while it adds the last.
// The weights lie in groups of 16 columns, four rows at a time. The matrices have room for whole tiles.
kernel THREADS(2 * TILE) void product(global float4 *c, global const float4 *a, global const char4 *w,
		global const float4 *scale, global const float4 *bias, int depth, int cols, int ending) {
	local float4 left[DEPTH * PITCH / 4], right[DEPTH * PITCH / 4];
	const int thread = get_local_id(0), across = thread % 16, down = thread / 16;
	const int firstCol = get_group_id(0) * TILE, firstRow = get_group_id(1) * TILE, quads = depth / 4;

	const int aRow = thread / 4, aQuad = thread % 4, wCol = thread % TILE, wQuad = thread / TILE;
	a += (firstRow + aRow) * quads + aQuad;
	w += (firstCol + wCol) / 16 * 16 * quads + wQuad * 16 + wCol % 16;
	float4 nextA[2] = {a[0], a[TILE / 2 * quads]};
	char4 nextW[2] = {w[0], w[32]};

	float4 sums[8];
	#pragma unroll
	for (int i = 0; i < 8; i++)
		sums[i] = 0.0f;
	for (int quad = 0; quad < quads; quad += DEPTH / 4) {
		#pragma unroll
		for (int i = 0; i < 2; i++) {
			local float *l = (local float *)left + 4 * aQuad * PITCH + aRow + i * TILE / 2;
			local float *r = (local float *)right + 4 * (wQuad + 2 * i) * PITCH + wCol;
			const float4 weights = convert_float4(nextW[i]);
			l[0] = nextA[i].x, l[PITCH] = nextA[i].y, l[2 * PITCH] = nextA[i].z, l[3 * PITCH] = nextA[i].w;
			r[0] = weights.x, r[PITCH] = weights.y, r[2 * PITCH] = weights.z, r[3 * PITCH] = weights.w;
		}
		barrier(CLK_LOCAL_MEM_FENCE);
		const int next = min(quad + DEPTH / 4, quads - DEPTH / 4);
		nextA[0] = a[next], nextA[1] = a[TILE / 2 * quads + next];
		nextW[0] = w[16 * next], nextW[1] = w[16 * next + 32];
		addTerms(sums, left, right, down, across);
		barrier(CLK_LOCAL_MEM_FENCE);
	}

	const int col = firstCol / 4 + across;
	#pragma unroll
	for (int i = 0; i < 8; i++) {
		global float4 *out = c + (firstRow + 8 * down + i) * (cols / 4) + col;
		float4 y = sums[i] * scale[col] + bias[col];
		if (ending == END_GELU)
			y *= 0.5f + 0.5f * erf(y * M_SQRT1_2_F);
		else if (ending == END_ADD)
			y += *out;
		*out = y;
	}
}

#define KEYS 16
#define QUADS (HEAD / 4)

// One work-group attends for up to TILE queries of one head, a query a thread. Keys and values pass through
// local memory, and the softmax is kept up as they come, so the weights are never stored.
// A job is the first row of the sequence, its length and the first query.
kernel THREADS(TILE) void attend(global float4 *out, global const float4 *qkv, global const int4 *jobs) {
	local float4 keys[KEYS][QUADS], values[KEYS][QUADS];
	const int4 job = jobs[get_group_id(0)];
	const int thread = get_local_id(0), head = get_group_id(1) * QUADS, count = job.y, query = job.z + thread;
	const int stride = 3 * WIDTH / 4;
	qkv += job.x * stride + head;

	float4 q[QUADS], mixed[QUADS];
	#pragma unroll
	for (int d = 0; d < QUADS; d++) {
		q[d] = qkv[min(query, count - 1) * stride + d] * (M_LOG2E_F * rsqrt((float)HEAD));
		mixed[d] = 0.0f;
	}
	float top = -FLT_MAX, total = 0.0f;
	for (int first = 0; first < count; first += KEYS) {
		#pragma unroll
		for (int part = 0; part < KEYS * QUADS / TILE; part++) {
			const int i = part * TILE + thread;
			global const float4 *from = qkv + min(first + i / QUADS, count - 1) * stride + i % QUADS;
			keys[i / QUADS][i % QUADS] = from[WIDTH / 4];
			values[i / QUADS][i % QUADS] = from[WIDTH / 2];
		}
		barrier(CLK_LOCAL_MEM_FENCE);
		float scores[KEYS], newTop = top;
		#pragma unroll
		for (int k = 0; k < KEYS; k++) {
			float4 sum = 0.0f;
			#pragma unroll
			for (int d = 0; d < QUADS; d++)
				sum += q[d] * keys[k][d];
			scores[k] = first + k < count ? (sum.x + sum.y) + (sum.z + sum.w) : -FLT_MAX;
			newTop = max(newTop, scores[k]);
		}
		const float shrink = exp2(max(top - newTop, -100.0f));
		top = newTop;
		total *= shrink;
		#pragma unroll
		for (int d = 0; d < QUADS; d++)
			mixed[d] *= shrink;
		#pragma unroll
		for (int k = 0; k < KEYS; k++) {
			const float weight = exp2(max(scores[k] - top, -100.0f));
			total += weight;
			#pragma unroll
			for (int d = 0; d < QUADS; d++)
				mixed[d] += weight * values[k][d];
		}
		barrier(CLK_LOCAL_MEM_FENCE);
	}
	if (query < count) {
		#pragma unroll
		for (int d = 0; d < QUADS; d++)
			out[(job.x + query) * (WIDTH / 4) + head + d] = mixed[d] / total;
	}
}
