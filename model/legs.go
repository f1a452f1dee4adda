package model

import (
	"math"
	"slices"
	"sync"

	"github.com/fogleman/fauxgl"

	"github.com/splitframe/splitframe/internal/unfused"
	"github.com/splitframe/splitframe/world"
)

// Legs are the limbs on which a model walks. They say where a blend of clips puts the feet, and
// pose the model with the feet moved from there. They never change, so any number of goroutines may use them.
type Legs struct {
	model *Model
	legs  []leg
	floor float64
	// bones has, for each node, the bone that carries it: 0 is the body, and then come three for each leg.
	bones []uint8
	// skeleton has only the nodes that place the feet, and clips only the channels that move those.
	skeleton *Model
	clips    map[*Clip]*legClip
	// inSkeleton leads from the model's nodes to the skeleton's, and inModel to themselves.
	inSkeleton, inModel []int
}

// MostLegs is the most legs that a model may have, and MostSolePoints the most points that stand for a sole.
const (
	MostLegs       = 8
	MostSolePoints = 16
)

type leg struct {
	// hip, knee and ankle are nodes. In a leg without a knee all three are the hip.
	hip, knee, ankle int
	// kneecap is the way that the knee bends, in the space of the hip's node.
	kneecap vec4
	sole    [][]pull
	height  float64
	offbeat bool
}

// pull is one node's share in placing a vertex, which is at a point in that node's space.
type pull struct {
	node   int
	point  vec4
	weight float64
}

func (l *leg) rigid() bool { return l.knee == l.hip }

// Foot is where one leg is, in model space.
type Foot struct {
	// Ankle is the middle of the sole if the leg has no knee.
	Hip, Ankle fauxgl.Vector
	// Reach is how far from the hip the ankle can go without straightening the knee further than looks natural.
	Reach float64
	// Sole has Points points, which are the same vertices in every pose.
	Sole   [MostSolePoints]fauxgl.Vector
	Points int
}

// Lowest returns the height of the sole's lowest point.
func (f *Foot) Lowest() float64 {
	lowest := f.Sole[0].Y
	for _, p := range f.Sole[1:f.Points] {
		lowest = min(lowest, p.Y)
	}
	return lowest
}

// Stance is how a pose differs from that of its clips, in model space. The zero value changes nothing.
type Stance struct {
	// Crouch lowers all but the feet.
	Crouch float64
	Feet   [MostLegs]FootMove
}

// FootMove turns a foot about the upright through its ankle, and shifts it.
type FootMove struct {
	Shift fauxgl.Vector
	// Twist is the tangent of half the angle, from +Z towards +X.
	Twist float64
}

// Count returns the number of legs.
func (l *Legs) Count() int { return len(l.legs) }

// Floor returns the height of a sole that is down.
func (l *Legs) Floor() float64 { return l.floor }

// Height returns that of a leg's hip above the floor.
func (l *Legs) Height(leg int) float64 { return l.legs[leg].height }

// Offbeat reports whether a leg goes back while the first goes forward.
func (l *Legs) Offbeat(leg int) bool { return l.legs[leg].offbeat }

// Feet sets the first Count of feet to where a blend of clips puts them. It costs a small part of a whole pose.
// A short clip that plays alone is read from a table, which is quicker still but not exact.
func (l *Legs) Feet(feet *[MostLegs]Foot, store *Store, playing ...Playback) {
	if len(playing) == 1 && playing[0].Weight >= 1 {
		if c := l.clips[playing[0].Clip]; c != nil && c.duration > 0 && c.duration <= longestTable {
			c.read(feet[:len(l.legs)], playing[0].Time)
			return
		}
	}
	store.playing = store.playing[:0]
	for _, p := range playing {
		if c := l.clips[p.Clip]; c != nil {
			p.Clip = &c.Clip
		}
		store.playing = append(store.playing, p)
	}
	l.locate(feet[:], store, store.playing...)
}

