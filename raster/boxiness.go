package raster

// boxiness says how well a mesh's bounds stand for it.
type boxiness int

const (
	unlikeBox boxiness = iota
	likeBox            // most of it lies on their sides
	solidBox           // it is those six sides
)

// boxTriangles is the number of triangles in a solid box.
const boxTriangles = 12

// isSolidBox spares large meshes the measuring.
func (m *mesh) isSolidBox() bool { return len(m.triangles) == boxTriangles && m.boxiness() == solidBox }

func (m *mesh) findBoxiness() boxiness {
	if m.deforms() {
		return unlikeBox
	}
	lo, hi := narrow(m.bounds.center.Sub(m.bounds.reach)), narrow(m.bounds.center.Add(m.bounds.reach))
	sides := func(p vec3) int32 {
		return bit(p.x <= lo.x, 0) | bit(p.y <= lo.y, 1) | bit(p.z <= lo.z, 2) | bit(p.x >= hi.x, 3) | bit(p.y >= hi.y, 4) | bit(p.z >= hi.z, 5)
	}
	var balance, volume float32
	inner := 0
	for _, t := range m.triangles {
		a, b, c := m.vec3At(t[0]), m.vec3At(t[1]), m.vec3At(t[2])
		normal := b.sub(a).cross(c.sub(a))
		if volume += normal.dot(a.sub(lo)) / 6; sides(a)&sides(b)&sides(c) != 0 {
			balance += normal.length()
		} else {
			balance, inner = balance-normal.length(), inner+1
		}
	}
	// A closed surface that lies on the sides holds either the whole box or nothing.
	switch size := hi.sub(lo); {
	case len(m.triangles) == boxTriangles && inner == 0 && volume > size.x*size.y*size.z/2 && m.closure().whole:
		return solidBox
	case balance > 0:
		return likeBox
	}
	return unlikeBox
}
