package camera

import (
	"math"

	"github.com/fogleman/fauxgl"
)

const (
	// safeArea is the share of a view in which keep_on_screen holds a body.
	safeArea = 0.9
	// leastDepth and leastGap are in units for the standard body, and scale with the players.
	leastDepth = 5
	leastGap   = 8
	// lagReach is the share of a view by which a smoothed camera may trail its player.
	lagReach = 0.6
)

// standardBody is the size of player that the constants suit.
var standardBody = fauxgl.Box{Min: vector{X: -0.5, Z: -0.5}, Max: vector{X: 0.5, Y: 1.8, Z: 0.5}}

// lens is a camera that has no target yet, and the room that it has for players.
// Its methods take offsets from the target in camera axes: right, up and depth.
type lens struct {
	pose pose
	axes
	// distance is the camera's before any pulling back.
	distance float64
	// slope is how far the safe area reaches across and up, for each unit of depth.
	slope point
	// perspective is 1 if depth changes what is in view, and 0 if not.
	perspective float64
	// minDepth is how near a body may come to the camera.
	minDepth float64
}

// newLens returns the lens of a pose whose view reaches room pixels from its centre.
func newLens(p pose, room point, minDepth float64) lens {
	return lens{p, p.axes(), p.distance(), times(room, safeArea/p.focal), 1 - p.flat, minDepth}
}

// corners returns the corners of a body, from its origin.
func (l *lens) corners(body fauxgl.Box) (corners [8]vector) {
	size := body.Size()
	corners[0] = l.fromWorld(body.Min)
	for axis, edge := range [3]vector{{X: size.X}, {Y: size.Y}, {Z: size.Z}} {
		edge = l.fromWorld(edge)
		for i := range 1 << axis {
			corners[1<<axis+i] = corners[i].Add(edge)
		}
	}
	return corners
}

// reach returns the largest k, up to 1, for which a body at k·way is deep enough and inside the
// ellipse that spans the safe area.
func (l *lens) reach(corners *[8]vector, way vector) float64 {
	k := 1.0
	wide, tall := 1/l.slope.X, 1/l.slope.Y
	way = fauxgl.V(way.X*wide, way.Y*tall, way.Z*l.perspective)
	a := way.X*way.X + way.Y*way.Y - way.Z*way.Z
	for _, corner := range corners {
		x, y, depth := corner.X*wide, corner.Y*tall, l.distance+corner.Z*l.perspective
		if way.Z < 0 {
			k = min(k, (depth-l.minDepth)/-way.Z)
		}
		// The corner is inside while a·k² + 2b·k + c is negative.
		b, c := x*way.X+y*way.Y-depth*way.Z, x*x+y*y-depth*depth
		if c >= 0 {
			return 0
		}
		if (a*k+2*b)*k+c > 0 {
			k = -c / (b + math.Sqrt(max(0, b*b-a*c)))
		}
	}
	return max(0, k)
}

// fit is how far back a camera has to stand, in multiples of its distance. It asks for nothing at 1 or less.
type fit struct {
	// ahead keeps bodies short of the right and top of the safe area, and behind of its left and bottom.
	ahead, behind point
	// depth keeps them deep enough.
	depth float64
}

// anyFit asks for nothing, however the camera is moved.
var anyFit = fit{pt(-maxLength, -maxLength), pt(-maxLength, -maxLength), 0}

func (f fit) and(g fit) fit {
	both := func(a, b point) point { return pt(max(a.X, b.X), max(a.Y, b.Y)) }
	return fit{both(f.ahead, g.ahead), both(f.behind, g.behind), max(f.depth, g.depth)}
}

func (f fit) zoom() float64 { return max(1, f.ahead.X, f.ahead.Y, f.behind.X, f.behind.Y) }

// balance returns the least move of the target, in the world, that lets the camera stand nearest, and
// the zoom that is then needed. Perspective crowds the near edge of the frame long before the far one.
func (l *lens) balance(f fit) (move vector, zoom float64) {
	zoom = max(1, f.depth*l.perspective, (f.ahead.X+f.behind.X)/2, (f.ahead.Y+f.behind.Y)/2)
	x, y := clamp(0, f.ahead.X-zoom, zoom-f.behind.X), clamp(0, f.ahead.Y-zoom, zoom-f.behind.Y)
	return l.toWorld(fauxgl.V(x*l.slope.X, y*l.slope.Y, 0)).MulScalar(l.distance), zoom
}

// fit returns what it takes to show a body whose origin is at the given offset.
func (l *lens) fit(corners *[8]vector, offset vector) fit {
	f, scale := anyFit, 1/l.distance
	wide, tall := scale/l.slope.X, scale/l.slope.Y
	for _, corner := range corners {
		v := corner.Add(offset)
		x, y, z := v.X*wide, v.Y*tall, v.Z*scale*l.perspective
		f = f.and(fit{pt(x-z, y-z), pt(-x-z, -y-z), (l.minDepth - v.Z) * scale})
	}
	return f
}

// aim returns the lens's pose on a target. It zooms out, and stands back at least as far as depth asks.
func (l *lens) aim(target vector, zoom, depth float64) pose {
	p, back := l.pose, max(1, zoom, depth)
	p.target = target
	if back > 1 {
		p = p.pulledBack(back)
		if l.perspective == 0 {
			p.focal *= back / max(1, zoom)
		}
	}
	return p
}

// leash shortens a smoothed camera's lag, given in the world, to what its view has room for.
func (l *lens) leash(lag vector) vector {
	v := l.fromWorld(lag)
	over := fauxgl.V(v.X/l.slope.X, v.Y/l.slope.Y, v.Z*l.perspective).Length() / (lagReach * l.distance)
	return lag.DivScalar(max(1, over))
}
