// Package job draws the frames of a source, several at once, and delivers them as PNG files, a video
// or a stream. It knows nothing of where the pictures come from.
package job

import (
	"context"
	"fmt"
	"image"
	"io"
	"os"
	"runtime"

	"github.com/splitframe/splitframe/internal/frames"
)

// Source is a run of frames that can be drawn in any order.
type Source struct {
	Size  image.Point
	Count int
	Rate  frames.Rate
	// First is the scene's number for frame 0, where the source is only a part of a scene. It places the music.
	First int
	// Transparent says that frames may have pixels that are not opaque.
	Transparent bool
	// Files lists what the source reads, none of which the output may replace.
	Files []string
	// Inputs returns a digest of all that decides the pixels: see Digest. Only PNG output calls it.
	Inputs func() (string, error)
	// Start is called at most once, with the sorted frames that will be drawn and the number of
	// goroutines that one frame may use. Workers take up the frames in that order.
	Start func(ctx context.Context, list []int, threads int) (DrawFunc, error)
}

// DrawFunc sets every pixel of dst, premultiplied. Several goroutines call it at once.
type DrawFunc func(ctx context.Context, frame int, dst *image.RGBA) error

// Options say which frames to draw and where they go.
type Options struct {
	// Output is a folder, a pattern, one PNG file, a video file, or "-" for raw RGBA on Stdout.
	Output string
	Stdout io.Writer
	// SpareOthers refuses to replace a PNG file that another program wrote. Set it if the user did not name the output.
	SpareOthers bool
	// Frames is a list for frames.Parse.
	Frames string
	Shard  frames.Shard
	// Workers is the number of CPUs to use. Zero means GOMAXPROCS, which heeds a container's limit.
	Workers int
	// Resume keeps the PNG files that are whole and were made from the same inputs.
	Resume bool
	// Music names an audio file for a video.
	Music string
	// Progress, if not nil, is called before the first frame and after each, never twice at once.
	Progress func(done, total int)
}

// Report says what a job did.
type Report struct {
	// Drawn counts the frames delivered, and Kept those that resuming found good.
	Drawn, Kept int
	Workers     int
	// Where names the output.
	Where string
	// LeftOver lists the frames in the folder that were made from other inputs, and Earlier those that
	// were made from the same inputs and not asked for. No job removes either.
	LeftOver, Earlier []int
}

// Run does a job. It refuses what it can before drawing anything. However it ends, it leaves only
// whole files, and replaces a video only with a complete one.
func Run(ctx context.Context, src Source, o Options) (Report, error) {
	report := Report{Workers: o.Workers}
	if o.Workers == 0 {
		report.Workers = runtime.GOMAXPROCS(0)
	}
	asked, err := frames.Parse(o.Frames, src.Count)
	if err != nil {
		return report, err
	}
	to, err := ParseTarget(o.Output)
	if err != nil {
		return report, err
	}
	if err := to.accepts(o, len(asked)); err != nil {
		return report, err
	}
	report.Where = to.String()
	list := o.Shard.Of(asked)
	if err := to.spares(src, o, list); err != nil {
		return report, err
	}
	switch to.Kind {
	case Stream:
		if to.Path == os.DevNull {
			o.Stdout = io.Discard
		}
		err = deliver(ctx, src, list, newStream(o.Stdout, src), o.Progress, &report)
	case Video:
		err = runVideo(ctx, src, to.Path, list, o, &report)
	default:
		err = runFiles(ctx, src, to, asked, o, &report)
	}
	if ctx.Err() != nil && err != nil { // Ctrl-C reaches ffmpeg too, whose complaint is beside the point.
		err = fmt.Errorf("stopped after %s: %w", frames.Counted(report.Drawn), context.Cause(ctx))
	}
	return report, err
}
