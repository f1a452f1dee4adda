package job

import (
	"context"
	"image"
	"sync"
)

// slot is a buffer and the frame that it holds.
type slot struct {
	frame int
	img   *image.RGBA
	// ready gets a value when the frame is finished.
	ready chan struct{}
}

// queue hands out frames in order, each with one of a fixed number of buffers.
type queue struct {
	size image.Point
	// held has a value for each slot in use, and taken has those slots in order, if order matters.
	held  chan struct{}
	taken chan *slot

	mu      sync.Mutex
	pending []int
	free    []*slot // A stack, so that the buffer most likely to be in the cache is used next.
}

func newQueue(list []int, size image.Point, buffers int, ordered bool) *queue {
	q := &queue{size: size, pending: list, held: make(chan struct{}, buffers)}
	if ordered {
		q.taken = make(chan *slot, buffers)
	}
	return q
}

// take waits for a buffer and returns it with the next frame, or nil when there are no more.
func (q *queue) take(ctx context.Context) (*slot, error) {
	select {
	case q.held <- struct{}{}:
	case <-ctx.Done():
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	q.mu.Lock()
	defer q.mu.Unlock()
	if len(q.pending) == 0 {
		<-q.held
		return nil, nil
	}
	if len(q.free) == 0 {
		q.free = append(q.free, &slot{img: image.NewRGBA(image.Rectangle{Max: q.size}), ready: make(chan struct{}, 1)})
	}
	s := q.free[len(q.free)-1]
	s.frame, q.pending, q.free = q.pending[0], q.pending[1:], q.free[:len(q.free)-1]
	if q.taken != nil {
		q.taken <- s
	}
	return s, nil
}

// oldest waits until the earliest frame that it has not yet returned is finished.
func (q *queue) oldest(ctx context.Context) (*slot, error) {
	select {
	case s := <-q.taken:
		select {
		case <-s.ready:
			return s, nil
		case <-ctx.Done():
		}
	case <-ctx.Done():
	}
	return nil, ctx.Err()
}

func (q *queue) release(s *slot) {
	q.mu.Lock()
	q.free = append(q.free, s)
	q.mu.Unlock()
	<-q.held
}
