package job

import (
	"fmt"
	"os"
	"slices"

	"github.com/splitframe/splitframe/internal/fastpng"
	"github.com/splitframe/splitframe/internal/frames"
)

// spares refuses a job that would replace a file which it reads, or with SpareOthers another program's picture.
func (t Target) spares(src Source, o Options, list []int) error {
	switch t.Kind {
	case Stream:
		return nil
	case Video:
		list = list[:1]
	}
	inputs := map[int64][]os.FileInfo{} // By size, since footage has as many files as there are frames.
	for _, path := range append(slices.Clone(src.Files), o.Music) {
		if info, err := os.Stat(path); err == nil {
			inputs[info.Size()] = append(inputs[info.Size()], info)
		}
	}
	for _, frame := range list {
		path := t.file(frame)
		existing, err := os.Stat(path)
		switch {
		case err != nil:
		case slices.ContainsFunc(inputs[existing.Size()], func(input os.FileInfo) bool { return os.SameFile(input, existing) }):
			return fmt.Errorf("the output would replace %s, which is one of its inputs: choose another with -o", path)
		case o.SpareOthers && existing.Mode().IsRegular() && !stamped(path) && intact(path):
			return fmt.Errorf("%s is a picture that Splitframe did not write: choose another output with -o, or give -o %s to replace it", path, t.Path)
		}
	}
	return nil
}

func stamped(path string) bool {
	text, _ := fastpng.ReadText(path, frames.StampKey)
	return text != ""
}
