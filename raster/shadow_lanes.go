//go:build lanes

package raster

import "github.com/splitframe/splitframe/internal/lanes"

// fadeShare is the part of each level's range of distances over which it fades to the next.
const fadeShare = 0.125

// filterReach is the distance, in texels, from which a caster leaves a fragment's sunlight whole.
const filterReach = 2.5

// depthLift is how far a fragment is moved towards the sun, in texels.
const depthLift = 0.5

// liftFor returns how many texels off its surface a fragment must be, so that the surface does not shade itself.
func liftFor(facing float32) float32 {
	return 0.4 + filterReach*lanes.Sqrt(lanes.Max(1-facing*facing, 0))
}

// levelAt returns the level for a distance from the eye, and how far it has faded to the next.
func (o *optics) levelAt(distance float32) (level int32, fade float32) {
	// A float's exponent is the level, and its fraction the way to the next.
	bits := lanes.Bits(clamp(o.unitsByPixel*(2*pixelsPerTexel)*lanes.Select(o.perspective, distance, 1), 1e-9, 1e9))
	return bits>>23 - 127, lanes.Max((float32(bits&(1<<23-1))-(1-fadeShare)*(1<<23))*(1/fadeShare/(1<<23)), 0)
}

// await makes a fragment wait for its level and, if it is fading, the next. It returns 1 if it is.
func (b *batch) await(i lanes.Index, view *sunView, level int32, fade float32) int {
	// A normal map can turn a surface a little way towards the sun.
	c, facing := &b.shadow, b.normal.at(i).dot(view.sunFromEye.z.vec3)
	lit := facing > -0.1 && int32(i) < int32(b.count)
	c.level[i], c.weight[i], c.fade[i], b.sunlight[i] = level, lanes.Select(lit, 1-fade, 0), lanes.Select(lit, fade, 0), 0
	c.lift[i] = liftFor(facing)
	return lanes.Count(lit && fade > 0)
}

// levelShadows finds each fragment's level, and returns how many have begun to fade to the next.
//
//lanes:kernel
func levelShadows(b *batch, view *sunView, o *optics) int {
	fading := 0
	for i := range lanes.Padded(b.count) {
		level, fade := o.levelAt(b.position.at(i).dot(o.forward))
		fading += b.await(i, view, level, fade)
	}
	return fading
}

// placeShadows finds each fragment's texels at its own level, or at the next coarser. It returns how many need a page.
//
//lanes:kernel
func placeShadows(b *batch, view *sunView, coarser bool) int {
	c, waiting := &b.shadow, 0
	for i := range lanes.Padded(b.count) {
		if coarser {
			c.level[i], c.weight[i] = c.level[i]+1, c.fade[i]
		}
		if count := lanes.Count(c.weight[i] > 0); count > 0 {
			waiting += count
			texel, perTexel := powerOfTwo(c.level[i]), powerOfTwo(-c.level[i])
			place := view.sunFromEye.point(b.position.at(i).add(b.normal.at(i).scale(c.lift[i] * texel)))
			c.x[i], c.y[i] = clamp(place.x*perTexel-1.5, -1<<29, 1<<29), clamp(place.y*perTexel-1.5, -1<<29, 1<<29)
			c.depth[i] = stepsOf(place.z*perTexel + depthLift)
		}
	}
	return waiting
}

func stepsOf(texels float32) int32 { return lanes.Round(clamp(texels*stepsPerTexel, -1<<29, 1<<29)) }

func powerOfTwo(exponent int32) float32 { return lanes.Float((127 + exponent) << 23) }

func fraction(v float32) float32 { return v - lanes.Floor(v) }

// nextWaiting returns the first group of Most fragments, from first on, in which one waits for a page. There must be one.
//
//lanes:kernel
func nextWaiting(b *batch, first lanes.Index) int {
	for found := 0; found == 0; first += lanes.Most {
		for i := range lanes.Padded(lanes.Most) {
			found += lanes.Count(b.shadow.weight[first+i] > 0)
		}
	}
	return int(first) - lanes.Most
}

// claim finds the texels of the fragments that wait for a page, and moves their weights to c.share.
// In a loop of its own, it spares the loads of the next from waiting for their addresses.
func (c *shadowColumns) claim(page *shadowPage, first lanes.Index, count int) {
	left, top := page.x*pageStep, page.y*pageStep
	for step := range lanes.Padded(count) {
		i := first + step
		x, y, weight := int32(lanes.Floor(c.x[i]))-left, int32(lanes.Floor(c.y[i]))-top, c.weight[i]
		here := weight > 0 && c.level[i] == page.level && max(uint32(x), uint32(y)) < pageStep && uint32(c.depth[i]-(page.slab-slabSteps/2)) < slabSteps
		c.texel[i], c.weight[i], c.share[i] = lanes.Select(here, y*tileSide+x, 0), lanes.Select(here, 0, weight), lanes.Select(here, weight, 0)
	}
}

// overlapping lists the casters whose boxes reach into a rectangle, and returns how many they are.
//
//lanes:kernel
func overlapping(found []int32, sun *sunSpace, left, top, right, bottom float32) int {
	var count lanes.Cursor
	for i := range lanes.Range(len(sun.left)) {
		if sun.right[i] >= left && sun.left[i] <= right && sun.bottom[i] >= top && sun.top[i] <= bottom {
			found[count] = int32(i)
			count++
		}
	}
	return int(count)
}
