package model

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/fogleman/fauxgl"

	"github.com/splitframe/splitframe/internal/unfused"
)

// walkMoments is how many poses of a walk are studied, and mostStudied about how many vertices.
const (
	walkMoments = 24
	mostStudied = 3000
	// mostStudiedNodes bounds the memory of those poses. No character comes near it.
	mostStudiedNodes = 10_000
)

// walkStudy is a walk as the places of nodes and of low vertices at evenly spaced moments.
type walkStudy struct {
	model         *Model
	modelFromNode [walkMoments][]fauxgl.Matrix
	vertices      []studied
	floor, height float64
}

type studied struct {
	pulls []pull
	// node pulls the most.
	node int
	path trail
}

type trail [walkMoments]vec4

// travel returns how far apart on the ground a path's points get.
func (p *trail) travel() float64 {
	box := noExtent()
	for _, at := range p {
		box.add(at[0], 0, at[2])
	}
	return fromVector(box.Max).sub(fromVector(box.Min)).length()
}

// Legs finds the model's legs from how a clip that walks on the spot moves its vertices, whatever
// its nodes are named. It returns nil unless there are from 2 to MostLegs, each hanging from a hip.
func (m *Model) Legs(walk *Clip) *Legs {
	if len(m.nodes) > mostStudiedNodes {
		return nil
	}
	s := m.studyWalk(walk)
	feet := s.feet()
	if len(feet) < 2 || len(feet) > MostLegs {
		return nil
	}
	l := &Legs{model: m, floor: s.floor, bones: make([]uint8, len(m.nodes))}
	for i, foot := range feet {
		leg, found := s.leg(foot, feet)
		if !found {
			return nil
		}
		leg.offbeat = opposed(&feet[0].path, &foot.path)
		l.legs = append(l.legs, leg)
		for j, n := range [...]int{leg.hip, leg.knee, leg.ankle} {
			l.bones[n] = uint8(1 + 3*i + j)
		}
	}
	for n, node := range m.nodes {
		if l.bones[n] == 0 && node.parent >= 0 {
			l.bones[n] = l.bones[node.parent]
		}
	}
	l.prune()
	return l
}

func (m *Model) studyWalk(walk *Clip) *walkStudy {
	s := &walkStudy{model: m}
	for i := range s.modelFromNode {
		store := new(Store)
		s.modelFromNode[i] = m.animate(store, m.takeWeights(store), []Playback{{walk, walk.duration * float64(i) / walkMoments, 1}})
	}
	posed := m.Pose(nil, nil, fauxgl.Identity(), Playback{Clip: walk, Weight: 1})
	bounds := Bounds(posed)
	s.height = bounds.Size().Y
	var low [][2]int
	for i := range posed {
		for v := range posed[i].Mesh.Positions {
			if posedVertex(&posed[i], v)[1] <= unfused.Lerp(bounds.Min.Y, bounds.Max.Y, 0.25) {
				low = append(low, [2]int{i, v})
			}
		}
	}
	lowest := slices.Repeat([]float64{math.Inf(1)}, walkMoments)
	for i := 0; i < len(low); i += len(low)/mostStudied + 1 {
		v := studied{pulls: m.pulls(&m.surfaces[low[i][0]], low[i][1])}
		if len(v.pulls) == 0 {
			continue
		}
		v.node = slices.MaxFunc(v.pulls, func(a, b pull) int { return cmp.Compare(a.weight, b.weight) }).node
		for at := range v.path {
			for _, pull := range v.pulls {
				v.path[at] = v.path[at].addScaled(place(&s.modelFromNode[at][pull.node], pull.point), pull.weight)
			}
			lowest[at] = min(lowest[at], v.path[at][1])
		}
		s.vertices = append(s.vertices, v)
	}
	slices.Sort(lowest)
	s.floor = lowest[walkMoments/3] // a run is in the air for much of the time
	return s
}

// pulls returns what places a vertex, morph targets aside.
func (m *Model) pulls(s *surface, vertex int) (pulls []pull) {
	p := widen(s.mesh.Positions[vertex])
	if s.skin < 0 {
		if s.nodeFromMesh != nil {
			p = place(s.nodeFromMesh, p)
		}
		return []pull{{s.node, p, 1}}
	}
	skin := &m.skins[s.skin]
	for _, set := range s.mesh.Skin {
		for i, weight := range set.Weights[vertex] {
			if joint := set.Joints[vertex][i]; weight != 0 {
				pulls = append(pulls, pull{skin.joints[joint], place(&skin.jointFromMesh[joint], p), float64(weight)})
			}
		}
	}
	return pulls
}

// feet returns, for each foot, the vertex that pushes farthest along the floor, and the node that carries all its toes.
func (s *walkStudy) feet() (feet []studied) {
	type pusher struct {
		studied
		push float64
	}
	pushers, farthest := map[int]pusher{}, 0.0
	for _, v := range s.vertices {
		var push vec4
		for at, from := range v.path {
			if to := v.path[(at+1)%walkMoments]; max(from[1], to[1]) < s.floor+float64(0.02*s.height) {
				push = push.addScaled(to.sub(from), 1)
			}
		}
		if length := push.length(); length > pushers[v.node].push {
			pushers[v.node], farthest = pusher{v, length}, max(farthest, length)
		}
	}
	for _, node := range slices.Sorted(maps.Keys(pushers)) {
		toe := pushers[node]
		if toe.push < max(farthest/3, s.height/100) {
			continue
		}
		// Two toes are of one foot if the node from which both hang goes along with them.
		same := slices.IndexFunc(feet, func(foot studied) bool {
			fork := s.model.fork(foot.node, node)
			return fork >= 0 && (fork == foot.node || s.pathOf(fork).travel() > toe.path.travel()/2)
		})
		if same >= 0 {
			feet[same].node = s.model.fork(feet[same].node, node)
		} else if feet = append(feet, toe.studied); len(feet) > MostLegs {
			break
		}
	}
	return feet
}

