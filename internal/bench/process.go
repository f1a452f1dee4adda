package bench

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/splitframe/splitframe/internal/bench/meter"
	"github.com/splitframe/splitframe/internal/bench/record"
)

// greetingTime is how long a program has to show that it is a bench.
const greetingTime = 20 * time.Second

// process is a subject in a worker.
type process struct {
	command  *exec.Cmd
	stop     context.CancelFunc
	requests io.WriteCloser
	replies  *json.Decoder
	stderr   bytes.Buffer
	machine  record.Machine
	frames   int
}

// programAt returns the bench program at a path, and what it says of itself.
func programAt(ctx context.Context, path string) (program, record.Machine, error) {
	if info, err := os.Stat(path); err == nil && !info.IsDir() && filepath.Base(path) == path {
		path = "." + string(filepath.Separator) + path // A bare name would be sought on PATH.
	}
	p, err := start(ctx, path)
	if err != nil {
		return nil, record.Machine{}, err
	}
	p.Close()
	return func(ctx context.Context, c record.Case) (subject, error) { return load(ctx, path, c) }, p.machine, nil
}

func load(ctx context.Context, path string, c record.Case) (*process, error) {
	p, err := start(ctx, path)
	if err != nil {
		return nil, err
	}
	if _, err := p.ask(ctx, request{Step: loadStep, Case: c}); err != nil {
		p.Close()
		return nil, err
	}
	return p, nil
}

func start(ctx context.Context, path string) (_ *process, err error) {
	life, stop := context.WithCancel(ctx)
	p := &process{command: exec.CommandContext(life, path, workerFlag), stop: stop}
	defer func() {
		if err != nil {
			p.Close()
		}
	}()
	p.command.Stderr, p.command.WaitDelay = &p.stderr, time.Second
	if p.requests, err = p.command.StdinPipe(); err != nil {
		return nil, err
	}
	out, err := p.command.StdoutPipe()
	if err != nil {
		return nil, err
	}
	p.replies = json.NewDecoder(out)
	if err := p.command.Start(); err != nil {
		return nil, err
	}
	defer time.AfterFunc(greetingTime, func() { out.Close() }).Stop()
	var greeting reply
	if err := p.replies.Decode(&greeting); err != nil || greeting.Format == 0 {
		return nil, p.failure(ctx, "is not a bench program")
	}
	if greeting.Format > record.Format {
		return nil, fmt.Errorf("%s is too much later than this bench: run that one, against this one", path)
	}
	p.machine = greeting.Machine
	return p, nil
}

func (p *process) ask(ctx context.Context, q request) (r reply, err error) {
	if err = json.NewEncoder(p.requests).Encode(q); err == nil {
		err = p.replies.Decode(&r)
	}
	switch {
	case err != nil:
		return r, p.failure(ctx, "stopped")
	case r.Error != "":
		return r, errors.New(r.Error)
	}
	return r, nil
}

// failure ends the process, and explains with what it said.
func (p *process) failure(ctx context.Context, what string) error {
	p.Close()
	if ctx.Err() != nil {
		return ctx.Err()
	}
	text := fmt.Sprintf("%s %s (%v)\n%.2000s", p.command.Path, what, p.command.ProcessState, &p.stderr)
	return errors.New(strings.TrimSpace(text))
}

// Close may be called more than once. The worker has a moment to end by itself.
func (p *process) Close() {
	defer p.stop()
	if p.command.Process != nil && p.command.ProcessState == nil {
		defer time.AfterFunc(time.Second, p.stop).Stop()
		p.requests.Close()
		_ = p.command.Wait() // failure reports its status.
	}
}

func (p *process) Warm(ctx context.Context, passes int) (record.Facts, error) {
	r, err := p.ask(ctx, request{Step: warmStep, Passes: passes})
	p.frames = len(r.Facts.Frames)
	return r.Facts, err
}

func (p *process) Pass(ctx context.Context) (meter.Pass, error) {
	r, err := p.ask(ctx, request{Step: passStep})
	if err == nil && (p.frames == 0 || len(r.Pass.Frames) != p.frames) {
		err = fmt.Errorf("%s timed %d of %d frames", p.command.Path, len(r.Pass.Frames), p.frames)
	}
	return r.Pass, err
}

func (p *process) Breakdown(ctx context.Context) (meter.Breakdown, error) {
	r, err := p.ask(ctx, request{Step: breakdownStep})
	return r.Breakdown, err
}
