package video

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/splitframe/splitframe/internal/whole"
)

// Writer takes rows of RGBA pixels with straight alpha, and makes a video of them.
// Any earlier file of the same name stays as it is until Commit succeeds.
type Writer struct {
	ffmpeg *process
	pipe   *os.File
	draft  *whole.File
	kill   context.CancelFunc
}

// Create checks all that can be checked before the first frame, and starts ffmpeg.
// Writes(path) must hold. Call Discard on the result, also after Commit.
func Create(ctx context.Context, path string, s Settings) (w *Writer, err error) {
	args, err := arguments(ctx, formatOf(path), s)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	ctx, kill := context.WithCancel(ctx)
	w = &Writer{kill: kill}
	if err := w.start(ctx, path, args); err != nil {
		w.Discard()
		return nil, err
	}
	return w, nil
}

func arguments(ctx context.Context, f format, s Settings) ([]string, error) {
	picture, sound, err := f(s)
	if err != nil {
		return nil, err
	}
	args := strings.Fields(fmt.Sprintf("-nostdin -y -f rawvideo -pixel_format rgba -video_size %dx%d -framerate %s -i pipe:0", s.Size.X, s.Size.Y, s.Rate))
	if s.Music != "" {
		if err := checkMusic(ctx, s.Music); err != nil {
			return nil, err
		}
		start, end := s.Rate.Time(s.First), s.Rate.Time(s.First+s.Count)
		args = append(args, input(s.Music)...)
		picture += fmt.Sprintf(" -map 0:v -map 1:a:0 -map_metadata -1 -map_chapters -1 -af asetpts=N/SR/TB,apad,atrim=%f:%f,asetpts=N/SR/TB %s", start, end, sound)
	}
	return append(args, strings.Fields(picture)...), nil
}

func checkMusic(ctx context.Context, path string) error {
	streams, err := probe(ctx, path, "-select_streams", "a", "-show_entries", "stream=index", "-of", "csv")
	if err != nil {
		return fmt.Errorf("music: %w", err)
	}
	if !strings.Contains(string(streams), "stream") {
		return fmt.Errorf("music: %s has no sound in it", path)
	}
	return nil
}

func (w *Writer) start(ctx context.Context, path string, args []string) (err error) {
	if w.ffmpeg, err = command(ctx, "ffmpeg", args...); err != nil {
		return err
	}
	whole.Sweep(filepath.Dir(path), func(name string) bool { return name == filepath.Base(path) })
	if w.draft, err = whole.Create(path); err != nil {
		return err
	}
	var far *os.File
	if far, w.pipe, err = os.Pipe(); err != nil {
		return err
	}
	defer far.Close()
	widen(w.pipe)
	w.ffmpeg.Args, w.ffmpeg.Stdin = append(w.ffmpeg.Args, local(w.draft.Name())), far
	return w.ffmpeg.Start()
}

// Write blocks while ffmpeg is behind. If ffmpeg has failed, the error holds its message.
func (w *Writer) Write(pixels []byte) (int, error) {
	n, err := w.pipe.Write(pixels)
	if err != nil {
		if err = w.ffmpeg.Wait(); err == nil {
			err = errors.New("it stopped reading frames")
		}
	}
	return n, w.ffmpeg.explain(err)
}

// Commit waits for ffmpeg to finish, and puts the video in place.
func (w *Writer) Commit() error {
	_ = w.pipe.Close()
	err := w.ffmpeg.Wait()
	if err == nil && strings.Contains(string(w.ffmpeg.said), "Error writing trailer") {
		// ffmpeg 5 exits with 0 if the disk fills as it ends the file. Its -xerror would catch that,
		// but would also refuse music with one bad packet.
		err = errors.New("the file is incomplete")
	}
	if err != nil {
		return w.ffmpeg.explain(err)
	}
	if err := w.draft.Sync(); err != nil {
		return err
	}
	return w.draft.Commit()
}

// Discard stops ffmpeg and removes what it wrote, unless Commit has succeeded.
func (w *Writer) Discard() {
	w.kill()
	if w.pipe != nil {
		_ = w.pipe.Close()
		_ = w.ffmpeg.Wait()
	}
	if w.draft != nil {
		w.draft.Discard()
	}
}
