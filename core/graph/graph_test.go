package graph

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func near(got, want []float32) bool {
	return slices.EqualFunc(got, want, func(a, b float32) bool { return math.Abs(float64(a-b)) < 1e-3 })
}

func TestPageRankWorkedByHand(t *testing.T) {
	var g Graph
	path := func() {
		g.Reset(3)
		g.Link(0, 1, 1)
		g.Link(1, 2, 1)
	}
	// The middle has m = 0.05 + 0.85·2e, and each end e = 0.05 + 0.85·m/2.
	if path(); !near(g.PageRank(nil), []float32{0.2568, 0.4865, 0.2568}) {
		t.Errorf("uniform: %v", g.PageRank(nil))
	}
	// With every jump to the first, m = 0.85·(1 − m) and the last has 0.425·m.
	if path(); !near(g.PageRank([]float32{7, 0, 0}), []float32{0.3453, 0.4595, 0.1953}) {
		t.Errorf("biased: %v", g.PageRank([]float32{7, 0, 0}))
	}
	// Weights add up: the middle now gives 3/4 to the first.
	path()
	if g.Link(1, 0, 2); !near(g.PageRank(nil), []float32{0.3601, 0.4865, 0.1534}) {
		t.Errorf("weighted: %v", g.PageRank(nil))
	}
	g.Reset(2)
	if g.Point(0, 1, 1); !near(g.PageRank(nil), []float32{1 / 2.85, 1.85 / 2.85}) {
		t.Errorf("directed: %v", g.PageRank(nil))
	}
	if g.Reset(0); len(g.PageRank(nil)) != 0 {
		t.Error("an empty graph has ranks")
	}
}

func TestCores(t *testing.T) {
	var g Graph
	g.Reset(7)
	// A clique of four, a node tied to two of them, a tail from that, and a loner.
	for _, edge := range [][2]int32{{0, 1}, {0, 2}, {0, 3}, {1, 2}, {1, 3}, {2, 3}, {4, 0}, {4, 1}, {5, 4}, {4, 5}} {
		g.Link(edge[0], edge[1], 1)
	}
	if got, want := g.Cores(), []int32{3, 3, 3, 3, 2, 1, 0}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

// plainClusters merges the most alike pair of groups, again and again.
func plainClusters(likeness [][]float32, least float32) []int32 {
	firsts := make([]int32, len(likeness))
	for i := range firsts {
		firsts[i] = int32(i)
	}
	for {
		sums, pairs := map[[2]int32]float32{}, map[[2]int32]float32{}
		for i, one := range firsts {
			for j, other := range firsts {
				if one < other {
					sums[[2]int32{one, other}] += likeness[max(i, j)][min(i, j)]
					pairs[[2]int32{one, other}]++
				}
			}
		}
		best, most := [2]int32{}, least
		for pair, sum := range sums {
			if sum/pairs[pair] >= most {
				best, most = pair, sum/pairs[pair]
			}
		}
		if best[1] == 0 {
			return firsts
		}
		for i := range firsts {
			if firsts[i] == best[1] {
				firsts[i] = best[0]
			}
		}
	}
}

func TestClusterIsAverageLinkage(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var c Clusterer
	for range 200 {
		likeness := make([][]float32, random.IntN(14))
		for i := range likeness {
			for range i {
				likeness[i] = append(likeness[i], max(3*random.Float32()-2, 0))
			}
		}
		got := c.Cluster(len(likeness), 0.26, func(i, j int) float32 { return likeness[i][j] })
		if want := plainClusters(likeness, 0.26); !slices.Equal(got, want) {
			t.Fatalf("%v: got %v, want %v", likeness, got, want)
		}
	}
	if got := c.Cluster(5, 0.26, func(_, _ int) float32 { return 0.5 }); slices.Max(got) != 0 {
		t.Errorf("ties gave %v", got)
	}
}
