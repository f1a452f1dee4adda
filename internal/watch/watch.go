// Package watch waits for files to change. It polls, which also works on network folders and
// with editors that save by replacing the file.
package watch

import (
	"context"
	"maps"
	"os"
	"time"
)

const interval = 50 * time.Millisecond

// state is zero for a missing file.
type state struct{ modified, size int64 }

// Files remembers the state in which each file was last seen.
type Files map[string]state

// Add starts to watch a file. Add it before reading it, so that a change during the reading counts.
func (f Files) Add(path string) {
	if _, watched := f[path]; !watched {
		f[path] = stateOf(path)
	}
}

// Changed reports whether a watched file differs from when it was last seen.
func (f Files) Changed(path string) bool {
	seen, watched := f[path]
	return watched && seen != stateOf(path)
}

// Wait returns once a file has changed and all have then been still for a moment, or ctx has ended.
func (f Files) Wait(ctx context.Context) error {
	ticker := time.NewTicker(interval)
	defer ticker.Stop()
	for changed := false; ; {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-ticker.C:
		}
		before := maps.Clone(f)
		for path := range f {
			f[path] = stateOf(path)
		}
		if !maps.Equal(before, f) {
			changed = true
		} else if changed {
			return nil
		}
	}
}

func stateOf(path string) state {
	info, err := os.Stat(path)
	if err != nil {
		return state{}
	}
	return state{info.ModTime().UnixNano(), info.Size()}
}
