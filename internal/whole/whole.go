// Package whole writes files that appear only when they are complete. Until then the bytes go to a
// hidden file in the same folder, and any earlier file of the name is untouched.
package whole

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

const (
	draftSuffix = ".partial"
	tagLength   = 8
)

// File is a file in the making. Its Name is that of the hidden draft.
type File struct {
	*os.File
	path string
}

// Create starts a file, and makes its folder if need be. It takes the permissions of the file that it
// will replace. Call Commit or Discard on the result.
func Create(path string) (*File, error) {
	path = follow(path)
	old, err := os.Stat(path)
	switch {
	case err != nil:
	case !old.Mode().IsRegular():
		return nil, fmt.Errorf("cannot write %s: it exists and is not an ordinary file", path)
	case old.Mode()&0o222 == 0: // Renaming would not heed that.
		return nil, fmt.Errorf("cannot write %s: it is read-only", path)
	}
	dir, name := filepath.Split(path)
	if err := os.MkdirAll(cmp.Or(dir, "."), 0o777); err != nil {
		return nil, failure(path, err)
	}
	draft := dir + "." + name + "." + rand.Text()[:tagLength] + draftSuffix
	file, err := os.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return nil, failure(path, err)
	}
	if old != nil {
		_ = file.Chmod(old.Mode().Perm()) // Some file systems have no permissions.
	}
	return &File{file, path}, nil
}

// follow returns where links lead, so that a file is written through them, as a shell would write it.
func follow(path string) string {
	const mostLinks = 40
	for range mostLinks {
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		if dir, _ := filepath.Split(path); !filepath.IsAbs(target) {
			target = dir + target // Cleaning would misread ".." in a folder that is itself a link.
		}
		path = target
	}
	return path
}

// Commit closes the file and gives it its name.
func (f *File) Commit() error {
	err := f.Close()
	if err == nil {
		err = os.Rename(f.Name(), f.path)
	}
	if err != nil {
		f.Discard()
		return failure(f.path, err)
	}
	return nil
}

// Discard removes the draft. After Commit it does nothing.
func (f *File) Discard() {
	_ = f.Close()
	_ = os.Remove(f.Name())
}

// WriteFile writes data to path, and makes its folder if need be.
func WriteFile(path string, data []byte) error {
	file, err := Create(path)
	if err != nil {
		return err
	}
	if _, err := file.Write(data); err != nil {
		file.Discard()
		return failure(path, err)
	}
	return file.Commit()
}

// Sweep removes from dir the drafts that a killed process left of the files whose names ours accepts.
func Sweep(dir string, ours func(name string) bool) {
	entries, _ := os.ReadDir(dir) // A folder that cannot be read is reported when it is written.
	for _, entry := range entries {
		tagged, isDraft := strings.CutSuffix(entry.Name(), draftSuffix)
		end := len(tagged) - tagLength - 1
		if isDraft && end > 0 && tagged[0] == '.' && tagged[end] == '.' && ours(tagged[1:end]) {
			_ = os.Remove(filepath.Join(dir, entry.Name()))
		}
	}
}

// failure names the file that the user asked for, and not its draft.
func failure(path string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}
