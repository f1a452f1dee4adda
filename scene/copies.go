package scene

import (
	"cmp"
	"image/color"
	"math"
	"math/bits"
	"math/rand/v2"

	"github.com/fogleman/fauxgl"

	"github.com/splitframe/splitframe/internal/unfused"
)

// placement is where one copy of an object goes, in its parent's space.
type placement struct {
	parentFromCopy fauxgl.Matrix
	delay          float64
	color          optional[color.NRGBA]
}

var unitScale = fauxgl.V(1, 1, 1)

// copyCount returns how many times an object is placed, without placing it.
func copyCount(o *objectKeys) float64 {
	if o.Scatter != nil {
		return float64(o.Scatter.Count)
	}
	count := 1.0
	for _, r := range o.Repeat {
		count = min(count*float64(r.Count), mostObjects+1)
	}
	return count
}

// repeat copies an object by each of its rules in turn.
func repeat(o *objectKeys) []placement {
	copies := append(make([]placement, 0, int(copyCount(o))), placement{parentFromCopy: fauxgl.Translate(o.Position)})
	for _, r := range o.Repeat {
		originals := copies
		for i := 1.0; i < float64(r.Count); i++ {
			move := compose(r.Step.MulScalar(i), fauxgl.V(0, r.Turn*i, 0), unitScale)
			for _, c := range originals {
				copies = append(copies, placement{parentFromCopy: unfused.Multiply(&move, &c.parentFromCopy), delay: c.delay + float64(r.Delay*i)})
			}
		}
	}
	return copies
}

// scatter places copies at random. It uses only PCG's integers and exact arithmetic, and the order
// of its draws is part of the file format: changing it would move every user's trees.
// ordinal counts the file's scatters, and seeds those that have no seed.
func (b *builder) scatter(o *objectKeys, ordinal int) ([]placement, error) {
	k := o.Scatter
	if err := k.check(); err != nil {
		return nil, err
	}
	source := rand.NewPCG(uint64(ordinal), 0x9e3779b97f4a7c15)
	if k.Seed != nil {
		source.Seed(uint64(*k.Seed), 0xda3e39cb94b95bdb)
	}
	draw := func(lo, hi float64) float64 { return unfused.Lerp(lo, hi, float64(source.Uint64()>>11)/(1<<53)) }
	area := optionalOf(k.Area).or([2]float64{2 * k.Radius, 2 * k.Radius})
	taken := newSpacer(k.Spacing, k.Count)
	copies := make([]placement, 0, k.Count)
	for tries := 0; len(copies) < k.Count; tries++ {
		// The allowance grows with success, so a hopeless scatter stops soon whatever its count.
		if tries > 20_000+100*len(copies) {
			return nil, k.errorf("count", "only %d of %d copies fit; widen the area, or lower count or spacing", len(copies), k.Count)
		}
		if b.tries += 1 + len(k.Avoid)/discsPerTry; b.tries > mostTries {
			return nil, k.errorf("count", "only %d of %d copies fit within the scene's limit of %d tries; widen the area, or lower count or spacing",
				len(copies), k.Count, mostTries)
		}
		offset := fauxgl.V(draw(-area[0]/2, area[0]/2), 0, draw(-area[1]/2, area[1]/2))
		if !k.allows(offset, o.Position) || !taken.claim(offset) {
			continue
		}
		offset.Y = draw(k.Height[0], k.Height[1])
		yaw, scale := draw(k.Yaw[0], k.Yaw[1]), draw(k.Scale[0], k.Scale[1])
		if o.Sprite != "" && !k.has("yaw") {
			yaw = 0
		}
		c := placement{
			parentFromCopy: compose(o.Position.Add(offset), fauxgl.V(0, yaw, 0), fauxgl.V(scale, scale, scale)),
			delay:          draw(k.Delay[0], k.Delay[1]),
		}
		if choice := source.Uint64(); len(k.Colors) > 0 {
			c.color = optionalOf(&k.Colors[choice%uint64(len(k.Colors))])
		}
		copies = append(copies, c)
	}
	return copies, nil
}

func (k *scatterKeys) check() error {
	switch {
	case k.Area == nil && k.Radius == 0:
		return k.errorf("", "there is nowhere to scatter; give an area, such as [40, 40], or a radius")
	case k.Area == nil && k.InnerRadius >= k.Radius:
		return k.errorf("inner_radius", "must be less than radius, which is %g", k.Radius)
	case len(k.Avoid) > mostAvoided:
		return k.errorf("avoid", "has %d discs; the limit is %d", len(k.Avoid), mostAvoided)
	}
	return k.atMostOne("area", "radius")
}

// allows reports whether a copy may stand at an offset from the scatter's centre.
func (k *scatterKeys) allows(offset, centre fauxgl.Vector) bool {
	if d := groundLength(offset); d < k.InnerRadius || d > cmp.Or(k.Radius, math.Inf(1)) {
		return false
	}
	for _, disc := range k.Avoid {
		if lengthSquared(centre.X+offset.X-disc[0], centre.Z+offset.Z-disc[1]) < disc[2]*disc[2] {
			return false
		}
	}
	return true
}

// spacer keeps points apart, with a hashed grid whose cells are as wide as the spacing.
type spacer struct {
	spacing float64
	// heads has, for each hash of a cell, the index of its latest point, or 0. It is nil for no spacing.
	heads  []int32
	points []spaced
}

type spaced struct {
	x, z float64
	next int32
}

func newSpacer(spacing float64, count int) *spacer {
	if spacing < 1e-6 {
		return &spacer{}
	}
	return &spacer{spacing, make([]int32, 2<<bits.Len(uint(count))), make([]spaced, 1, count+1)}
}

// head keeps the cells of a row side by side in memory.
func (s *spacer) head(x, z int64) *int32 {
	return &s.heads[(uint64(x)+uint64(z)*0x9e3779b97f4a7c15>>32)&uint64(len(s.heads)-1)]
}

// claim takes a point, unless another is too near.
func (s *spacer) claim(p fauxgl.Vector) bool {
	if s.heads == nil {
		return true
	}
	x, z := int64(math.Floor(p.X/s.spacing)), int64(math.Floor(p.Z/s.spacing))
	for _, step := range [...][2]int64{{0, 0}, {-1, 0}, {1, 0}, {0, -1}, {0, 1}, {-1, -1}, {1, -1}, {-1, 1}, {1, 1}} {
		for i := *s.head(x+step[0], z+step[1]); i != 0; i = s.points[i].next {
			if other := &s.points[i]; groundLength(fauxgl.V(other.x-p.X, 0, other.z-p.Z)) < s.spacing {
				return false
			}
		}
	}
	head := s.head(x, z)
	s.points = append(s.points, spaced{p.X, p.Z, *head})
	*head = int32(len(s.points) - 1)
	return true
}
