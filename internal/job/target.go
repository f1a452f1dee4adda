package job

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/splitframe/splitframe/internal/frames"
	"github.com/splitframe/splitframe/internal/video"
)

// Kind is a kind of output.
type Kind int

// The kinds of output.
const (
	Folder Kind = iota
	Sequence
	Still
	Video
	Stream
)

// Target is where frames go.
type Target struct {
	Kind Kind
	Path string
	// pattern is set for a Folder and a Sequence.
	pattern frames.Pattern
}

// otherFormats are extensions that a user means as a file, so that making a folder of the name would surprise.
var otherFormats = strings.Fields(".apng .avi .avif .bmp .exr .flv .jpeg .jpg .m4v .mkv .mpeg .mpg .ogv .tga .tif .tiff .webp .wmv")

// ParseTarget tells what kind of output a name asks for.
func ParseTarget(name string) (Target, error) {
	info, err := os.Stat(name)
	isFolder := err == nil && info.IsDir()
	pattern, isPattern := frames.ParsePattern(name)
	extension := strings.ToLower(filepath.Ext(name))
	switch {
	case name == "":
		return Target{}, errors.New("the output has no name")
	case name == "-" || name == os.DevNull:
		return Target{Kind: Stream, Path: name}, nil
	case isFolder:
	case extension == ".png" && isPattern:
		return Target{Sequence, name, pattern}, nil
	case extension == ".png":
		return Target{Kind: Still, Path: name}, nil
	case video.Writes(name):
		return Target{Kind: Video, Path: name}, nil
	case isPattern || slices.Contains(otherFormats, extension):
		return Target{}, fmt.Errorf("cannot write %s: pictures are .png, and videos .mp4, .mov, .webm or .gif", name)
	}
	return Target{Folder, name, frames.InFolder(name)}, nil
}

// Beside returns the name of an output of the same kind for another layer of the picture:
// a folder inside a folder or beside a pattern's files, or a file with the layer in its name.
func (t Target) Beside(layer string) string {
	switch t.Kind {
	case Folder:
		return filepath.Join(t.Path, layer)
	case Sequence:
		return filepath.Join(t.pattern.Dir, layer, filepath.Base(t.Path))
	}
	extension := filepath.Ext(t.Path)
	return strings.TrimSuffix(t.Path, extension) + "-" + layer + extension
}

func (t Target) String() string {
	switch {
	case t.Path == "-":
		return "standard output"
	case t.Kind == Folder:
		return t.pattern.String()
	}
	return t.Path
}

// file returns the file that holds a frame.
func (t Target) file(frame int) string {
	if t.Kind == Still || t.Kind == Video {
		return t.Path
	}
	return t.pattern.Path(frame)
}

// accepts refuses options that make no sense for the kind of output.
func (t Target) accepts(o Options, count int) error {
	const mostWorkers = 1024
	const viaFolder = "render into a folder, then run: render encode FOLDER -o "
	switch {
	case o.Workers < 0 || o.Workers > mostWorkers:
		return fmt.Errorf("--workers is %d: want 1 to %d", o.Workers, mostWorkers)
	case t.Kind == Still && count > 1:
		return fmt.Errorf("%s holds one frame, not %d: choose one with --frames N, or write to a folder or a pattern such as %s",
			t.Path, count, strings.TrimSuffix(t.Path, filepath.Ext(t.Path))+"-%04d.png")
	case t.Kind != Video && o.Music != "":
		return errors.New("--music needs a video as the output, such as -o trailer.mp4")
	case t.Kind == Video && o.Resume:
		return errors.New("a video cannot be resumed: " + viaFolder + t.Path)
	case t.Kind == Video && o.Shard.Count > 1:
		return errors.New("shards cannot share a video: " + viaFolder + t.Path)
	case t.Kind == Stream && o.Resume:
		return errors.New("--resume needs PNG files as the output")
	}
	return nil
}
