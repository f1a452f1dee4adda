// Package diff compares two picture files, or two folders of them.
package diff

import (
	"context"
	"errors"
	"fmt"
	_ "image/jpeg" // Pictures may come from any engine.
	"io/fs"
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
	// FailureDir, if set, receives the pictures of each pair that differs.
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
	if o.FailureDir != "" {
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
	for side, root := range roots {
		err := walkPictures(root, skip, func(name, path string) {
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

// walkPictures visits the pictures under root, except hidden ones and those in the folder skip.
func walkPictures(root, skip string, visit func(name, path string)) error {
	skipped, _ := os.Stat(skip) // It need not exist.
	// The separator makes the walk follow a root that is a link.
	return filepath.WalkDir(root+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		name, relErr := filepath.Rel(root, path)
		switch {
		case err != nil || relErr != nil || name == ".":
			return errors.Join(err, relErr)
		case entry.IsDir():
			if info, _ := entry.Info(); entry.Name()[0] == '.' || os.SameFile(info, skipped) {
				return fs.SkipDir
			}
		case entry.Name()[0] != '.' && slices.Contains(extensions, strings.ToLower(filepath.Ext(name))):
			visit(filepath.ToSlash(name), path)
		}
		return nil
	})
}
