package model

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/qmuntal/gltf"
)

func (r *gltfReader) readClips() error {
	for i := range r.doc.Animations {
		from, err := item(r.doc.Animations, "animation", i)
		if err != nil {
			return err
		}
		clip := &Clip{name: cmp.Or(from.Name, strconv.Itoa(i))}
		type target struct {
			node     int
			property property
		}
		moved := map[target]bool{}
		for j := range from.Channels {
			c, err := r.channel(from, j)
			if err != nil {
				return fmt.Errorf("animation %.80q: channel %d: %w", clip.name, j, err)
			}
			if len(c.times) > 0 {
				clip.duration = max(clip.duration, float64(c.times[len(c.times)-1]))
			}
			if len(c.values) > 0 && !moved[target{c.node, c.property}] {
				moved[target{c.node, c.property}] = true
				clip.channels = append(clip.channels, c)
			}
		}
		r.model.clips = append(r.model.clips, clip)
	}
	return nil
}

// channel gives times but no values for a channel that moves nothing that is drawn.
func (r *gltfReader) channel(animation *gltf.Animation, i int) (c channel, err error) {
	from, err := item(animation.Channels, "channel", i)
	if err != nil {
		return c, err
	}
	sampler, err := item(animation.Samplers, "sampler", from.Sampler)
	if err != nil {
		return c, err
	}
	if c.times, err = r.keyTimes(sampler.Input); err != nil {
		return c, err
	}
	if from.Target.Node == nil {
		r.src.warn("animations of anything but nodes are not played")
		return c, nil
	}
	if _, err := item(r.doc.Nodes, "node", *from.Target.Node); err != nil {
		return c, err
	}
	c.node = r.nodeNumbers[*from.Target.Node]
	c.property = [...]property{
		gltf.TRSTranslation: translation, gltf.TRSRotation: rotation, gltf.TRSScale: scale, gltf.TRSWeights: morphWeights,
	}[from.Target.Path]
	c.interpolation = [...]interpolation{
		gltf.InterpolationLinear: linear, gltf.InterpolationStep: step, gltf.InterpolationCubicSpline: cubic,
	}[sampler.Interpolation]
	if c.width = c.property.width(); c.property == morphWeights {
		if c.width = r.model.nodes[c.node].weights; c.width == 0 {
			return c, nil
		}
	}

	values, err := r.readFinite(sampler.Output, c.property.width())
	if err != nil {
		return c, err
	}
	want := len(c.times) * c.width
	if c.interpolation == cubic {
		want *= 3
	}
	if c.values = values.values; len(c.values) != want {
		return c, fmt.Errorf("its %d keys need %d numbers, but accessor %d has %d", len(c.times), want, sampler.Output, len(c.values))
	}
	return c, nil
}

func (r *gltfReader) keyTimes(accessor int) ([]float32, error) {
	return once(r.times, r.doc.Accessors, "key times in accessor", accessor, func(*gltf.Accessor) ([]float32, error) {
		times, err := r.readFinite(accessor, 1)
		if err == nil && !slices.IsSorted(times.values) {
			err = errors.New("they go backwards")
		}
		return times.values, err
	})
}
