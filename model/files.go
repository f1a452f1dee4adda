package model

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// disk is the machine's files under their usual paths, which os.DirFS would refuse.
type disk struct{}

func (disk) Open(name string) (fs.File, error)     { return os.Open(name) }
func (disk) Stat(name string) (fs.FileInfo, error) { return os.Stat(name) }

func (l *Loader) fileSystem() fs.FS {
	if l.FS != nil {
		return l.FS
	}
	return disk{}
}

func (l *Loader) clean(name string) string {
	if l.FS != nil {
		return path.Clean(filepath.ToSlash(name))
	}
	return filepath.Clean(name)
}

// stat is how every file is first looked at.
func (l *Loader) stat(name string) (fs.FileInfo, error) {
	if l.Visit != nil {
		l.mu.Lock()
		l.Visit(name)
		l.mu.Unlock()
	}
	return fs.Stat(l.fileSystem(), name)
}

// ReadFile returns the contents of a regular file of at most limit bytes, and adds it to Files.
func (l *Loader) ReadFile(name string, limit int64) ([]byte, error) {
	f, err := l.open(name, limit)
	if err != nil {
		return nil, inFile(name, err)
	}
	defer f.rest()
	data, err := readAll(f.whole())
	if err != nil {
		return nil, inFile(name, err)
	}
	return data, nil
}

func (l *Loader) noteFile(name string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.files == nil {
		l.files = map[string]bool{}
	}
	l.files[name] = true
}

// source is a model file that is being read. It finds side files and gathers warnings.
type source struct {
	imageQueue
	loader   *Loader
	path     string
	files    []string
	warnings []string
	// instances and triangles are what the survey has found, which may be too few.
	instances, triangles int
	// opened holds the model's own file, and then its buffers.
	opened []*file
	// folders caches the names in each folder that was searched, by their lower case.
	folders map[string]map[string]string
}

func (s *source) open(path string) (*io.SectionReader, error) {
	f, err := s.loader.open(path, maxFileBytes)
	if err != nil {
		return nil, err
	}
	f.rest() // A model may have more buffers than a process has handles.
	s.opened = append(s.opened, f)
	return f.whole(), nil
}

func (s *source) rest() {
	for _, f := range s.opened {
		f.rest()
	}
}

// maxWarnings keeps a broken file from flooding the log.
const maxWarnings = 100

// warn notes something that is not drawn, unless it has been noted already.
func (s *source) warn(format string, args ...any) {
	text := fmt.Sprintf(format, args...)
	if len(s.warnings) < maxWarnings && !slices.Contains(s.warnings, text) {
		s.warnings = append(s.warnings, text)
	}
}

// find returns the path of a side file that the file at from refers to.
//
// Exporters write the paths of their own machines, with backslashes, drive letters and any letter
// case. So a name that is not found as written is sought regardless of case, then by its last part
// beside from and in a textures folder there.
func (s *source) find(from, name string) (string, error) {
	name = strings.ReplaceAll(name, `\`, "/")
	if scheme, _, isURL := strings.Cut(name, "://"); isURL && len(scheme) > 1 {
		return "", fmt.Errorf("%s is a URL, and side files must be local files; download it and name it by its path", name)
	}
	folder, base := filepath.Dir(from), path.Base(name)
	candidates := []string{name, base, "textures/" + base}
	switch {
	case strings.HasPrefix(name, "//"): // Windows would go to the network for it.
		candidates = candidates[1:]
	case filepath.IsAbs(name) && s.loader.FS == nil && s.exists(name):
		return s.found(name), nil
	}
	for _, candidate := range candidates {
		if exact := filepath.Join(folder, candidate); s.exists(exact) {
			return s.found(exact), nil
		}
		if near, ok := s.findAnyCase(folder, candidate); ok {
			return s.found(near), nil
		}
	}
	return "", inFile(s.loader.clean(filepath.Join(folder, name)), fs.ErrNotExist)
}

func (s *source) exists(name string) bool {
	_, err := s.loader.stat(s.loader.clean(name))
	return err == nil
}

func (s *source) found(name string) string {
	name = s.loader.clean(name)
	s.files = append(s.files, name)
	return name
}

// findAnyCase follows a relative path from a folder without regard to letter case.
func (s *source) findAnyCase(folder, name string) (string, bool) {
	for part := range strings.SplitSeq(path.Clean(name), "/") {
		if part != ".." {
			if part = s.listing(folder)[strings.ToLower(part)]; part == "" {
				return "", false
			}
		}
		folder = filepath.Join(folder, part)
	}
	return folder, true
}

func (s *source) listing(folder string) map[string]string {
	folder = s.loader.clean(folder)
	names, known := s.folders[folder]
	if known {
		return names
	}
	names = map[string]string{}
	if info, err := fs.Stat(s.loader.fileSystem(), folder); err == nil && info.IsDir() {
		entries, _ := fs.ReadDir(s.loader.fileSystem(), folder) // A folder that cannot be listed has no match.
		for _, entry := range entries {
			names[strings.ToLower(entry.Name())] = entry.Name()
		}
	}
	if s.folders == nil {
		s.folders = map[string]map[string]string{}
	}
	s.folders[folder] = names
	return names
}
