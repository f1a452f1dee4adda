package camera

import (
	"cmp"
	"sort"

	"github.com/splitframe/splitframe/internal/unfused"
)

// free returns the pose that the free camera's keys give. It holds the first and the last.
func (r *rig) free() pose {
	keys := r.screen.FreeCamera
	next := sort.Search(len(keys), func(i int) bool { return keys[i].At > r.time })
	from, to := &keys[max(next-1, 0)], &keys[min(next, len(keys)-1)]
	u := 0.0
	if from != to {
		u = to.Ease.apply((r.time - from.At) / (to.At - from.At))
	}
	eye, target := from.Position.Lerp(to.Position, u), from.Target.Lerp(to.Target, u)
	if from != to && to.Ease == Spline {
		eye = curve(keys, next, u, func(k *Key) vector { return k.Position })
		target = curve(keys, next, u, func(k *Key) vector { return k.Target })
	}
	offset := eye.Sub(target)
	if offset.Length() < minLength {
		offset = from.Position.Sub(from.Target)
	}
	fov := unfused.Lerp(cmp.Or(from.FOV, r.screen.FOV), cmp.Or(to.FOV, r.screen.FOV), u)
	p := r.pose(orbitOf(offset), times(r.size, 0.5), fov, r.size.Y)
	p.target = target
	return p
}

func (e Ease) apply(u float64) float64 {
	switch e {
	case EaseIn:
		return unfused.EaseIn(u)
	case EaseOut:
		return unfused.EaseOut(u)
	case EaseInOut:
		return unfused.Smoothstep(u)
	case Cut:
		return 0
	}
	return u
}

// curve follows a Catmull-Rom spline to key next from the one before. It looks across no cut.
func curve(keys []Key, next int, u float64, place func(*Key) vector) vector {
	span := keys[next].At - keys[next-1].At
	slope := func(i int) vector {
		before, after := &keys[i], &keys[i]
		if i > 0 && keys[i].Ease != Cut {
			before = &keys[i-1]
		}
		if i+1 < len(keys) && keys[i+1].Ease != Cut {
			after = &keys[i+1]
		}
		return place(after).Sub(place(before)).MulScalar(span / (after.At - before.At))
	}
	bow := slope(next - 1).MulScalar(1 - u).Sub(slope(next).MulScalar(u))
	return place(&keys[next-1]).Lerp(place(&keys[next]), unfused.Smoothstep(u)).Add(bow.MulScalar(u * (1 - u)))
}

// sameKeys reports whether two lists are one and the same.
func sameKeys(a, b []Key) bool { return len(a) == len(b) && (len(a) == 0 || &a[0] == &b[0]) }
