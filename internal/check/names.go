package check

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/splitframe/splitframe/composite"
	"github.com/splitframe/splitframe/golden"
)

// subject is a scene that is being checked.
type subject struct {
	path   string
	source string // its path from the folder of goldens, which they record
	name   string // of the folder that holds its goldens
	frames int    // 0 unless it could be drawn
}

// caseName returns a name such as "duel/00012" or "duel/00012-show-colors".
func caseName(scene string, frame int, debug composite.Debug) string {
	name := fmt.Sprintf("%s/%05d", scene, frame)
	if debug != 0 {
		name += "-" + strings.ReplaceAll(debug.String(), ",", "+")
	}
	return name
}

// parseCaseName is the inverse of caseName.
func parseCaseName(name string) (scene string, frame int, debug composite.Debug, ok bool) {
	scene, file, _ := strings.Cut(name, "/")
	number, modes, _ := strings.Cut(file, "-")
	frame, _ = strconv.Atoi(number)
	debug, _ = composite.ParseDebug(strings.ReplaceAll(modes, "+", ","))
	return scene, frame, debug, name == caseName(scene, frame, debug)
}

// sceneFiles puts in the place of each folder the YAML files in it.
func sceneFiles(paths []string) (files []string, err error) {
	for _, file := range paths {
		if info, err := os.Stat(file); err != nil {
			return nil, err
		} else if !info.IsDir() {
			files = append(files, file)
			continue
		}
		entries, err := os.ReadDir(file)
		before := len(files)
		for _, entry := range entries {
			if extension := strings.ToLower(filepath.Ext(entry.Name())); entry.Name()[0] != '.' && (extension == ".yaml" || extension == ".yml") {
				files = append(files, filepath.Join(file, entry.Name()))
			}
		}
		if err != nil || len(files) == before {
			return nil, cmp.Or(err, fmt.Errorf("nothing to check: %s holds no .yaml file", file))
		}
	}
	return files, nil
}

// nameSubjects names each scene as its goldens already are, or else after its file.
// An update does not take over the name of another scene that is still there.
func nameSubjects(paths []string, dir string, update bool, stored map[string]golden.Origin) []*subject {
	known := map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(stored)) {
		if scene, _, _, ok := parseCaseName(name); ok {
			known[stored[name].Source] = scene
		}
	}
	var subjects []*subject
	for _, file := range paths {
		source := relative(dir, file)
		if !slices.ContainsFunc(subjects, func(s *subject) bool { return s.source == source }) {
			subjects = append(subjects, &subject{path: file, source: source, name: known[source]})
		}
	}
	taken := map[string]bool{} // in lower case, for file systems that ignore it
	for _, s := range subjects {
		taken[strings.ToLower(s.name)] = true
	}
	for source, name := range known {
		if update && sourceExists(source, dir, nil) {
			taken[strings.ToLower(name)] = true
		}
	}
	for _, s := range subjects {
		if s.name != "" {
			continue
		}
		// Of two scenes with one file name, the second takes the names of its folders as well.
		s.name = strings.TrimLeft(strings.TrimSuffix(filepath.Base(s.path), filepath.Ext(s.path)), ".")
		for folder := filepath.Dir(absolute(s.path)); taken[strings.ToLower(s.name)]; folder = filepath.Dir(folder) {
			s.name = strings.Trim(filepath.Base(folder), `./\`) + "-" + s.name
		}
		taken[strings.ToLower(s.name)] = true
	}
	return subjects
}

func absolute(file string) string {
	if abs, err := filepath.Abs(file); err == nil {
		return abs
	}
	return file
}

// relative returns the way from dir to file, with forward slashes.
func relative(dir, file string) string {
	way, err := filepath.Rel(absolute(dir), absolute(file))
	if err != nil { // They are on different drives.
		way = absolute(file)
	}
	return filepath.ToSlash(way)
}

// sourceExists reports whether a golden's scene is where it was, or has moved along with the subjects.
func sourceExists(source, dir string, subjects []*subject) bool {
	places := []string{filepath.Join(absolute(dir), source)}
	if filepath.IsAbs(source) {
		places[0] = source
	}
	for _, s := range subjects {
		places = append(places, filepath.Join(filepath.Dir(s.path), path.Base(source)))
	}
	return source != "" && slices.ContainsFunc(places, func(place string) bool {
		_, err := os.Stat(place)
		return err == nil
	})
}