// locate finds the feet in a blend of the skeleton's clips.
func (l *Legs) locate(feet []Foot, store *Store, playing ...Playback) {
	modelFromNode := l.skeleton.animate(store, nil, playing)
	for i := range l.legs {
		l.legs[i].locate(&feet[i], modelFromNode, l.inSkeleton)
	}
}

// comfort is the share of a leg's full length from which its knee resists straightening.
const comfort = 0.97

// locate finds the foot among placed nodes. at leads from the model's nodes to those.
func (l *leg) locate(foot *Foot, modelFromNode []fauxgl.Matrix, at []int) {
	var sum fauxgl.Vector
	for i, pulls := range l.sole {
		var p fauxgl.Vector
		for j := range pulls {
			pull := &pulls[j]
			x, y, z := placeXYZ(&modelFromNode[at[pull.node]], pull.point[0], pull.point[1], pull.point[2])
			p = p.Add(fauxgl.V(float64(x*pull.weight), float64(y*pull.weight), float64(z*pull.weight)))
		}
		foot.Sole[i], sum = p, sum.Add(p)
	}
	hip, knee, ankle := origin(&modelFromNode[at[l.hip]]), origin(&modelFromNode[at[l.knee]]), origin(&modelFromNode[at[l.ankle]])
	if l.rigid() {
		ankle = fromVector(sum.DivScalar(float64(len(l.sole))))
	}
	foot.Hip, foot.Ankle, foot.Points = hip.vector(), ankle.vector(), len(l.sole)
	foot.Reach = max(ankle.sub(hip).length(), comfort*(knee.sub(hip).length()+ankle.sub(knee).length()))
}

// Pose is Model.Pose with the feet moved, as far as the legs reach. The store must not be nil.
func (l *Legs) Pose(dst []world.Instance, store *Store, worldFromModel fauxgl.Matrix, stance *Stance, playing ...Playback) []world.Instance {
	weights := l.model.takeWeights(store)
	modelFromNode := l.model.animate(store, weights, playing)
	var moves [1 + 3*MostLegs]fauxgl.Matrix
	for i := range l.legs {
		if leg, bones := &l.legs[i], moves[1+3*i:]; leg.rigid() {
			var foot Foot
			leg.locate(&foot, modelFromNode, l.inModel)
			bones[2] = swing(&foot, stance.Feet[i])
		} else {
			bones[0], bones[1], bones[2] = leg.bend(modelFromNode, stance.Feet[i], stance.Crouch)
		}
	}
	for n, bone := range l.bones {
		if bone == 0 {
			modelFromNode[n].X13 -= stance.Crouch
		} else {
			modelFromNode[n] = unfused.Multiply(&moves[bone], &modelFromNode[n])
		}
	}
	return l.model.appendSurfaces(dst, store, worldFromModel, weights)
}

