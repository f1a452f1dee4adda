package job

import (
	"context"
	"image"
	"runtime"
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

// collectEvery is the frames between garbage collections. A frame leaves a few kilobytes, which Go
// would let pile up to the size of the scene and the buffers, so that memory grew with a long job.
const collectEvery = 100

// delivery is a list of frames on their way to a sink.
type delivery struct {
	draw  DrawFunc
	to    sink
	queue *queue
	total int

	mu       sync.Mutex
	done     int
	progress func(done, total int)
}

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
	d := &delivery{
		draw: draw, to: to, total: len(list), progress: progress,
		queue: newQueue(list, src.Size, workers+spareBuffers, to.write != nil),
	}
	if progress != nil {
		progress(0, d.total)
	}
	for range workers {
		group.Go(func() error { return d.work(ctx) })
	}
	if to.write != nil {
		group.Go(func() error { return d.writeInOrder(ctx) })
	}
	err = group.Wait()
	report.Drawn = d.done
	return err
}

func (d *delivery) work(ctx context.Context) error {
	for {
		s, err := d.queue.take(ctx)
		if s == nil {
			return err
		}
		if err = d.draw(ctx, s.frame, s.img); err == nil && d.to.encode != nil {
			err = d.to.encode(s.frame, s.img)
		}
		switch {
		case err != nil:
			return err
		case d.to.write != nil:
			s.ready <- struct{}{}
		default:
			d.finish(s)
		}
	}
}

func (d *delivery) writeInOrder(ctx context.Context) error {
	for range d.total {
		s, err := d.queue.oldest(ctx)
		if err == nil {
			err = d.to.write(s.img)
		}
		if err != nil {
			return err
		}
		d.finish(s)
	}
	return nil
}

func (d *delivery) finish(s *slot) {
	d.queue.release(s)
	d.mu.Lock()
	d.done++
	collect := d.done%collectEvery == 0
	if d.progress != nil {
		d.progress(d.done, d.total)
	}
	d.mu.Unlock()
	if collect {
		runtime.GC()
	}
}
