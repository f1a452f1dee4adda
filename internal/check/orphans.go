package check

import (
	"maps"
	"slices"
	"strings"
)

// findOrphans retires the goldens that nothing asks for any more. Those that this run merely did
// not select are left alone, so that updating one scene or one frame costs no other its goldens.
func (r *run) findOrphans(subjects []*subject) error {
	unchecked, err := r.store.Unchecked()
	if err != nil {
		return err
	}
	if r.MaskFile != "" {
		if name, isPNG := strings.CutSuffix(relative(r.Dir, r.MaskFile), ".png"); isPNG {
			delete(unchecked, name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(unchecked)) {
		if r.selects(name) && r.isOrphan(name, unchecked[name].Source, subjects) {
			r.Results = append(r.Results, r.store.Retire(name))
		} else {
			r.Unselected = append(r.Unselected, name)
		}
	}
	return nil
}

func (r *run) isOrphan(name, source string, subjects []*subject) bool {
	scene, frame, debug, ok := parseCaseName(name)
	i := slices.IndexFunc(subjects, func(s *subject) bool { return s.name == scene })
	switch {
	case i >= 0 && subjects[i].frames == 0:
		return false // A scene that fails to load has not given up its goldens.
	case !ok || r.Complete || r.indexed && source == "":
		return true
	case i < 0:
		return !sourceExists(source, r.Dir, subjects)
	}
	return frame >= subjects[i].frames || r.Frames == "" && slices.Contains(r.variants(), debug)
}
