//go:build lanes

package raster

import "github.com/splitframe/splitframe/internal/lanes"

func laneOf(v *[3][lanes.Most]float32, i lanes.Index) vec3 { return vec3{v[0][i], v[1][i], v[2][i]} }

// sight projects the boxes of a group's clusters, and hides those that face away or are out of range.
//
//lanes:kernel
func sight(out *sighting, d *draw, group *clusterGroup, count int, near, far float32) {
	for i := range lanes.Padded(count) {
		lo, hi := laneOf(&group.lo, i), laneOf(&group.hi, i)
		const limit = 1 << 20
		left, top, right, bottom := float32(limit), float32(limit), float32(-limit), float32(-limit)
		allBefore, anyBefore, anyInRange := true, false, false
		for k := range 2 {
			for j := range 4 {
				p := vec3{lanes.Select(k == 0, lo.x, hi.x), lanes.Select(j&1 == 0, lo.y, hi.y), lanes.Select(j < 2, lo.z, hi.z)}
				clip, z := d.clipFromModel.point(p), d.depthFromModel.at(p)
				before := clip.z > 0 && z <= near*clip.z
				allBefore, anyBefore, anyInRange = allBefore && before, anyBefore || before, anyInRange || z >= far*clip.z
				scale := 1 / clip.z
				x, y := clip.x*scale, clip.y*scale
				left, top, right, bottom = lanes.Min(x, left), lanes.Min(y, top), lanes.Max(x, right), lanes.Max(y, bottom)
			}
		}
		const margin = 1.0 / 16 // for rounding and snapping
		out.left[i], out.right[i] = pixelAt(left-margin), pixelAt(right+margin)+1
		out.top[i], out.bottom[i] = pixelAt(top-margin), pixelAt(bottom+margin)+1

		away := lo.mix(hi, 0.5).scale(d.eyeWeight).sub(d.eye)
		radius := hi.sub(lo).length() * 0.5 * d.eyeWeight
		backs := !d.twoSided && away.dot(laneOf(&group.axis, i)) > group.spread[i]*away.length()+radius
		out.state[i] = lanes.Select(anyBefore && anyInRange && !backs, lanes.Select(allBefore, int32(inView), straddling), hidden)
	}
}

func pixelAt(v float32) int32 { return int32(lanes.Floor(clamp(v, -1<<20, 1<<20))) }
