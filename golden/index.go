package golden

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"github.com/splitframe/splitframe/internal/whole"
)

// The index lists the goldens that a store wrote. It is a file of its own, and not a chunk in
// each PNG, so that it outlives a PNG optimiser. Readers skip keys that they do not know, and
// the format number changes only if that is not enough.
const (
	indexName   = "goldens.json"
	indexFormat = 1
)

// Origin says what made a golden.
type Origin struct {
	// Version is that of the program that drew it. A failure under another version says so.
	Version string `json:"version,omitempty"`
	// Source is for the caller, who may use it to tell an orphan from a golden that was not selected.
	Source string `json:"source,omitempty"`
}

type index struct {
	Format  int               `json:"format"`
	Goldens map[string]Origin `json:"goldens"`
}

func readIndex(dir string) (map[string]Origin, error) {
	path := filepath.Join(dir, indexName)
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return map[string]Origin{}, nil
	} else if err != nil {
		return nil, err
	}
	var read index
	if err := json.Unmarshal(bytes.TrimPrefix(data, []byte("\ufeff")), &read); err != nil {
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			path += fmt.Sprint(":", 1+bytes.Count(data[:syntax.Offset], []byte("\n")))
		}
		return nil, fmt.Errorf("%s: %w; mend it, or delete it and update", path, err)
	}
	switch {
	case read.Format > indexFormat:
		return nil, fmt.Errorf("%s has format %d, which needs a newer version of this program", path, read.Format)
	case read.Format < 1 || read.Goldens == nil:
		return nil, fmt.Errorf("%s is not an index of goldens: move it, or choose another folder", path)
	}
	return read.Goldens, nil
}

// indexWrites lets several stores share a folder.
var indexWrites sync.Mutex

// editIndex applies changes, in which nil is a removal, to the index as it now is on disk.
func editIndex(dir string, changes map[string]*Origin) error {
	indexWrites.Lock()
	defer indexWrites.Unlock()
	goldens, err := readIndex(dir)
	if err != nil {
		return err
	}
	for name, origin := range changes {
		if delete(goldens, name); origin != nil {
			goldens[name] = *origin
		}
	}
	data, err := json.MarshalIndent(index{indexFormat, goldens}, "", "  ")
	if err != nil {
		return err
	}
	return whole.WriteFile(filepath.Join(dir, indexName), append(data, '\n'))
}
