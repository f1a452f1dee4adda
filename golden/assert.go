package golden

import (
	"flag"
	"image"
	"maps"
	"os"
	"slices"
	"strconv"
)

// UpdateVariable names the environment variable that, set to 1, makes assertions update the goldens.
// It is not a flag because go test ./... would hand a flag to packages that do not know it.
const UpdateVariable = "GOLDEN_UPDATE"

// T is the part of testing.TB that assertions use.
type T interface {
	Helper()
	Logf(format string, args ...any)
	Errorf(format string, args ...any)
	Failed() bool
}

var defaultStore Store

// Assert fails the test unless the picture equals testdata/golden/NAME.png.
func Assert(t T, name string, actual image.Image) {
	t.Helper()
	defaultStore.Assert(t, name, actual)
}

// AssertWithin is Assert with a tolerance.
func AssertWithin(t T, name string, actual image.Image, tolerance Tolerance) {
	t.Helper()
	defaultStore.AssertWithin(t, name, actual, tolerance)
}

// Assert fails the test unless the picture equals its golden.
func (s *Store) Assert(t T, name string, actual image.Image) {
	t.Helper()
	s.AssertWithin(t, name, actual, Tolerance{})
}

// AssertWithin is Assert with a tolerance.
func (s *Store) AssertWithin(t T, name string, actual image.Image, tolerance Tolerance) {
	t.Helper()
	tell(t, s.check(Case{Name: name, Image: actual, Tolerance: tolerance}, s.updating()))
}

// AssertNoOrphans fails the test for each golden that no check has asked for. Call it from
// t.Cleanup in the test that holds all of the store's cases. It does nothing if that test has
// failed, or under go test's -run, -skip or -short, since some cases may not have been reached.
func (s *Store) AssertNoOrphans(t T) {
	t.Helper()
	if t.Failed() || flagSet("test.run") || flagSet("test.skip") || flagSet("test.short") {
		return
	}
	unchecked, err := s.Unchecked()
	if err != nil {
		t.Errorf("%v", err)
	}
	for _, name := range slices.Sorted(maps.Keys(unchecked)) {
		tell(t, s.retire(name, s.updating()))
	}
}

func flagSet(name string) bool {
	f := flag.Lookup(name)
	return f != nil && f.Value.String() != f.DefValue
}

func (s *Store) updating() bool {
	asked, _ := strconv.ParseBool(os.Getenv(UpdateVariable))
	return s.Update || asked
}

func tell(t T, r Result) {
	t.Helper()
	switch {
	case r.Status == Errored:
		t.Errorf("%v", r)
	case r.Status.Failed():
		t.Errorf("%v\n\tif that is intended, run the test with %s=1", r, UpdateVariable)
	case r.Status != Passed:
		t.Logf("%v", r)
	}
}