// fork returns the last node that is at or above two others, or -1.
func (m *Model) fork(a, b int) int {
	for a != b {
		a, b = min(a, b), m.nodes[max(a, b)].parent
	}
	return a
}

func (s *walkStudy) pathOf(node int) *trail {
	var p trail
	for at := range p {
		p[at] = origin(&s.modelFromNode[at][node])
	}
	return &p
}

// opposed reports whether one path goes back while another goes forward.
func opposed(a, b *trail) bool {
	together := 0.0
	for at := range walkMoments - 1 {
		together += a[at+1].sub(a[at]).dot(b[at+1].sub(b[at]))
	}
	return together < 0
}

// leg chooses the joints among the nodes that carry one foot and no other.
func (s *walkStudy) leg(foot studied, feet []studied) (l leg, found bool) {
	fork := -1
	for _, other := range feet {
		if other.node != foot.node {
			fork = max(fork, s.model.fork(foot.node, other.node))
		}
	}
	var chain []int
	for n := foot.node; n > fork; n = s.model.nodes[n].parent {
		chain = append(chain, n)
	}
	slices.Reverse(chain)
	if len(chain) == 0 {
		return l, false
	}
	// The hip is the last joint that stays with the body.
	stride, sway := foot.path.travel(), s.pathOf(chain[0]).travel()
	for len(chain) > 1 && s.pathOf(chain[1]).travel() < sway+stride/20 {
		chain = chain[1:]
	}
	flat := 0
	l.sole, flat = s.sole(foot.node)
	height := func(node int) float64 { return s.modelFromNode[flat][node].X13 - s.floor }
	l.hip, l.knee, l.ankle, l.height = chain[0], chain[0], chain[0], height(chain[0])
	if len(chain) >= 3 {
		ankle := 2
		for ankle < len(chain)-1 && height(chain[ankle]) > 0.4*l.height {
			ankle++
		}
		l.ankle = chain[ankle]
		s.findKnee(&l, chain[1:ankle])
	}
	return l, l.height > s.height/20 && sway < 0.75*stride && !s.swings(l.hip, stride) && len(l.sole) > 0
}

// swings reports whether a joint swings from a higher, stiller one that is not its ancestor. It is then
// no hip but a knee, which the clips carry along with the thigh, and to move it would tear the two apart.
func (s *walkStudy) swings(joint int, stride float64) bool {
	path := s.pathOf(joint)
	for other := range s.model.nodes {
		arm := s.pathOf(other)
		if arm.travel() > path.travel()/2 {
			continue
		}
		shortest, longest, above := math.Inf(1), 0.0, true
		for at := range arm {
			arm[at] = arm[at].sub(path[at])
			shortest, longest, above = min(shortest, arm[at].length()), max(longest, arm[at].length()), above && arm[at][1] > arm[at].length()/3
		}
		if above && longest < 1.02*shortest && arm.travel() > max(stride, longest)/3 {
			if fork := s.model.fork(joint, other); fork != joint && fork != other {
				return true
			}
		}
	}
	return false
}

// findKnee takes the joint that ever stands farthest from the line between hip and ankle.
func (s *walkStudy) findKnee(l *leg, joints []int) {
	most := l.height / 50
	for _, placed := range s.modelFromNode {
		m := &placed[l.hip]
		for _, joint := range joints {
			bulge := origin(&placed[joint]).sub(origin(m)).across(origin(&placed[l.ankle]).sub(origin(m)).unit())
			if bulge.length() > most {
				most, l.knee = bulge.length(), joint
				l.kneecap = vec4{bulge.dot(vec4{m.X00, m.X10, m.X20}), bulge.dot(vec4{m.X01, m.X11, m.X21}), bulge.dot(vec4{m.X02, m.X12, m.X22})}
			}
		}
	}
	if l.rigid() {
		l.ankle = l.hip
	}
}

// sole returns the vertices on which a foot would rest if it were tipped each way, and the moment at which it lies flattest.
func (s *walkStudy) sole(foot int) (sole [][]pull, flat int) {
	var own []*studied
	var heights [walkMoments]float64
	for i := range s.vertices {
		if v := &s.vertices[i]; s.model.fork(v.node, foot) == foot {
			own = append(own, v)
			for at, p := range v.path {
				heights[at] += math.Abs(p[1] - s.floor)
			}
		}
	}
	flat = max(0, slices.Index(heights[:], slices.Min(heights[:])))
	var chosen []*studied
	for _, steepness := range [...]float64{6, 0.5} {
		for _, way := range [MostSolePoints / 2][2]float64{{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}} {
			down := vec4{way[0], -steepness, way[1]}
			v := slices.MaxFunc(own, func(a, b *studied) int { return cmp.Compare(a.path[flat].dot(down), b.path[flat].dot(down)) })
			if !slices.Contains(chosen, v) {
				chosen, sole = append(chosen, v), append(sole, v.pulls)
			}
		}
	}
	return sole, flat
}
