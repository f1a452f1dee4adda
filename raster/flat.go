package raster

import "github.com/splitframe/splitframe/world"

// isFlatInEvenLight reports whether a draw is solid, and each of its triangles has one colour all over, shadows aside.
func (s *shader) isFlatInEvenLight(d *draw) bool {
	light, shading := &s.stage.light, d.material.source.Shading
	return d.pass == solid && !d.material.textured && d.mesh.color == 0 && !light.foggy &&
		(shading == world.Unlit || shading == world.Matte && d.mesh.faceted)
}

// shadeFlat returns the colour of each prepared triangle of such a draw.
func (s *shader) shadeFlat(d *draw) []uint32 {
	b := &s.batch
	b.count = b.triangleCount
	for i := range b.count {
		b.slot[i] = int32(i)
	}
	s.shadeLocated(d)
	return b.packed[:b.count]
}

// shadeStreaks is shadeLocated for such a draw, once its batch has its sunlight. Of each streak of fragments
// that have the same triangle and the same sunlight, it shades one.
func (s *shader) shadeStreaks(d *draw) {
	b, count := &s.batch, s.count
	keepStreakEnds(b)
	s.daylight = lookedUp
	s.shadeLocated(d)
	s.daylight, s.fragments = dappled, s.fragments+count-b.count
	paintStreaks(b, count)
}
