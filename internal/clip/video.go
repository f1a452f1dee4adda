package clip

import (
	"context"
	"image"
	"sync"

	"github.com/splitframe/splitframe/internal/video"
)

// videoReader lets workers take their frames from one pipe, in turn.
type videoReader struct {
	*video.Reader
	turn    *sync.Cond
	pending []int
	err     error
}

func newVideoReader(decoder *video.Reader, list []int) *videoReader {
	return &videoReader{Reader: decoder, turn: sync.NewCond(new(sync.Mutex)), pending: list}
}

func (r *videoReader) Read(ctx context.Context, frame int, dst *image.RGBA) error {
	defer context.AfterFunc(ctx, r.wake)()
	r.turn.L.Lock()
	defer r.turn.L.Unlock()
	for r.err == nil && r.pending[0] != frame {
		if err := ctx.Err(); err != nil {
			return err
		}
		r.turn.Wait()
	}
	if r.err == nil {
		r.pending, r.err = r.pending[1:], r.Reader.Read(frame, dst.Pix)
		r.turn.Broadcast()
	}
	return r.err
}

func (r *videoReader) wake() {
	r.turn.L.Lock()
	defer r.turn.L.Unlock()
	r.turn.Broadcast()
}
