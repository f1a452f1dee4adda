package golden

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/splitframe/splitframe/internal/fastpng"
	"github.com/splitframe/splitframe/internal/whole"
)

// SavePictures writes NAME.expected.png, NAME.actual.png and NAME.diff.png to a folder, for a result
// of CompareFiles that is Different. For one that passed it removes those of an earlier run.
// The result's name must be a relative path.
func (r *Result) SavePictures(dir string) error {
	if err := checkName(r.Name); err != nil {
		return err
	}
	paths := failurePaths(dir, r.Name)
	clash := r.spare(paths[:]...)
	switch {
	case r.Status == Passed && clash == nil:
		removeFailure(dir, r.Name)
		return nil
	case r.Status != Different:
		return nil
	case clash != nil:
		return clash
	}
	pair := borrowPair()
	defer pair.release()
	c, err := pair.compare(*r)
	if err != nil {
		return err
	}
	return r.writeFailure(dir, pair[0].asPNG(), pair[1].asPNG(), c)
}

// SaveDifference writes the picture that Difference draws to a PNG file, for a result of CompareFiles
// that is Different or Passed.
func (r *Result) SaveDifference(path string) error {
	if r.Diff == nil {
		return nil
	}
	if err := r.spare(path); err != nil {
		return err
	}
	pair := borrowPair()
	defer pair.release()
	c, err := pair.compare(*r)
	if err == nil {
		err = fastpng.WriteFile(path, c.draw())
	}
	if err == nil {
		r.DifferenceFile = path
	}
	return err
}

// spare returns an error if any of the paths is one of the two files that were compared.
func (r *Result) spare(paths ...string) error {
	expected, _ := os.Stat(r.ExpectedFile)
	actual, _ := os.Stat(r.ActualFile)
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil && (os.SameFile(info, expected) || os.SameFile(info, actual)) {
			return fmt.Errorf("cannot write %s: it is one of the pictures compared", path)
		}
	}
	return nil
}

// failureMark is in each difference picture of a failure, so that only a failure's files are ever removed.
var failureMark = fastpng.Text{Key: "Comment", Value: "The difference between a golden and its picture"}

func failurePaths(dir, name string) [3]string {
	stem := filepath.Join(dir, filepath.FromSlash(name))
	return [3]string{stem + ".expected.png", stem + ".actual.png", stem + ".diff.png"}
}

func (r *Result) writeFailure(dir string, expected, actual []byte, c *comparison) error {
	if _, err := os.Stat(dir); errors.Is(err, fs.ErrNotExist) {
		if err := whole.WriteFile(filepath.Join(dir, ".gitignore"), []byte("*\n")); err != nil {
			return err
		}
	}
	paths := failurePaths(dir, r.Name)
	for i, data := range [][]byte{expected, actual, fastpng.Append(nil, c.draw(), failureMark)} {
		if err := whole.WriteFile(paths[i], data); err != nil {
			return err
		}
	}
	r.ExpectedFile, r.ActualFile, r.DifferenceFile = paths[0], paths[1], paths[2]
	return nil
}

func removeFailure(dir, name string) {
	paths := failurePaths(dir, name)
	if mark, _ := fastpng.ReadText(paths[2], failureMark.Key); mark != failureMark.Value {
		return
	}
	for _, path := range paths {
		_ = os.Remove(path) // One that stays does no harm.
	}
}
