package region

// Voronoi gives each site the pixels nearest to it, and ties to the earlier site.
// Every pixel has exactly one owner. Cell i has one edge against each other site, in their order.
func Voronoi(sites []Point) []Cell {
	// Less a part that all sites share, the negated squared distance is linear in the pixel.
	scores := make([]Edge, len(sites), len(sites)*len(sites))
	for i, s := range sites {
		x, y := snap(s)
		x, y = x-subpixels/2, y-subpixels/2
		scores[i] = Edge{2 * x * subpixels, 2 * y * subpixels, -x*x - y*y}
	}
	cells := make([]Cell, len(sites))
	for i, own := range scores {
		// The cells' edges share one allocation with the scores.
		start := len(sites) + i*(len(sites)-1)
		cells[i] = scores[start : start : start+len(sites)-1]
		for j, other := range scores[:i] {
			earlierWins := Edge{other.A - own.A, other.B - own.B, other.C - own.C}
			cells[j] = append(cells[j], earlierWins)
			cells[i] = append(cells[i], earlierWins.Flip())
		}
	}
	return cells
}
