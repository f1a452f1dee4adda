package interrupt

import (
	"context"
	"errors"
	"io"
	"testing"
)

func TestAwaitReturnsTheResultOrStopsWaiting(t *testing.T) {
	if got, err := Await(t.Context(), func() (int, error) { return 7, io.EOF }); got != 7 || !errors.Is(err, io.EOF) {
		t.Errorf("finished work gives %v, %v", got, err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	got, err := Await(ctx, func() (int, error) {
		cancel()
		<-t.Context().Done()
		return 7, nil
	})
	if got != 0 || !errors.Is(err, context.Canceled) {
		t.Errorf("interrupted work gives %v, %v", got, err)
	}
}
