package bench

import (
	"bytes"
	"compress/gzip"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/splitframe/splitframe"
	"github.com/splitframe/splitframe/internal/bench/record"
	"github.com/splitframe/splitframe/internal/bench/report"
	"github.com/splitframe/splitframe/internal/bench/workload"
	"github.com/splitframe/splitframe/internal/whole"
)

// Files are the paths that a job writes. Any may be empty.
type Files struct {
	Save, Chart string
	// These are written for each row, with its name added if there are several.
	HeatMap, CPUProfile, HeapProfile string
	// ProfileTime is how long each CPU profile runs.
	ProfileTime time.Duration
}

// study is a file that takes more drawing, which happens after all timing and in a new process.
type study struct {
	path string
	step step
}

// studies puts the heap first, since the others add to it.
func (f Files) studies() []study {
	all := []study{{f.HeapProfile, heapProfileStep}, {f.CPUProfile, cpuProfileStep}, {f.HeatMap, heatMapStep}}
	return slices.DeleteFunc(all, func(s study) bool { return s.path == "" })
}

// check finds, before any time is spent, a file that cannot be written or would replace an input.
func (f Files) check(inputs []string) error {
	for _, kind := range [][2]string{{f.Save, ".json"}, {f.Chart, ".svg"}, {f.HeatMap, ".png"}} {
		if path, extension := kind[0], kind[1]; path != "" && !strings.EqualFold(filepath.Ext(path), extension) {
			return fmt.Errorf("%s: this file's name must end in %s", path, extension)
		}
	}
	if f.CPUProfile != "" && f.ProfileTime <= 0 {
		return fmt.Errorf("--profile-time must be above 0, not %v", f.ProfileTime)
	}
	var seen []string
	for _, path := range []string{f.Save, f.Chart, f.HeatMap, f.CPUProfile, f.HeapProfile} {
		if path == "" {
			continue
		}
		if slices.Contains(seen, filepath.Clean(path)) || slices.ContainsFunc(inputs, func(in string) bool { return sameFile(in, path) }) {
			return fmt.Errorf("%s is named twice, and would be overwritten", path)
		}
		seen = append(seen, filepath.Clean(path))
		if f.holdsSomethingElse(path) {
			return fmt.Errorf("%s holds something else, which bench will not overwrite", path)
		}
		draft, err := whole.Create(path)
		if err != nil {
			return err
		}
		draft.Discard()
	}
	return nil
}

// holdsSomethingElse guards a scene that was taken for a flag's value, as in "--cpuprofile trailer.yaml".
func (f Files) holdsSomethingElse(path string) bool {
	if info, err := os.Stat(path); err != nil || info.Size() == 0 || !info.Mode().IsRegular() {
		return false
	}
	switch path {
	case f.Save:
		_, err := record.ReadFile(path)
		return err != nil
	case f.CPUProfile, f.HeapProfile:
		file, err := os.Open(path)
		if err == nil {
			defer file.Close()
			_, err = gzip.NewReader(file) // as every profile is
		}
		return err != nil
	}
	return false
}

func sameFile(a, b string) bool {
	one, oneErr := os.Stat(a)
	two, twoErr := os.Stat(b)
	return oneErr == nil && twoErr == nil && os.SameFile(one, two)
}

func (f Files) writeReports(run *record.Run) error {
	for path, write := range map[string]report.Writer{f.Save: report.JSON, f.Chart: report.Chart} {
		if path == "" {
			continue
		}
		var text bytes.Buffer
		if err := write(&text, run); err != nil {
			return err
		}
		if err := whole.WriteFile(path, text.Bytes()); err != nil {
			return err
		}
	}
	return nil
}

func (j Job) writeStudies(ctx context.Context, run *record.Run) error {
	for i := range run.Results {
		if err := j.study(ctx, &run.Results[i], len(run.Results) > 1); err != nil {
			return fmt.Errorf("%s: %w", run.Results[i].Name, err)
		}
	}
	return nil
}

func (j Job) study(ctx context.Context, r *record.Result, named bool) error {
	studies := slices.DeleteFunc(j.Files.studies(), func(s study) bool { return s.step == heatMapStep && !hasTiles(r.Case) })
	if len(studies) == 0 {
		return nil
	}
	p, err := load(ctx, j.Self, r.Case)
	if err != nil {
		return err
	}
	defer p.Close()
	if _, err := p.Warm(ctx, j.WarmUp); err != nil {
		return err
	}
	for _, s := range studies {
		frame := r.Slowest[0]
		answer, err := p.ask(ctx, request{Step: s.step, Length: j.Files.ProfileTime, Frame: frame, Title: fmt.Sprintf("%s, frame %d", r.Name, frame)})
		if err != nil {
			return err
		}
		if named {
			s.path = withName(s.path, r.Name)
		}
		if err := whole.WriteFile(s.path, answer.File); err != nil {
			return err
		}
		j.Say("wrote %s", s.path)
	}
	return nil
}

func hasTiles(c record.Case) bool {
	return c.Scene != workload.Compositor && c.Engine != splitframe.Fauxgl.String()
}

// withName puts a row's name before a path's extension, in characters that any file system takes.
func withName(path, name string) string {
	extension := filepath.Ext(path)
	safe := strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("-.=", r) {
			return r
		}
		return '_'
	}, name)
	return strings.TrimSuffix(path, extension) + "-" + safe + extension
}
