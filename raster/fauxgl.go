package raster

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/fogleman/fauxgl"

	"github.com/splitframe/splitframe/internal/lanes"
	"github.com/splitframe/splitframe/internal/spare"
	"github.com/splitframe/splitframe/world"
)

// NewFauxgl returns the reference engine, in which one fauxgl.Context draws each view. It repeats
// itself on one machine, but may differ between CPUs along edges. shader may be nil.
func NewFauxgl(options Options, shader ShaderFunc) Engine {
	return &fauxglEngine{options: options, shader: shader}
}

type fauxglEngine struct {
	options Options
	shader  ShaderFunc
	assets  assets
	stages  spare.List[stage]
	cameras spare.List[fauxglCamera]
}

// fauxglCamera draws one view at a time.
type fauxglCamera struct {
	surface fauxglSurface
	drawList
	owned  ownership
	planes [4][]uint32
	order  []int32
}

// Draw runs views in parallel, and not triangles: fauxgl's own threads race on ties and on blending.
func (e *fauxglEngine) Draw(w *world.World, views ...View) Stats {
	s := e.stages.Take()
	defer e.stages.Put(s)
	s.set(w, &e.assets, e.options)
	s.crew.run(&fauxglFrame{e, s, views}, len(views))
	return s.tally.total
}

// fauxglFrame is the task of drawing each view.
type fauxglFrame struct {
	*fauxglEngine
	stage *stage
	views []View
}

func (f *fauxglFrame) work(next *counter) {
	c := f.cameras.Take()
	defer f.cameras.Put(c)
	defer c.surface.pages.release(&f.assets.atlas)
	for i, ok := next.take(); ok; i, ok = next.take() {
		f.stage.tally.add(c.drawView(f.fauxglEngine, f.stage, &f.views[i]))
	}
}

func (c *fauxglCamera) drawView(e *fauxglEngine, s *stage, v *View) Stats {
	if c.owned.set(v); c.owned.bounds.Empty() {
		return Stats{}
	}
	surface, bounds := &c.surface, c.owned.bounds
	surface.clock.start(e.options.Timed)
	c.look(s, v, bounds)
	surface.clock.lap(cullStage)
	surface.stage, surface.lens, surface.owned, surface.fragments = s, &c.lens, &c.owned, 0
	if ctx := surface.context; ctx == nil || ctx.ColorBuffer.Rect.Size() != v.Dst.Rect.Size() {
		surface.context = fauxgl.NewContext(v.Dst.Rect.Dx(), v.Dst.Rect.Dy())
	}
	size, drawn := surface.context.Width*bounds.Dy(), 0
	planes := c.planes[:1]
	if e.options.Multisample {
		planes = c.planes[:]
	}
	for i := range planes {
		x, y := 0.5, 0.5
		if e.options.Multisample {
			x, y = (float64(sampleX[i])+0.5)/4, (float64(sampleY[i])+0.5)/4
		}
		drawn += c.drawSample(e.shader, x, y)
		planes[i] = append(planes[i][:0], surface.samples()[:size]...)
	}
	s.light.resolve(planes...)
	for y := range bounds.Dy() {
		c.owned.store(bounds.Min.X, bounds.Min.Y+y, planes[0][y*surface.context.Width:][:bounds.Dx()])
	}
	surface.clock.lap(shadeStage)
	stats := surface.clock.stats()
	stats.TrianglesIn, stats.TrianglesDrawn, stats.Fragments = s.triangles, drawn, surface.fragments
	return stats
}

// drawSample draws the sample that lies at (x, y) in every pixel, and counts the triangles.
func (c *fauxglCamera) drawSample(custom ShaderFunc, x, y float64) (drawn int) {
	surface := &c.surface
	ctx := surface.context
	surface.clear()
	clipFromWorld := c.clipFromWorld(x, y)
	for i := range c.draws {
		d := &c.draws[i]
		if d.side == awayFromHoles {
			continue
		}
		clipFromModel := clipFromWorld.Mul(d.item.WorldFromModel)
		var own fauxgl.Shader
		if custom != nil {
			own = custom(d.item.Instance, clipFromModel)
		}
		surface.begin(d, own)
		for _, triangle := range c.triangles(d) {
			surface.triangle = triangle
			if t := d.mesh.fauxglTriangle(triangle, &clipFromModel, own != nil, &surface.scratch); clipsSoundly(t) {
				ctx.DrawTriangle(t)
			}
		}
		surface.flush()
		drawn += len(c.order)
	}
	return drawn
}

