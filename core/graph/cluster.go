package graph

// Clusterer groups items by average linkage. Its time and memory are quadratic
// in their number, which the caller bounds. The zero value is ready to use.
type Clusterer struct {
	likeness []float32 // a row for each item
	// sizes is 0 for an item that no longer stands for an open cluster.
	sizes  []float32
	firsts []int32
}

// Cluster merges groups for as long as the mean likeness between two is at least
// the given one. It returns the first item of each item's group.
func (c *Clusterer) Cluster(items int, least float32, likeness func(i, j int) float32) []int32 {
	c.likeness, c.sizes, c.firsts = zeros(c.likeness, items*items), zeros(c.sizes, items), zeros(c.firsts, items)
	for i := range items {
		c.sizes[i], c.firsts[i] = 1, int32(i)
		for j := range i {
			if alike := likeness(i, j); alike != 0 {
				c.likeness[i*items+j], c.likeness[j*items+i] = alike, alike
			}
		}
	}
	// Follow nearest neighbours until two are each other's (Murtagh 1983).
	var chain []int
	for start := range items {
		for c.sizes[start] > 0 || len(chain) > 0 {
			if len(chain) == 0 {
				chain = append(chain, start)
			}
			last := len(chain) - 1
			tip, before := chain[last], chain[max(last-1, 0)]
			switch nearest, alike := c.nearest(tip, before); {
			case alike < least: // and no mean of other clusters can be higher
				c.sizes[tip], chain = 0, chain[:last]
			case nearest == before:
				c.join(min(tip, before), max(tip, before))
				chain = chain[:last-1]
			default:
				chain = append(chain, nearest)
			}
		}
	}
	for i, first := range c.firsts {
		c.firsts[i] = c.firsts[first]
	}
	return c.firsts
}

func (c *Clusterer) row(i int) []float32 { return c.likeness[i*len(c.sizes):][:len(c.sizes)] }

// nearest lets the preferred cluster win a tie, so that a chain never circles.
func (c *Clusterer) nearest(i, preferred int) (nearest int, alike float32) {
	nearest, alike = preferred, c.row(i)[preferred]
	for j, other := range c.row(i) {
		if other > alike && c.sizes[j] > 0 {
			nearest, alike = j, other
		}
	}
	return nearest, alike
}

func (c *Clusterer) join(into, from int) {
	share, ours := c.sizes[from]/(c.sizes[into]+c.sizes[from]), c.row(into)
	for j, theirs := range c.row(from) {
		if j != into && theirs != ours[j] {
			ours[j] += share * (theirs - ours[j])
			c.row(j)[into] = ours[j]
		}
	}
	c.sizes[into], c.sizes[from], c.firsts[from] = c.sizes[into]+c.sizes[from], 0, int32(into)
}
