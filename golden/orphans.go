package golden

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
)

// Unchecked returns, by name, the PNG files in the store that no check has asked for so far.
// It skips hidden files, FailureDir, and folders that are stores of their own.
func (s *Store) Unchecked() (map[string]Origin, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if err := s.open(); err != nil {
		return nil, err
	}
	found := map[string]Origin{}
	err := fs.WalkDir(os.DirFS(s.dir()), ".", func(file string, entry fs.DirEntry, err error) error {
		switch name, isPNG := strings.CutSuffix(file, ".png"); {
		case file == "." && errors.Is(err, fs.ErrNotExist):
		case err != nil || file == ".":
			return err
		case entry.IsDir() && s.isForeign(file):
			return fs.SkipDir
		case isPNG && !entry.IsDir() && !s.checked[name] && entry.Name()[0] != '.':
			found[name] = s.origins[name]
		}
		return nil
	})
	return found, err
}

func (s *Store) isForeign(folder string) bool {
	dir := filepath.Join(s.dir(), folder)
	_, err := os.Stat(filepath.Join(dir, indexName))
	return err == nil || path.Base(folder)[0] == '.' || absolute(dir) == absolute(s.failureDir())
}

// Retire reports a golden as an orphan. With Update set it removes it instead, if goldens.json lists it.
func (s *Store) Retire(name string) Result { return s.retire(name, s.Update) }

func (s *Store) retire(name string, update bool) Result {
	r, file := Result{Name: name}, s.path(name)
	_, listed, err := s.claim(name)
	switch err = errors.Join(checkName(name), err); {
	case err != nil:
		return r.with(Errored, err.Error())
	case !listed:
		status := Orphaned
		if update {
			status = Kept
		}
		r.ExpectedFile = file
		return r.with(status, "nothing is checked against "+file+", and "+indexName+" does not list it: move or delete it yourself")
	case !update:
		r.ExpectedFile = file
		return r.with(Orphaned, "nothing is checked against "+file)
	}
	if err = os.Remove(file); err == nil {
		err = s.record(name, nil)
	}
	if err != nil {
		return r.with(Errored, err.Error())
	}
	if folder := path.Dir(name); folder != "." {
		if info, err := os.Lstat(filepath.Dir(file)); err == nil && info.IsDir() {
			_ = os.Remove(filepath.Dir(file)) // It goes only if it is empty.
		}
	}
	removeFailure(s.failureDir(), name)
	return r.with(Removed, "")
}
