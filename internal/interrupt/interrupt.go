// Package interrupt stops the commands when they are asked to.
package interrupt

import (
	"context"
	"os"
	"os/signal"
	"syscall"
)

// Context ends at Ctrl-C, SIGTERM or a hangup. A second signal ends the program at once.
func Context() (context.Context, context.CancelFunc) {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // Listening for it would undo nohup.
		signals = append(signals, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), signals...)
	context.AfterFunc(ctx, stop)
	return ctx, stop
}

// Await returns what work does, or as soon as ctx ends, its cause. The work then runs on unheeded,
// so it must leave nothing to clean up when the program exits.
func Await[T any](ctx context.Context, work func() (T, error)) (T, error) {
	var value T
	done := make(chan error, 1)
	go func() {
		var err error
		value, err = work()
		done <- err
	}()
	select {
	case err := <-done:
		return value, err
	case <-ctx.Done():
		var none T
		return none, context.Cause(ctx)
	}
}
