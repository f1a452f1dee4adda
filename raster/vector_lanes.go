//go:build lanes

package raster

import "github.com/splitframe/splitframe/internal/lanes"

func gray(v float32) vec3 { return vec3{v, v, v} }

func (a vec3) add(b vec3) vec3      { return vec3{a.x + b.x, a.y + b.y, a.z + b.z} }
func (a vec3) sub(b vec3) vec3      { return vec3{a.x - b.x, a.y - b.y, a.z - b.z} }
func (a vec3) mul(b vec3) vec3      { return vec3{a.x * b.x, a.y * b.y, a.z * b.z} }
func (a vec3) scale(k float32) vec3 { return vec3{a.x * k, a.y * k, a.z * k} }
func (a vec3) dot(b vec3) float32   { return a.x*b.x + a.y*b.y + a.z*b.z }

func (a vec3) cross(b vec3) vec3 {
	return vec3{a.y*b.z - a.z*b.y, a.z*b.x - a.x*b.z, a.x*b.y - a.y*b.x}
}

func (a vec3) abs() vec3 { return vec3{lanes.Abs(a.x), lanes.Abs(a.y), lanes.Abs(a.z)} }

func (a vec3) sum() float32 { return a.x + a.y + a.z }

// weigh adds up three vectors, each times one of the weights.
func weigh(weights, a, b, c vec3) vec3 {
	return a.scale(weights.x).add(b.scale(weights.y)).add(c.scale(weights.z))
}

func (a vec3) length() float32 { return lanes.Sqrt(a.dot(a)) }

// unit leaves a zero vector as it is.
func (a vec3) unit() vec3 { return a.scale(1 / lanes.Max(a.length(), 1e-30)) }

func (a vec3) mix(b vec3, t float32) vec3 { return a.add(b.sub(a).scale(t)) }

func (a vec3) least(b vec3) vec3 {
	return vec3{lanes.Min(a.x, b.x), lanes.Min(a.y, b.y), lanes.Min(a.z, b.z)}
}

func (a vec3) greatest(b vec3) vec3 {
	return vec3{lanes.Max(a.x, b.x), lanes.Max(a.y, b.y), lanes.Max(a.z, b.z)}
}

func (r *row) at(p vec3) float32 { return r.dot(p) + r.offset }

func (m *affine) point(p vec3) vec3     { return vec3{m.x.at(p), m.y.at(p), m.z.at(p)} }
func (m *affine) direction(v vec3) vec3 { return vec3{m.x.dot(v), m.y.dot(v), m.z.dot(v)} }

// clamp takes NaN to lo.
func clamp(v, lo, hi float32) float32 { return lanes.Min(lanes.Max(v, lo), hi) }

func mix(a, b, t float32) float32 { return a + (b-a)*t }

func smoothstep(t float32) float32 {
	s := clamp(t, 0, 1)
	return s * s * (3 - 2*s)
}

// roughLog2 is exact at powers of two, and straight between them.
func roughLog2(v float32) float32 { return float32(lanes.Bits(v)-127<<23) * (1.0 / (1 << 23)) }
