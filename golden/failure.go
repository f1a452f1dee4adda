package golden

import (
	"errors"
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
	if r.Status == Passed {
		removeFailure(dir, r.Name)
	}
	if r.Status != Different {
		return nil
	}
	pair := borrowPair()
	defer pair.release()
	c, err := pair.compare(*r)
	if err != nil {
		return err
	}
	return r.writeFailure(dir, pair[0].asPNG(), pair[1].asPNG(), c)
}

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
	for i, data := range [][]byte{expected, actual, fastpng.Append(nil, c.draw())} {
		if err := whole.WriteFile(paths[i], data); err != nil {
			return err
		}
	}
	r.ExpectedFile, r.ActualFile, r.DifferenceFile = paths[0], paths[1], paths[2]
	return nil
}

func removeFailure(dir, name string) {
	for _, path := range failurePaths(dir, name) {
		_ = os.Remove(path) // Most often there is none.
	}
}
