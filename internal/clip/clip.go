// Package clip reads frames from a video file, a folder of PNG files or a pattern of them.
package clip

import (
	"context"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"strings"

	"github.com/splitframe/splitframe/internal/frames"
	"github.com/splitframe/splitframe/internal/video"
	"github.com/splitframe/splitframe/raster"
)

// Clip is a run of frames of one size, counted from 0 whatever their files are called.
type Clip struct {
	Size  image.Point
	Count int
	// Rate is zero for PNG files that Splitframe did not write.
	Rate frames.Rate
	// First is the number in the name of the first file of a sequence.
	First int
	// SceneCount is the length of the scene that Splitframe drew the files from, or 0.
	SceneCount int
	// Transparent says that Splitframe drew the frames with a transparent background.
	Transparent bool
	// Files lists the video, or each frame's file.
	Files []string
	// LeftOver lists the numbers of files that an earlier render left in the folder. They are not in the clip.
	LeftOver []int

	video *video.Info
}

// Reader reads a clip's frames.
type Reader interface {
	// Read fills dst, which has the clip's size and no gaps between rows, with premultiplied pixels.
	// It is safe for concurrent use. On a video it waits until the earlier frames of the list have been read.
	Read(ctx context.Context, frame int, dst *image.RGBA) error
	Close()
}

// Open describes the clip at path: a folder, a pattern such as shot/%04d.png, one PNG file, or a video.
func Open(ctx context.Context, path string) (*Clip, error) {
	c, err := open(ctx, path)
	if err == nil && max(c.Size.X, c.Size.Y) > raster.MaxSide {
		return nil, fmt.Errorf("%s is %dx%d, and the limit is %d pixels a side", path, c.Size.X, c.Size.Y, raster.MaxSide)
	}
	return c, err
}

func open(ctx context.Context, path string) (*Clip, error) {
	info, err := os.Stat(path)
	if pattern, ok := frames.ParsePattern(path); ok && err != nil {
		return openSequence(pattern)
	}
	switch {
	case err != nil:
		return nil, err
	case info.IsDir():
		pattern, err := findPattern(path)
		if err != nil {
			return nil, err
		}
		return openSequence(pattern)
	case strings.EqualFold(filepath.Ext(path), ".png"):
		size, err := sizeOf(path)
		return &Clip{Size: size, Count: 1, Files: []string{path}}, err
	}
	found, err := video.Probe(ctx, path)
	return &Clip{Size: found.Size, Count: found.Count, Rate: found.Rate, Files: []string{path}, video: &found}, err
}

// Start returns a Reader for a sorted list of frames, each of which is to be read once.
func (c *Clip) Start(ctx context.Context, list []int) (Reader, error) {
	if c.video == nil {
		return &pngReader{clip: c}, nil
	}
	decoder, err := video.Open(ctx, *c.video)
	if err != nil {
		return nil, err
	}
	return newVideoReader(decoder, list), nil
}
