// Package diff compares two picture files, or two folders of them.
package diff

import (
	"context"
	"errors"
	"fmt"
	_ "image/jpeg" // Pictures may come from any engine.
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	_ "golang.org/x/image/bmp"  // as above
	_ "golang.org/x/image/tiff" // as above
	_ "golang.org/x/image/webp" // as above
	"golang.org/x/sync/errgroup"

	"github.com/splitframe/splitframe/golden"
)

var extensions = []string{".png", ".jpg", ".jpeg", ".bmp", ".tif", ".tiff", ".webp"}

// Options say how to compare. The zero value compares everything exactly and writes nothing.
type Options struct {
	Tolerance golden.Tolerance
	// Only, if set, selects the names to compare.
	Only *regexp.Regexp
	// FailureDir, if set, receives the pictures of each pair that differs. For two files
	// it may name a PNG file instead, for their difference.
	FailureDir string
	// Workers is how many pairs are compared at once. Zero means GOMAXPROCS.
	Workers int
}

// pair is two paths, of which one may be empty.
type pair [2]string

// Run compares two files, or the pictures that have the same path in two folders.
func Run(ctx context.Context, expected, actual string, o Options) (golden.Report, error) {
	roots := pair{expected, actual}
	pairs, err := findPairs(roots, o.FailureDir)
	if err != nil {
		return golden.Report{}, err
	}
	names := slices.Sorted(maps.Keys(pairs))
	if o.Only != nil {
		if names = slices.DeleteFunc(names, func(name string) bool { return !o.Only.MatchString(name) }); len(names) == 0 {
			return golden.Report{}, fmt.Errorf("nothing to compare: no picture's name matches %q", o.Only)
		}
	}
	report := golden.Report{Title: expected + " against " + actual, Results: make([]golden.Result, len(names))}
	if o.Workers == 0 {
		o.Workers = runtime.GOMAXPROCS(0)
	}
	var group errgroup.Group
	group.SetLimit(o.Workers)
	for i, name := range names {
		if ctx.Err() == nil {
			group.Go(func() (err error) {
				report.Results[i], err = compare(name, pairs[name], roots, o)
				return err
			})
		}
	}
	return report, errors.Join(group.Wait(), ctx.Err())
}

func compare(name string, files, roots pair, o Options) (golden.Result, error) {
	switch {
	case files[0] == "":
		return golden.Result{Name: name, Status: golden.Missing, Message: "it is only in " + roots[1], ActualFile: files[1]}, nil
	case files[1] == "":
		return golden.Result{Name: name, Status: golden.Orphaned, Message: "it is only in " + roots[0], ExpectedFile: files[0]}, nil
	}
	result := golden.CompareFiles(files[0], files[1], o.Tolerance)
	var err error
	switch {
	case files == roots && strings.EqualFold(filepath.Ext(o.FailureDir), ".png"):
		err = result.SaveDifference(o.FailureDir)
	case o.FailureDir != "":
		result.Name = strings.TrimSuffix(name, ".png")
		err = result.SavePictures(o.FailureDir)
	}
	result.Name = name
	return result, err
}

func findPairs(roots pair, skip string) (map[string]pair, error) {
	var isDir [2]bool
	for side, root := range roots {
		info, err := os.Stat(root)
		if err != nil {
			return nil, err
		}
		isDir[side] = info.IsDir()
	}
	switch {
	case isDir[0] != isDir[1]:
		return nil, fmt.Errorf("cannot compare %s with %s: give two files or two folders", roots[0], roots[1])
	case !isDir[0]:
		return map[string]pair{filepath.Base(roots[1]): roots}, nil
	}
	pairs := map[string]pair{}
	skipped, _ := os.Stat(skip) // It need not exist.
	for side, root := range roots {
		err := walk(root, "", []os.FileInfo{skipped}, func(name, path string) {
			found := pairs[name]
			found[side] = path
			pairs[name] = found
		})
		if err != nil {
			return nil, err
		}
	}
	if len(pairs) == 0 {
		return nil, fmt.Errorf("nothing to compare: neither %s nor %s holds a picture (%s)", roots[0], roots[1], strings.Join(extensions, " "))
	}
	return pairs, nil
}

// walk visits the pictures under dir, through links, except hidden ones and those in the folders to skip.
func walk(dir, prefix string, skip []os.FileInfo, visit func(name, path string)) error {
	here, err := os.Stat(dir)
	if err != nil {
		return err
	}
	skip = append(slices.Clip(skip), here) // A link may lead back up.
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		name, path := prefix+entry.Name(), filepath.Join(dir, entry.Name())
		var info os.FileInfo
		if !entry.Type().IsRegular() {
			info, _ = os.Stat(path) // A broken link to a picture is reported when it is read.
		}
		switch {
		case err != nil || entry.Name()[0] == '.':
		case info != nil && info.IsDir():
			if !slices.ContainsFunc(skip, func(other os.FileInfo) bool { return os.SameFile(info, other) }) {
				err = walk(path, name+"/", skip, visit)
			}
		case slices.Contains(extensions, strings.ToLower(filepath.Ext(name))):
			visit(name, path)
		}
	}
	return err
}
