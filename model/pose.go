package model

import (
	"slices"

	"github.com/fogleman/fauxgl"

	"github.com/splitframe/splitframe/internal/unfused"
	"github.com/splitframe/splitframe/world"
)

// Playback is one clip's share of a pose.
type Playback struct {
	// Clip belongs to the model that is posed. Nil stands for the rest pose.
	Clip *Clip
	// Time is in seconds from the clip's start. The clip holds its ends; looping is the caller's.
	Time float64
	// Weight is the clip's share of the blend. If the weights sum to less than 1 the rest pose
	// makes up the difference, and if to more they are scaled down.
	Weight float64
}

// Store holds the joints and morph weights to which posed instances refer, so that posing allocates
// nothing once it is warm. The zero value is ready. One goroutine may use it at a time.
type Store struct {
	joints  []fauxgl.Matrix
	weights []float64

	// The rest is scratch for one call of Pose.
	changes       []change
	modelFromNode []fauxgl.Matrix
	skins         []posedSkin
	playing       []Playback
}

type posedSkin struct {
	joints []fauxgl.Matrix
	// mirrored says that the joints leave out a mirroring, which the instance's matrix must add.
	mirrored bool
}

// change is how far the clips take a node from its rest, as a weighted sum.
type change struct {
	sum    transform
	weight [3]float64
}

// Reset reclaims the store's memory. Do not use the instances that were posed with it before the call.
func (s *Store) Reset() {
	s.joints, s.weights = s.joints[:0], s.weights[:0]
}

// Pose appends the model's instances to dst, placed by worldFromModel and posed by a blend of clips.
// It always appends the same meshes and materials in the same order. With nothing playing, the
// pose is the rest pose. The store may be nil, at the cost of a few allocations.
func (m *Model) Pose(dst []world.Instance, store *Store, worldFromModel fauxgl.Matrix, playing ...Playback) []world.Instance {
	if len(playing) > 0 {
		if store == nil {
			store = new(Store)
		}
		return m.appendPose(dst, store, worldFromModel, playing)
	}
	first := len(dst)
	dst = append(dst, m.rest...)
	for i := range m.rest {
		dst[first+i].WorldFromModel = unfused.Multiply(&worldFromModel, &m.rest[i].WorldFromModel)
	}
	return dst
}

func (m *Model) appendPose(dst []world.Instance, store *Store, worldFromModel fauxgl.Matrix, playing []Playback) []world.Instance {
	weights := m.takeWeights(store)
	m.animate(store, weights, playing)
	return m.appendSurfaces(dst, store, worldFromModel, weights)
}

// takeWeights returns the morph weights at rest, in the store's memory.
func (m *Model) takeWeights(store *Store) []float64 {
	weights := take(&store.weights, len(m.restWeights))
	copy(weights, m.restWeights)
	return weights
}

// animate plays clips on the morph weights and the nodes, and returns each node's place in the model.
func (m *Model) animate(store *Store, weights []float64, playing []Playback) []fauxgl.Matrix {
	store.changes = zeroed(store.changes, len(m.nodes))
	m.blend(store.changes, weights, playing)
	return m.placeNodes(store)
}

// appendSurfaces appends the instances for the nodes as the store has them.
func (m *Model) appendSurfaces(dst []world.Instance, store *Store, worldFromModel fauxgl.Matrix, weights []float64) []world.Instance {
	modelFromNode := store.modelFromNode
	store.skins = store.skins[:0]
	for _, skin := range m.skins {
		store.skins = append(store.skins, skin.pose(take(&store.joints, len(skin.joints)), modelFromNode))
	}

	dst = slices.Grow(dst, len(m.surfaces))
	for _, s := range m.surfaces {
		instance := world.Instance{Mesh: s.mesh, Material: s.material, WorldFromModel: worldFromModel}
		if s.skin >= 0 {
			// The joints alone place a skinned mesh: glTF ignores its node's transform.
			instance.Joints = store.skins[s.skin].joints
			if store.skins[s.skin].mirrored {
				instance.WorldFromModel = unfused.Multiply(&worldFromModel, &mirrorX)
			}
		} else {
			instance.WorldFromModel = unfused.Multiply(&worldFromModel, &modelFromNode[s.node])
		}
		if s.nodeFromMesh != nil {
			instance.WorldFromModel = unfused.Multiply(&instance.WorldFromModel, s.nodeFromMesh)
		}
		if targets := len(s.mesh.Morphs); targets > 0 {
			instance.MorphWeights = weights[m.nodes[s.node].firstWeight:][:targets:targets]
		}
		dst = append(dst, instance)
	}
	return dst
}

