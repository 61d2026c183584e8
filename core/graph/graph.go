// Package graph holds the weighted graph that the graph methods share, with
// PageRank and the k-core. Time and memory are linear in the number of edges.
package graph

import "slices"

// Graph is a directed, weighted graph on nodes numbered from zero. Weights that
// are added to one pair add up. The zero value has no nodes.
type Graph struct {
	nodes int
	added []added
	// Once merged, the arcs into node v are arcs[starts[v]:starts[v+1]].
	merged bool
	starts []int32
	arcs   []arc

	places             []int32
	out, rank, outflow []float32
}

type added struct {
	from, to int32
	weight   float32
	mutual   bool
}

type arc struct {
	from   int32
	weight float32
}

// Reset leaves so many nodes and no edges, and keeps the memory.
func (g *Graph) Reset(nodes int) { g.nodes, g.added, g.merged = nodes, g.added[:0], false }

// Link adds weight between two nodes, both ways. A node is never linked to itself.
func (g *Graph) Link(a, b int32, weight float32) { g.add(added{a, b, weight, true}) }

// Point adds weight from one node to another.
func (g *Graph) Point(from, to int32, weight float32) { g.add(added{from, to, weight, false}) }

func (g *Graph) add(edge added) {
	if edge.from != edge.to {
		g.added, g.nodes = append(g.added, edge), max(g.nodes, int(edge.from)+1, int(edge.to)+1)
	}
}

// Reweigh replaces each arc's total weight. Nothing may be added after it.
func (g *Graph) Reweigh(weigh func(from, to int32, weight float32) float32) {
	g.merge()
	for to := range int32(g.nodes) {
		for i := g.starts[to]; i < g.starts[to+1]; i++ {
			g.arcs[i].weight = weigh(g.arcs[i].from, to, g.arcs[i].weight)
		}
	}
}

// Into yields the start and the weight of each arc into a node. Nothing may be added after it.
func (g *Graph) Into(node int32) func(yield func(from int32, weight float32) bool) {
	g.merge()
	return func(yield func(int32, float32) bool) {
		for _, in := range g.into(int(node)) {
			if !yield(in.from, in.weight) {
				return
			}
		}
	}
}

func (g *Graph) into(node int) []arc { return g.arcs[g.starts[node]:g.starts[node+1]] }

// merge sorts the arcs by their ends, by counting, and then joins those with one start.
func (g *Graph) merge() {
	if g.merged {
		return
	}
	g.merged, g.starts = true, zeros(g.starts, g.nodes+2)
	next := g.starts[1:]
	for _, edge := range g.added {
		if next[edge.to+1]++; edge.mutual {
			next[edge.from+1]++
		}
	}
	for v := range g.nodes {
		next[v+1] += next[v]
	}
	g.arcs = slices.Grow(g.arcs[:0], int(next[g.nodes]))[:next[g.nodes]]
	for _, edge := range g.added {
		g.arcs[next[edge.to]] = arc{edge.from, edge.weight}
		if next[edge.to]++; edge.mutual {
			g.arcs[next[edge.from]] = arc{edge.to, edge.weight}
			next[edge.from]++
		}
	}
	g.places = zeros(g.places, g.nodes) // one more than where each start's arc was last put
	kept := int32(0)
	for v := range g.nodes {
		first := kept
		for _, in := range g.into(v) {
			if place := g.places[in.from]; place > first {
				g.arcs[place-1].weight += in.weight
			} else {
				g.arcs[kept] = in
				kept++
				g.places[in.from] = kept
			}
		}
		g.starts[v] = first
	}
	g.starts[g.nodes] = kept
}

func zeros[T any](buffer []T, size int) []T {
	buffer = slices.Grow(buffer[:0], size)[:size]
	clear(buffer)
	return buffer
}