// clipsSoundly reports whether fauxgl's clipping keeps a triangle near the buffer. It throws the corners
// of extreme slivers far outside, and would then visit every pixel between them.
func clipsSoundly(t *fauxgl.Triangle) bool {
	outside := t.V1.Outside() || t.V2.Outside() || t.V3.Outside()
	near := func(p fauxgl.VectorW) bool { return max(math.Abs(p.X), math.Abs(p.Y)) < 2*p.W }
	return !outside || !slices.ContainsFunc(fauxgl.ClipTriangle(t), func(part *fauxgl.Triangle) bool {
		return !near(part.V1.Output) || !near(part.V2.Output) || !near(part.V3.Output)
	})
}

// clipFromWorld returns fauxgl's projection, shifted so that its pixel centres are the samples at (x, y).
func (c *fauxglCamera) clipFromWorld(x, y float64) fauxgl.Matrix {
	// fauxgl has no fill rule. Samples that are a hair right of and below their places are seldom
	// exactly on an edge, and go to the triangle that the top-left rule would choose.
	const hairX, hairY = 1e-4, 1e-4 / math.Pi / 10
	l, corner, ctx := &c.lens, c.owned.bounds.Min, c.surface.context
	width, height := float64(ctx.Width), float64(ctx.Height)
	across := l.side(2/width, 0, (0.5-x-hairX-float64(corner.X))*2/width-1)
	up := l.side(0, -2/height, 1-(0.5-y-hairY-float64(corner.Y))*2/height)
	depth := l.z.times(-2).plus(l.w.times(l.near + l.far)).times(1 / (l.near - l.far))
	return fauxgl.Matrix{
		X00: across.normal.X, X01: across.normal.Y, X02: across.normal.Z, X03: across.offset,
		X10: up.normal.X, X11: up.normal.Y, X12: up.normal.Z, X13: up.offset,
		X20: depth.normal.X, X21: depth.normal.Y, X22: depth.normal.Z, X23: depth.offset,
		X30: l.w.normal.X, X31: l.w.normal.Y, X32: l.w.normal.Z, X33: l.w.offset,
	}
}

// triangles lists those of a draw that may show, in the order to draw them.
func (c *fauxglCamera) triangles(d *draw) []int32 {
	c.order = c.order[:0]
	d.eachCluster(&c.lens, c.owned.bounds, func(i int, _ image.Rectangle, _ bool) {
		cluster := &d.mesh.clusters[i]
		for t := range cluster.triangleCount {
			c.order = append(c.order, int32(cluster.firstTriangle+t))
		}
	})
	if d.pass == translucent {
		slices.SortStableFunc(c.order, func(a, b int32) int { return cmp.Compare(d.nearness(a), d.nearness(b)) })
	}
	return c.order
}

// fauxglTriangle fills t with a triangle's positions, in model and clip space, and, for a caller's shader, its other attributes.
func (m *mesh) fauxglTriangle(triangle int32, clipFromModel *fauxgl.Matrix, attributes bool, t *fauxgl.Triangle) *fauxgl.Triangle {
	for k, v := range [...]*fauxgl.Vertex{&t.V1, &t.V2, &t.V3} {
		at := m.triangles[triangle][k]
		v.Position = m.vec3At(at).widen()
		v.Output = clipFromModel.MulPositionW(v.Position)
		if !attributes {
			continue
		}
		v.Normal, v.Texture, v.Color = fauxgl.Vector{}, fauxgl.Vector{}, fauxgl.White
		if m.normal != 0 {
			v.Normal = m.vec3At(at + int32(m.normal)).widen()
		}
		if uv := m.vertices[int(at)+m.uv[0]:]; m.uv[0] != 0 {
			v.Texture = fauxgl.V(float64(uv[0]), 1-float64(uv[1]), 0) // fauxgl's v runs upwards
		}
		if c := m.vertices[int(at)+m.color:]; m.color != 0 {
			v.Color = fauxgl.Color{R: float64(c[0]), G: float64(c[1]), B: float64(c[2]), A: float64(c[3])}
		}
	}
	if attributes {
		t.FixNormals()
	}
	return t
}

func (s *fauxglSurface) samples() []uint32 { return lanes.Words(s.context.ColorBuffer.Pix) }
