package golden

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"path/filepath"
	"sync"

	"github.com/splitframe/splitframe/internal/whole"
)

// Store is a folder of goldens: a PNG file for each name, and goldens.json, which lists them.
// Set the fields before the first call.
type Store struct {
	// Dir is the folder. The default is testdata/golden.
	Dir string
	// FailureDir receives the pictures of each failure. The default is Dir with "-failures" added.
	FailureDir string
	// Version names what draws the pictures, such as "renderer 3". Goldens record it.
	Version string
	// Update makes the goldens agree with the pictures, instead of failing. It rewrites only those
	// that would fail, and never replaces or removes a file that goldens.json does not list.
	Update bool

	mu      sync.Mutex
	origins map[string]Origin  // the index, with the changes
	changes map[string]*Origin // not yet written
	batches int
	checked map[string]bool
}

// Case is a picture to check.
type Case struct {
	// Name is the golden's path in the store, with forward slashes and no extension.
	Name      string
	Image     image.Image
	Tolerance Tolerance
	// Source is recorded in the golden's Origin.
	Source string
}

func (s *Store) dir() string { return cmp.Or(s.Dir, filepath.Join("testdata", "golden")) }

func (s *Store) failureDir() string {
	dir := filepath.Clean(s.dir())
	if base := filepath.Base(dir); base == "." || base == ".." {
		dir = absolute(dir)
	}
	return cmp.Or(s.FailureDir, dir+"-failures")
}

func absolute(path string) string {
	abs, _ := filepath.Abs(path) // It fails only without a working directory.
	return cmp.Or(abs, path)
}

func (s *Store) path(name string) string {
	return filepath.Join(s.dir(), filepath.FromSlash(name)+".png")
}

func checkName(name string) error {
	if _, err := filepath.Localize(name); err != nil || name == "." {
		return fmt.Errorf("%q cannot name a golden: use a relative path with forward slashes", name)
	}
	return nil
}

// Check compares a picture with its golden. If they differ it writes both, and their difference,
// to FailureDir. It does not keep the picture.
func (s *Store) Check(c Case) Result { return s.check(c, s.Update) }

func (s *Store) check(c Case, update bool) Result {
	r := Result{Name: c.Name, Tolerance: c.Tolerance}
	origin, listed, err := s.claim(c.Name)
	if err = cmp.Or(checkName(c.Name), err); err != nil {
		return r.with(Errored, err.Error())
	}
	if c.Image == nil || c.Image.Bounds().Empty() {
		return r.with(Errored, "the picture has no pixels")
	}
	if err := checkSize(c.Image.Bounds().Size()); err != nil {
		return r.with(Errored, err.Error())
	}
	actual, path := newPicture(c.Image), s.path(c.Name)
	expected := borrowFile()
	defer expected.release()
	switch err := expected.load(path); {
	case errors.Is(err, fs.ErrNotExist):
		r = r.with(Missing, "there is no "+path)
	case err != nil:
		r = r.with(Errored, err.Error())
	default:
		r = r.withDiff(newComparison(expected.picture, actual, c.Tolerance).measure())
		r.ExpectedFile = path
	}

	switch {
	case update && !listed && (r.Status == Different || r.Status == Errored):
		return r.with(Errored, fmt.Sprintf("%s is in the way and %s does not list it: delete it to have it replaced", path, indexName))
	case update:
		r = s.update(r, actual, Origin{s.Version, c.Source})
	case r.Status == Different:
		if origin.Version != s.Version && origin.Version != "" && s.Version != "" {
			r.Message += fmt.Sprintf("; the golden was made by %s and this is %s, which may be the cause", origin.Version, s.Version)
		}
		comparison := newComparison(expected.picture, actual, c.Tolerance)
		if err := r.writeFailure(s.failureDir(), expected.asPNG(), actual.encode(), comparison); err != nil {
			r.Message += "; " + err.Error()
		}
	}
	if !r.Status.Failed() {
		removeFailure(s.failureDir(), c.Name)
	}
	return r
}

func (s *Store) update(r Result, actual picture, origin Origin) Result {
	if r.Status != Passed {
		if err := whole.WriteFile(s.path(r.Name), actual.encode()); err != nil {
			return r.with(Errored, err.Error())
		}
		if r.Status == Missing {
			r = r.with(Added, "")
		} else {
			r.Status = Updated
		}
		r.ExpectedFile = s.path(r.Name)
	}
	if err := s.record(r.Name, &origin); err != nil {
		return r.with(Errored, err.Error())
	}
	return r
}

// claim marks a name as in use, and looks it up in the index.
func (s *Store) claim(name string) (origin Origin, listed bool, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if err := s.open(); err != nil {
		return origin, false, err
	}
	s.checked[name] = true
	origin, listed = s.origins[name]
	return origin, listed, nil
}

func (s *Store) open() (err error) {
	if s.origins == nil {
		s.changes, s.checked = map[string]*Origin{}, map[string]bool{}
		s.origins, err = readIndex(s.dir())
	}
	return err
}

// record lists a golden in the index, or with nil takes it out.
func (s *Store) record(name string, origin *Origin) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch old, listed := s.origins[name]; {
	case origin == nil:
		delete(s.origins, name)
	case listed && old == *origin:
		return nil
	default:
		s.origins[name] = *origin
	}
	s.changes[name] = origin
	return s.flush()
}

func (s *Store) flush() error {
	if s.batches > 0 || len(s.changes) == 0 {
		return nil
	}
	defer clear(s.changes)
	return editIndex(s.dir(), s.changes)
}

// Batch calls work, and writes goldens.json once afterwards instead of at each change.
// Use it to update thousands of goldens.
func (s *Store) Batch(work func() error) error {
	s.mu.Lock()
	s.batches++
	s.mu.Unlock()
	err := work()
	s.mu.Lock()
	defer s.mu.Unlock()
	s.batches--
	return errors.Join(err, s.flush())
}
