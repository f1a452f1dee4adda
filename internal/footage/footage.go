// Package footage makes a split screen of pictures that were captured elsewhere: a clip for each
// player, and where each player is in its clip.
package footage

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/splitframe/splitframe/camera"
	"github.com/splitframe/splitframe/composite"
	"github.com/splitframe/splitframe/internal/clip"
	"github.com/splitframe/splitframe/internal/frames"
	"github.com/splitframe/splitframe/internal/interrupt"
	"github.com/splitframe/splitframe/internal/overlay"
	"github.com/splitframe/splitframe/region"
	"github.com/splitframe/splitframe/scene"
)

// Options say what to composite.
type Options struct {
	// Clips has a still, a PNG sequence or a video for each player.
	Clips []string
	// Positions names a CSV file of the players' places. Without it they stay at Fixed.
	Positions string
	Fixed     []region.Point
	// YUp says that positions count up from the bottom of the frame.
	YUp bool
	// Scene, if set, names a scene file whose overlays and line are used. Set overrides its keys.
	Scene string
	Set   []string
	// Thickness, if set, replaces the scene's, and is in the footage's pixels.
	Thickness *float64
	// PlayerHeight is how far above a position a label floats, as a share of the frame's height.
	PlayerHeight float64
	// Rate, if set, replaces that of the clips.
	Rate  frames.Rate
	Debug composite.Debug
	// ToVideo says that the frames will go into a video, which needs their rate.
	ToVideo bool
}

// Footage is a checked set of clips, ready to be composited.
type Footage struct {
	// Warnings names what looks like a mistake.
	Warnings []string

	options Options
	reel
	clips    []*clip.Clip
	tracks   []track
	scene    *scene.Scene
	overlays *overlay.Set

	readers []clip.Reader
	// stills holds, by clip, each lone picture that stays for the whole of the footage.
	stills  []*image.RGBA
	scratch sync.Pool
}

// stillRate stands in where no rate is known and none is needed.
var stillRate = frames.Rate{Num: 60, Den: 1}

// Open reads and checks everything but the clips' pixels.
func Open(ctx context.Context, o Options) (*Footage, error) {
	switch {
	case len(o.Clips) < 2 || len(o.Clips) > camera.MaxPlayers:
		return nil, fmt.Errorf("give from 2 to %d clips, one for each player, and not %d", camera.MaxPlayers, len(o.Clips))
	case o.Thickness != nil && !(*o.Thickness >= 0 && *o.Thickness <= farthest):
		return nil, fmt.Errorf("--thickness is %v: want 0 or more pixels", *o.Thickness)
	case !(o.PlayerHeight >= 0 && o.PlayerHeight <= 1):
		return nil, fmt.Errorf("--player-height is %v: want a share of the frame's height, from 0 to 1", o.PlayerHeight)
	}
	f := &Footage{options: o, reel: reel{names: namesOf(o.Clips)}}
	if err := f.openClips(ctx); err != nil {
		return nil, err
	}
	return interrupt.Await(ctx, func() (*Footage, error) {
		for _, step := range []func() error{f.checkRate, f.placePlayers, f.loadScene} {
			if err := step(); err != nil {
				return nil, err
			}
		}
		return f, nil
	})
}

// namesOf names each clip after its file or folder, or p1, p2 and so on if two would be the same.
func namesOf(paths []string) []string {
	var names, numbered []string
	for i, path := range paths {
		if _, ok := frames.ParsePattern(path); ok {
			path = filepath.Dir(path)
		}
		numbered = append(numbered, fmt.Sprint("p", i+1))
		if name := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)); name != "" && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	if len(names) < len(paths) {
		return numbered
	}
	return names
}