// bend returns what moves the thigh, the shin and the foot.
func (l *leg) bend(modelFromNode []fauxgl.Matrix, move FootMove, crouch float64) (thigh, shin, foot fauxgl.Matrix) {
	hip, knee, ankle := origin(&modelFromNode[l.hip]), origin(&modelFromNode[l.knee]), origin(&modelFromNode[l.ankle])
	upper, lower, whole := knee.sub(hip), ankle.sub(knee), ankle.sub(hip)
	newHip := hip.sub(vec4{1: crouch})
	wanted := ankle.addScaled(fromVector(move.Shift), 1).sub(newHip)
	a, b := upper.length(), lower.length()
	// A leg would whirl if its ankle passed close to the hip, so the ankle goes under a bowl around that.
	radius := max(float64(0.27*(a+b)), math.Abs(a-b))
	inBowl := func(p vec4) float64 {
		return p[1] + radius - (float64(p[0]*p[0])+float64(p[2]*p[2]))/(4*radius)
	}
	wanted[1] -= max(0, inBowl(wanted)-max(0, inBowl(whole)))
	span, along := wanted.length(), wanted.unit()
	if easy := max(whole.length(), comfort*(a+b)); span > easy {
		// A knee snaps as it comes straight, so the leg only ever nears its full length.
		spare := max(a+b-easy, 0)
		span = easy + spare*(span-easy)/(spare+span-easy)
	}
	if !(span*a*b > 0) {
		return fauxgl.Identity(), fauxgl.Identity(), fauxgl.Identity()
	}

	// The leg turns as one piece to point at its goal, with part of the foot's twist, and then bends.
	twist := vec4{1: float64(move.Twist * 0.7), 3: 1}.unit()
	aim := arc(twist.turn(whole), along).after(twist)
	// A leg that is nearly straight, or bent the wrong way, does not show which way it should bend.
	bulge, front := upper.across(whole.unit()), place(&modelFromNode[l.hip], l.kneecap).sub(hip).across(whole.unit()).unit()
	// The knee of a straight leg would shoot forward at the least shortening, so the bones give a little first.
	farthest := bulge.length() + float64(2*max(0, whole.length()-span))
	bulge = bulge.addScaled(front, max(0, float64(0.2*a)-bulge.dot(front)))
	down := (float64(a*a) - float64(b*b) + float64(span*span)) / (2 * span)
	newUpper := vec4{}.addScaled(along, down).addScaled(aim.turn(bulge).across(along).unit(), min(otherSide(a, down), farthest))
	newLower := vec4{}.addScaled(along, span).sub(newUpper)
	return carry(hip, arc(aim.turn(upper), newUpper).after(aim), newHip),
		carry(knee, arc(aim.turn(lower), newLower).after(aim), newHip.addScaled(newUpper, 1)),
		carry(ankle, vec4{1: move.Twist, 3: 1}, newHip.addScaled(along, span))
}

// swing returns what moves a leg that has no knee. It leans from the hip, and slides in its socket for the rest.
func swing(foot *Foot, move FootMove) fauxgl.Matrix {
	// lean is the share of a shift that leaning makes. More would tip the sole onto its edge.
	const lean = 0.5
	hip, ankle, shift := fromVector(foot.Hip), fromVector(foot.Ankle), fromVector(move.Shift)
	twist, whole := vec4{1: move.Twist, 3: 1}.unit(), ankle.sub(hip)
	turn := arc(whole, whole.addScaled(vec4{shift[0], 0, shift[2]}, lean)).after(twist)
	m := carry(ankle, turn, ankle.addScaled(shift, 1))
	is := noExtent()
	for _, p := range foot.Sole[:foot.Points] {
		is.add(placeXYZ(&m, p.X, p.Y, p.Z))
	}
	m.X13 += foot.Lowest() + shift[1] - is.Min.Y
	return m
}

// prune makes the skeleton and its clips.
func (l *Legs) prune() {
	nodes := l.model.nodes
	needed := make([]bool, len(nodes))
	for _, leg := range l.legs {
		needed[leg.ankle] = true
		for _, pull := range slices.Concat(leg.sole...) {
			needed[pull.node] = true
		}
	}
	for n, node := range slices.Backward(nodes) {
		if needed[n] && node.parent >= 0 {
			needed[node.parent] = true
		}
	}
	l.skeleton, l.clips = &Model{}, map[*Clip]*legClip{}
	for n, node := range nodes {
		l.inModel, l.inSkeleton = append(l.inModel, n), append(l.inSkeleton, len(l.skeleton.nodes))
		if needed[n] {
			if node.parent >= 0 {
				node.parent = l.inSkeleton[node.parent]
			}
			l.skeleton.nodes = append(l.skeleton.nodes, node)
		}
	}
	for _, clip := range l.model.clips {
		pruned := &legClip{Clip: Clip{duration: clip.duration}}
		pruned.table = sync.OnceValue(func() []Foot { return l.tabulate(&pruned.Clip) })
		for _, c := range clip.channels {
			if needed[c.node] && c.property != morphWeights {
				c.node = l.inSkeleton[c.node]
				pruned.channels = append(pruned.channels, c)
			}
		}
		l.clips[clip] = pruned
	}
}
