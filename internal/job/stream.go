package job

import (
	"context"
	"image"
	"io"

	"github.com/splitframe/splitframe/internal/alpha"
	"github.com/splitframe/splitframe/internal/lanes"
	"github.com/splitframe/splitframe/internal/video"
)

// newStream returns a sink of raw RGBA frames, with the straight alpha that readers of them expect.
func newStream(w io.Writer, src Source) sink {
	to := sink{write: func(img *image.RGBA) error {
		_, err := w.Write(img.Pix)
		return err
	}}
	if src.Transparent {
		to.encode = func(_ int, img *image.RGBA) error {
			alpha.Straighten(lanes.Words(img.Pix), lanes.Words(img.Pix))
			return nil
		}
	}
	return to
}

func runVideo(ctx context.Context, src Source, path string, list []int, o Options, report *Report) error {
	w, err := video.Create(ctx, path, video.Settings{
		Size: src.Size, Rate: src.Rate, First: src.First + list[0], Count: len(list), Transparent: src.Transparent, Music: o.Music,
	})
	if err != nil {
		return err
	}
	defer w.Discard()
	if err := deliver(ctx, src, list, newStream(w, src), o.Progress, report); err != nil {
		return err
	}
	return w.Commit()
}
