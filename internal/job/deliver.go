package job

import (
	"context"
	"image"
	"sync"

	"golang.org/x/sync/errgroup"
)

// sink takes finished frames. Either function may be nil.
type sink struct {
	// encode runs on the worker that drew the frame, while it is still in that CPU's cache.
	encode func(frame int, img *image.RGBA) error
	// write runs for one frame at a time, in order.
	write func(img *image.RGBA) error
}

// spareBuffers lets workers run ahead of a frame that is slow to draw or to write. It bounds memory.
const spareBuffers = 2

// deliver draws one frame on each worker, which needs no locks inside a frame. With fewer frames
// than workers, all workers share each frame.
func deliver(ctx context.Context, src Source, list []int, to sink, progress func(done, total int), report *Report) error {
	if len(list) == 0 {
		return nil
	}
	workers, threads := report.Workers, 1
	if len(list) < workers {
		workers, threads = 1, workers
	}
	group, ctx := errgroup.WithContext(ctx)
	draw, err := src.Start(ctx, list, threads)
	if err != nil {
		return err
	}
	var counting sync.Mutex
	count := func(frames int) {
		counting.Lock()
		defer counting.Unlock()
		if report.Drawn += frames; progress != nil {
			progress(report.Drawn, len(list))
		}
	}
	count(0)

	q := newQueue(list, src.Size, workers+spareBuffers, to.write != nil)
	for range workers {
		group.Go(func() error {
			for {
				s, err := q.take(ctx)
				if s == nil {
					return err
				}
				if err = draw(ctx, s.frame, s.img); err == nil && to.encode != nil {
					err = to.encode(s.frame, s.img)
				}
				if err != nil {
					return err
				}
				if to.write != nil {
					s.ready <- struct{}{}
					continue
				}
				q.release(s)
				count(1)
			}
		})
	}
	if to.write != nil {
		group.Go(func() error {
			for range list {
				s, err := q.oldest(ctx)
				if err == nil {
					err = to.write(s.img)
				}
				if err != nil {
					return err
				}
				q.release(s)
				count(1)
			}
			return nil
		})
	}
	return group.Wait()
}
