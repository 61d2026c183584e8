package graph

const (
	// Damping is the chance of following an arc, as in Brin and Page 1998 and all the methods.
	Damping = 0.85
	// tolerance is the total change in a sweep at which the ranks have settled.
	tolerance  = 1e-4
	mostSweeps = 100
)

// PageRank solves S(v) = (1−d)·p(v) + d·Σ w(u,v)/out(u)·S(u), where p is the bias
// as shares of its sum, or uniform if that is nil or all zero. The ranks are
// scaled to add up to 1, and are valid until the graph is next used.
func (g *Graph) PageRank(bias []float32) []float32 {
	g.merge()
	g.out, g.rank, g.outflow = zeros(g.out, g.nodes), zeros(g.rank, g.nodes), zeros(g.outflow, g.nodes)
	for _, in := range g.arcs[:g.starts[g.nodes]] {
		g.out[in.from] += in.weight
	}
	whole, flow := sum(bias), sum(g.out)
	for v, out := range g.out {
		if out > 0 {
			// A walk on an undirected graph ends up near each node's share of the weight.
			g.out[v], g.rank[v], g.outflow[v] = 1/out, out/flow, 1/flow
		}
	}
	for range mostSweeps {
		change := float32(0)
		for v := range g.nodes { // in place, after Gauss and Seidel, which halves the sweeps
			jump, inflow := 1/float32(g.nodes), float32(0)
			if whole > 0 {
				jump = bias[v] / whole
			}
			for _, in := range g.into(v) {
				inflow += in.weight * g.outflow[in.from]
			}
			rank := (1-Damping)*jump + Damping*inflow
			change += max(rank-g.rank[v], g.rank[v]-rank)
			g.rank[v], g.outflow[v] = rank, rank*g.out[v]
		}
		if change < tolerance {
			break
		}
	}
	total := sum(g.rank)
	for v := range g.rank {
		g.rank[v] /= total
	}
	return g.rank
}

func sum(values []float32) float32 {
	total := 0.0
	for _, value := range values {
		total += float64(value)
	}
	return float32(total)
}
