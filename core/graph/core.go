package graph

// Cores returns each node's core number: the largest k for which it is in the
// k-core, the subgraph whose nodes all have k neighbours within it. The graph must
// be undirected, and weights do not count (Batagelj and Zaveršnik 2003).
func (g *Graph) Cores() []int32 {
	g.merge()
	degrees, peeled := make([]int32, g.nodes), make([]bool, g.nodes)
	byDegree := make([][]int32, g.nodes)
	for v := range degrees {
		degrees[v] = int32(len(g.into(v)))
		byDegree[degrees[v]] = append(byDegree[degrees[v]], int32(v))
	}
	for k := range byDegree {
		for len(byDegree[k]) > 0 {
			v := byDegree[k][0]
			byDegree[k] = byDegree[k][1:]
			if peeled[v] {
				continue
			}
			peeled[v] = true
			for _, in := range g.into(int(v)) {
				if u := in.from; int(degrees[u]) > k {
					degrees[u]--
					byDegree[degrees[u]] = append(byDegree[degrees[u]], u)
				}
			}
		}
	}
	return degrees
}
