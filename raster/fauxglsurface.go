package raster

import (
	"math"

	"github.com/fogleman/fauxgl"
)

// fauxglSurface is the fauxgl.Shader of every draw. It collects the fragments that pass
// fauxgl's depth test, shades them in batches, and writes them to the context's buffers in order.
type fauxglSurface struct {
	shader
	context *fauxgl.Context
	owned   *ownership
	clock   stopwatch

	draw     *draw
	own      fauxgl.Shader // the caller's, if any
	triangle int32
	scratch  fauxgl.Triangle
	// For each fragment of the batch: its place in the context's buffers, and its depth.
	places [batchSize]int
	depths [batchSize]float64
}

// clear fills the owned pixels with the background, and gives the others a depth that nothing passes.
func (s *fauxglSurface) clear() {
	ctx, bounds, light := s.context, s.owned.bounds, &s.stage.light
	ctx.ClearDepthBufferWith(math.Inf(-1))
	s.draw = nil
	samples := s.samples()
	for y := range bounds.Dy() {
		for _, span := range s.owned.row(bounds.Min.Y + y) {
			for x := span.X0 - bounds.Min.X; x < span.X1-bounds.Min.X; x++ {
				ctx.DepthBuffer[y*ctx.Width+x], samples[y*ctx.Width+x] = math.MaxFloat64, light.background
				if light.showsSky() {
					s.add(x, y, 0)
				}
			}
		}
	}
	s.flush()
}

func (s *fauxglSurface) begin(d *draw, own fauxgl.Shader) {
	s.draw, s.own = d, own
	ctx := s.context
	ctx.Shader, ctx.WriteColor, ctx.WriteDepth = s, false, d.pass == solid || own != nil && d.pass != translucent
	ctx.DepthBias = -max(s.slack(0), s.slack(1))
	ctx.Cull, ctx.FrontFace = fauxgl.CullBack, fauxgl.FaceCCW
	if d.twoSided {
		ctx.Cull = fauxgl.CullNone
	}
	if d.handedness < 0 {
		ctx.FrontFace = fauxgl.FaceCW
	}
}

// slack is depthNoise at one of fauxgl's depths, which run from 0 at the near plane to 1 at the far.
func (s *fauxglSurface) slack(depth float64) float64 {
	return depthNoise * math.Abs(s.lens.near/(s.lens.near-s.lens.far)-depth)
}

func (s *fauxglSurface) beats(depth float64, at int) bool {
	return depth-s.slack(depth) <= s.context.DepthBuffer[at]
}

// Vertex implements fauxgl.Shader. Vertices arrive already projected.
func (s *fauxglSurface) Vertex(v fauxgl.Vertex) fauxgl.Vertex {
	if s.own != nil {
		return s.own.Vertex(v)
	}
	return v
}

// Fragment implements fauxgl.Shader. The colour that it returns is not written.
func (s *fauxglSurface) Fragment(v fauxgl.Vertex) fauxgl.Color {
	ctx, scale := s.context, 0.5/v.Output.W
	x, y := (0.5+v.Output.X*scale)*float64(ctx.Width), (0.5-v.Output.Y*scale)*float64(ctx.Height)
	depth := 0.5 + v.Output.Z*scale
	if onScreen := x >= 0 && y >= 0 && x < float64(ctx.Width) && y < float64(ctx.Height); !onScreen || !s.beats(depth, int(y)*ctx.Width+int(x)) {
		return fauxgl.Discard
	}
	if s.own != nil {
		return s.paintOwn(s.own.Fragment(v), v.Position, int(y)*ctx.Width+int(x))
	}
	s.add(int(x), int(y), depth)
	return fauxgl.White
}

// paintOwn writes a colour from the caller's shader. It blends in linear light, which fauxgl does not.
func (s *fauxglSurface) paintOwn(color fauxgl.Color, position fauxgl.Vector, at int) fauxgl.Color {
	d := s.draw
	alpha := clamp(float32(color.A), 0, 1) * d.opacity
	if d.isHoled() {
		if alpha *= d.shareOf(s.lens.clearnessAt(d.eyeFromModel.point(narrow(position)), d.item.Object)); alpha == 0 {
			return fauxgl.Discard
		}
	}
	if alpha > 0 && d.pass == veil {
		s.markVoid(at)
	} else if alpha > 0 {
		c := color.NRGBA()
		sample := uint32(c.R) | uint32(c.G)<<8 | uint32(c.B)<<16 | opaqueAlpha
		if alpha < 1 {
			sample = over(decode(sample), alpha, s.samples()[at])
		}
		s.samples()[at] = sample
	}
	return color
}

func (s *fauxglSurface) markVoid(at int) {
	if s.draw.marksVoid && s.context.DepthBuffer[at] == math.MaxFloat64 {
		s.samples()[at] = voidMark
	}
}

func (s *fauxglSurface) add(x, y int, depth float64) {
	b := &s.batch
	if b.count == batchSize {
		s.flush()
	}
	if b.triangleCount == 0 || b.triangles[b.triangleCount-1] != s.triangle {
		b.triangles[b.triangleCount] = s.triangle
		b.triangleCount++
	}
	i, corner := b.count, s.owned.bounds.Min.Sub(s.lens.origin)
	b.x[i], b.y[i], b.slot[i] = float32(x+corner.X)+0.5, float32(y+corner.Y)+0.5, int32(b.triangleCount-1)
	s.places[i], s.depths[i] = y*s.context.Width+x, depth
	b.count++
}

func (s *fauxglSurface) flush() {
	b, how := &s.batch, solid
	if b.count == 0 {
		return
	}
	s.clock.lap(rasterStage)
	if s.draw == nil {
		s.shadeSky()
	} else {
		s.shade(s.draw)
		how = s.draw.pass
	}
	samples, depths := s.samples(), s.context.DepthBuffer
	for i, at := range s.places[:b.count] {
		switch {
		case how == solid:
			samples[at] = b.packed[i]
		case b.alpha[i] == 0:
		case how == translucent:
			samples[at] = over(vec3{b.color.x[i], b.color.y[i], b.color.z[i]}, b.alpha[i], samples[at])
		case !s.beats(s.depths[i], at):
		case how == veil:
			s.markVoid(at)
			depths[at] = s.depths[i]
		default:
			samples[at], depths[at] = b.packed[i], s.depths[i]
		}
	}
	b.count, b.triangleCount = 0, 0
	s.clock.lap(shadeStage)
}