func (f *Footage) openClips(ctx context.Context) error {
	paths := f.options.Clips
	f.rate, f.count = f.options.Rate, 1
	for _, path := range paths {
		c, err := clip.Open(ctx, path)
		if err != nil {
			return err
		}
		f.clips, f.size = append(f.clips, c), cmp.Or(f.size, c.Size)
		if c.Size != f.size {
			return fmt.Errorf("%s is %dx%d, but %s is %dx%d: the clips must have one size", path, c.Size.X, c.Size.Y, paths[0], f.size.X, f.size.Y)
		}
		if len(c.LeftOver) > 0 {
			f.warn("%s has %s left over from other inputs, which are not used", path, frames.Counted(len(c.LeftOver)))
		}
		if c.Count == 1 {
			continue
		}
		if f.count == 1 {
			f.count, f.first = c.Count, c.First
		}
		f.count, f.rate = min(f.count, c.Count), cmp.Or(f.rate, c.Rate)
		if unknown := (frames.Rate{}); f.options.Rate == unknown && c.Rate != unknown && c.Rate.PerSecond() != f.rate.PerSecond() {
			return fmt.Errorf("%s plays at %v frames a second, and an earlier clip at %v: convert one, or give --fps to pair them frame by frame", path, c.Rate, f.rate)
		}
	}
	for i, c := range f.clips {
		if c.Count > f.count {
			f.warn("%s has %d frames, of which the first %d are used, to match the shortest clip", paths[i], c.Count, f.count)
		}
	}
	return nil
}

// checkRate refuses a video whose rate nothing gives.
func (f *Footage) checkRate() error {
	if f.options.ToVideo && f.rate == (frames.Rate{}) && f.count > 1 {
		return errors.New("the footage does not say how fast it plays: give --fps")
	}
	return nil
}

func (f *Footage) placePlayers() error {
	switch o := f.options; {
	case o.Positions != "" && len(o.Fixed) > 0:
		return errors.New("give --positions, or --p1 and --p2, but not both")
	case o.Positions != "":
		if err := f.loadPositions(o.Positions); err != nil {
			return err
		}
	case len(o.Fixed) != len(o.Clips):
		return errors.New("say where the players are: --p1 U,V and --p2 U,V for two, or --positions FILE.csv for any number")
	}
	for i, at := range f.options.Fixed {
		if !(math.Abs(at.X) <= farthest && math.Abs(at.Y) <= farthest) {
			return fmt.Errorf("--p%d is %v,%v: want two numbers, from 0 to 1 on the screen", i+1, at.X, at.Y)
		}
		f.tracks = append(f.tracks, track{f.names[i], []sample{{at: at, split: 1}}})
	}
	if f.options.YUp {
		eachSample(f.tracks, func(s *sample) { s.at.Y = 1 - s.at.Y })
	}
	return nil
}

func (f *Footage) loadPositions(path string) error {
	const mostBytes = 256 << 20
	if info, err := os.Stat(path); err == nil && (info.Size() > mostBytes || !info.Mode().IsRegular()) {
		return fmt.Errorf("%s: positions must be in an ordinary file of at most %d MB", path, mostBytes>>20)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	if f.tracks, err = f.readPositions(path, data); err != nil {
		return err
	}
	first, last := extent(f.tracks)
	switch end := float64(f.count - 1); {
	case first == last:
	case first > end+1 || last < -1:
		return fmt.Errorf("%s covers frames %.0f to %.0f, but the footage has frames 0 to %.0f: count from the start of the clips", path, first, last, end)
	case first > 1 || last < end-1:
		f.warn("%s covers frames %.0f to %.0f of 0 to %.0f; outside them the players stand still", path, first, last, end)
	}
	return nil
}

// loadScene reads the overlays and the line's look. Without a file, lengths are in the footage's pixels.
func (f *Footage) loadScene() (err error) {
	o := scene.Options{Set: f.options.Set, Players: playerNames(f.tracks)}
	if f.options.Scene != "" {
		f.scene, err = scene.Load(f.options.Scene, o)
	} else {
		f.scene, err = scene.Parse("the default scene", fmt.Appendf(nil, "size: [%d, %d]", f.size.X, f.size.Y), o)
	}
	if err != nil {
		return err
	}
	f.Warnings = append(f.Warnings, f.scene.Warnings...)
	f.rate = cmp.Or(f.rate, frames.Rate(f.scene.Rate))
	f.overlays, err = overlay.New(f.scene, f.size)
	return err
}

func (f *Footage) warn(format string, args ...any) {
	f.Warnings = append(f.Warnings, fmt.Sprintf(format, args...))
}
