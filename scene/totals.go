package scene

import "github.com/splitframe/splitframe/model"

// totals holds a scene to its limits before any copy is made.
type totals struct{ objects, instances, triangles float64 }

// add counts a list of objects, each of which is placed some number of times before its own copies
// count. It asks for the size of each in the order of the file.
func (t *totals) add(list []objectKeys, times float64, size func(*objectKeys) (instances, triangles int)) error {
	for i := range list {
		o := &list[i]
		// An empty scatter counts as one copy, since its children are still laid out.
		copies := times * max(1, copyCount(o))
		instances, triangles := size(o)
		t.objects += copies
		t.instances += copies * float64(instances)
		t.triangles += copies * float64(triangles)
		past := func(limit int, what string) error {
			return o.errorf(o.firstOf("scatter", "repeat"), "this takes the scene past the limit of %d %s", limit, what)
		}
		switch {
		case t.objects > mostObjects:
			return past(mostObjects, "objects, copies included")
		case t.instances > mostInstances:
			return past(mostInstances, "instances of meshes")
		case t.triangles > mostTriangles:
			return past(mostTriangles, "triangles")
		}
		if err := t.add(o.Children, copies, size); err != nil {
			return err
		}
	}
	return nil
}

func sizeOf(m *model.Model) (instances, triangles int) {
	if m == nil {
		return 0, 0
	}
	return m.Instances(), m.Triangles()
}

// leastSize is what is known of an object's size before its model is loaded.
func (a *assets) leastSize(o *objectKeys) (instances, triangles int) {
	switch {
	case o.Shape != "":
		return sizeOf(model.Shape(o.Shape))
	case len(o.Hide) > 0 || !model.IsModelFile(o.Model) || a.models[o.Model] != nil:
		return 0, 0
	}
	return a.loader.Estimate(a.path(o.Model))
}

// countLoaded holds the scene to its limits again, now that every size is known.
func (b *builder) countLoaded() error {
	next := 0
	return b.totals.add(b.keys.Objects, 1, func(*objectKeys) (instances, triangles int) {
		next++
		return sizeOf(b.all[next-1].model)
	})
}
