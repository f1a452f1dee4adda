package video

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
)

// Reader decodes the frames of a video, from the first on, as opaque RGBA.
type Reader struct {
	info   Info
	ffmpeg *process
	pipe   *os.File
	kill   context.CancelFunc
	next   int
}

// Open starts to decode the video that Probe described. Close the result.
func Open(ctx context.Context, info Info) (*Reader, error) {
	filter := fmt.Sprintf("setpts=PTS-STARTPTS,fps=%s:eof_action=pass,scale=%d:%d:in_color_matrix=%s:flags=bicubic+accurate_rnd+full_chroma_int,format=rgb24",
		info.Rate, info.Size.X, info.Size.Y, info.matrix)
	ctx, kill := context.WithCancel(ctx)
	r := &Reader{info: info, kill: kill}
	args := slices.Concat([]string{"-nostdin"}, input(info.path), []string{"-map", "0:V:0", "-vf", filter, "-pix_fmt", "rgba", "-f", "rawvideo", "pipe:1"})
	if err := r.start(ctx, args); err != nil {
		r.Close()
		return nil, err
	}
	return r, nil
}

func (r *Reader) start(ctx context.Context, args []string) (err error) {
	if r.ffmpeg, err = command(ctx, "ffmpeg", args...); err != nil {
		return err
	}
	var far *os.File
	if r.pipe, far, err = os.Pipe(); err != nil {
		return err
	}
	defer far.Close()
	widen(r.pipe)
	r.ffmpeg.Stdout = far
	return r.ffmpeg.Start()
}

// Read fills pixels, which holds exactly one frame, with frame n. Each call asks for a later frame.
func (r *Reader) Read(n int, pixels []byte) error {
	for ; r.next <= n; r.next++ {
		if _, err := io.ReadFull(r.pipe, pixels); err != nil {
			if err = r.ffmpeg.Wait(); err == nil {
				err = errors.New("the video ended early")
			}
			return fmt.Errorf("%s: frame %d: %w", r.info.path, r.next, r.ffmpeg.explain(err))
		}
	}
	return nil
}

// Close stops ffmpeg.
func (r *Reader) Close() {
	r.kill()
	if r.pipe != nil {
		_ = r.pipe.Close()
		_ = r.ffmpeg.Wait()
	}
}
