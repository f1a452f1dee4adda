package region

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

var frame = image.Rect(0, 0, 37, 23)

// inside is the definition of ownership, pixel by pixel.
func inside(r Region, x, y int) bool {
	return slices.ContainsFunc(r, func(c Cell) bool {
		return !slices.ContainsFunc(c, func(e Edge) bool { return e.A*int64(x)+e.B*int64(y)+e.C < 0 })
	})
}

func eachPixel(visit func(x, y int)) {
	for i := range frame.Dx() * frame.Dy() {
		visit(i%frame.Dx(), i/frame.Dx())
	}
}

// randomPoint is often on a pixel's centre or corner, where ties are.
func randomPoint(rng *rand.Rand) Point {
	if rng.IntN(2) == 0 {
		return Point{float64(rng.IntN(74)) / 2, float64(rng.IntN(46)) / 2}
	}
	return Point{rng.Float64()*57 - 10, rng.Float64()*43 - 10}
}

func randomCell(rng *rand.Rand) (cell Cell) {
	for range rng.IntN(4) {
		sin, cos := math.Sincos(float64(rng.IntN(24)) * math.Pi / 12)
		cell = append(cell, Through(randomPoint(rng), Point{cos, sin}))
	}
	return cell
}

func draw(r Region, width, height int) string {
	var picture strings.Builder
	for y := range height {
		row := []byte(strings.Repeat(".", width) + "\n")
		for _, s := range r.AppendSpans(nil, y, 0, width) {
			copy(row[s.X0:s.X1], strings.Repeat("#", width))
		}
		picture.Write(row)
	}
	return picture.String()
}

func TestPictures(t *testing.T) {
	diagonal := Through(Point{2, 2}, Point{1, -1})
	for want, r := range map[string]Region{
		".###\n..##\n...#\n": {{diagonal}},
		"#...\n##..\n###.\n": {{diagonal.Flip()}},
		"....\n.##.\n....\n": {Rect(image.Rect(1, 1, 3, 2))},
		"####\n#..#\n####\n": Whole().Without(Rect(image.Rect(1, 1, 3, 2))),
		"....\n....\n....\n": Whole().Without(nil),
	} {
		if got := draw(r, 4, 3); got != want {
			t.Errorf("got\n%swant\n%s", got, want)
		}
	}
}

func TestSpansAgreeWithEachPixel(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 300 {
		r, hole := Region{randomCell(rng), randomCell(rng), randomCell(rng)}[:1+rng.IntN(3)], randomCell(rng)
		rest, area := r.Without(hole), 0
		eachPixel(func(x, y int) {
			want := inside(r, x, y) && !inside(Region{hole}, x, y)
			if rest.Owns(x, y) != want {
				t.Fatalf("%v without %v: pixel %d,%d should be owned: %v", r, hole, x, y, want)
			}
			if want {
				area++
			}
		})
		if got := rest.Area(frame); got != area {
			t.Fatalf("%v has an area of %d, want %d", rest, got, area)
		}
		for y := range frame.Dy() {
			end := -6
			for _, s := range rest.AppendSpans([]Span{{90, 99}}, y, -5, 40)[1:] {
				if s.X0 <= end || s.X1 <= s.X0 || s.X1 > 40 {
					t.Fatalf("%v: in row %d span %v follows one that ends at %d", rest, y, s, end)
				}
				end = s.X1
			}
		}
	}
}

func TestVoronoiGivesEachPixelToItsNearestSite(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	for range 300 {
		sites := make([]Point, 1+rng.IntN(8))
		for i := range sites {
			sites[i] = randomPoint(rng)
			if rng.IntN(8) == 0 {
				sites[i] = sites[0]
			}
		}
		cells := Voronoi(sites)
		eachPixel(func(x, y int) {
			squared := func(s Point) float64 {
				dx, dy := float64(x)+0.5-s.X, float64(y)+0.5-s.Y
				return dx*dx + dy*dy
			}
			owner := slices.IndexFunc(cells, func(c Cell) bool { return inside(Region{c}, x, y) })
			if owner < 0 || inside(cells[owner+1:], x, y) {
				t.Fatalf("%v: pixel %d,%d does not have exactly one owner", sites, x, y)
			}
			for i, s := range sites {
				if lead := squared(sites[owner]) - squared(s); lead > 0.15 || lead == 0 && i < owner {
					t.Fatalf("%v: pixel %d,%d goes to site %d and not %d", sites, x, y, owner, i)
				}
			}
		})
	}
}

func TestFarSitesDoNotOverflow(t *testing.T) {
	cells := Voronoi([]Point{{-1e30, 1e30}, {5, 5}, {1e30, -1e30}})
	if got := (Region{cells[1]}).Area(frame); got != frame.Dx()*frame.Dy() {
		t.Errorf("the only near site has %d pixels", got)
	}
}