var mirrorX = fauxgl.Matrix{X00: -1, X11: 1, X22: 1, X33: 1}

// pose fills in the joints. If most of them mirror the mesh it moves the mirroring out of them,
// because the sign of an instance's own matrix is what tells an engine which faces are the front.
func (s *skin) pose(joints, modelFromNode []fauxgl.Matrix) posedSkin {
	mirroring := 0
	for j, n := range s.joints {
		if joints[j] = unfused.Multiply(&modelFromNode[n], &s.jointFromMesh[j]); mirrors(&joints[j]) {
			mirroring++
		}
	}
	mirrored := 2*mirroring > len(joints)
	if mirrored {
		for j := range joints {
			joints[j] = unfused.Multiply(&mirrorX, &joints[j])
		}
	}
	return posedSkin{joints, mirrored}
}

// blend adds each clip's channels to the changes of the nodes and to the morph weights.
func (m *Model) blend(changes []change, weights []float64, playing []Playback) {
	total := 0.0
	for _, p := range playing {
		if p.Weight > 0 {
			total += p.Weight
		}
	}
	for _, p := range playing {
		if p.Clip == nil || !(p.Weight > 0) {
			continue
		}
		share := p.Weight / max(total, 1)
		for i := range p.Clip.channels {
			c := &p.Clip.channels[i]
			key, t := c.locate(p.Time)
			if c.property != morphWeights {
				changes[c.node].add(c.property, c.sample(key, t, 0), share)
				continue
			}
			for first := 0; first < c.width; first += 4 {
				values := c.sample(key, t, first)
				for j, value := range values[:min(4, c.width-first)] {
					at := m.nodes[c.node].firstWeight + first + j
					weights[at] += float64((value - m.restWeights[at]) * share)
				}
			}
		}
	}
}

func (c *change) add(p property, value vec4, share float64) {
	c.weight[p] += share
	if p == rotation {
		// q and -q are one rotation. The one nearer the sum so far blends the short way round.
		if value = value.unit(); value.dot(c.sum[p]) < 0 {
			share = -share
		}
	}
	c.sum[p] = c.sum[p].addScaled(value, share)
}

// placeNodes returns each node's place in the model, given the changes in the store.
func (m *Model) placeNodes(store *Store) []fauxgl.Matrix {
	store.modelFromNode = zeroed(store.modelFromNode, len(m.nodes))
	for i := range m.nodes {
		n, c := &m.nodes[i], &store.changes[i]
		matrix := n.parentFromNode
		if c.weight != [3]float64{} {
			for p := translation; p <= scale; p++ {
				if c.weight[p] < 1 {
					c.add(p, n.rest[p], 1-c.weight[p])
				}
			}
			matrix = c.sum.matrix()
		}
		if n.parent >= 0 {
			matrix = unfused.Multiply(&store.modelFromNode[n.parent], &matrix)
		}
		store.modelFromNode[i] = matrix
	}
	return store.modelFromNode
}

// take returns the next n elements of an arena. What it returned before stays valid when the arena grows.
func take[T any](arena *[]T, n int) []T {
	used := len(*arena)
	*arena = slices.Grow(*arena, n)[:used+n]
	return (*arena)[used : used+n : used+n]
}

// zeroed returns n zero elements, in the memory of s if they fit.
func zeroed[T any](s []T, n int) []T {
	s = slices.Grow(s[:0], n)[:n]
	clear(s)
	return s
}
