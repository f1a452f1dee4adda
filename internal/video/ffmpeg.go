// Package video writes and reads video files through a pipe to the ffmpeg program.
package video

import (
	"context"
	"fmt"
	"os/exec"
	"strings"
	"time"
)

// process is a run of ffmpeg or ffprobe.
type process struct {
	*exec.Cmd
	name string
	said tail
}

// command prepares a run that is killed when ctx ends.
func command(ctx context.Context, name string, args ...string) (*process, error) {
	path, err := exec.LookPath(name)
	if err != nil {
		return nil, fmt.Errorf("video needs %s, which is not on PATH: install ffmpeg (apt install ffmpeg, brew install ffmpeg, winget install ffmpeg), or use PNG frames", name)
	}
	p := &process{Cmd: exec.CommandContext(ctx, path, append([]string{"-hide_banner", "-loglevel", "error"}, args...)...), name: name}
	p.Stderr = &p.said
	p.WaitDelay = time.Second // A wrapper script's child may hold standard error open.
	return p, nil
}

// explain adds the program's own message to the error of a finished run.
func (p *process) explain(err error) error {
	if err == nil {
		return nil
	}
	if said := strings.TrimSpace(string(p.said)); said != "" {
		return fmt.Errorf("%s failed (%w):\n%s", p.name, err, said)
	}
	return fmt.Errorf("%s failed (%w)", p.name, err)
}

// input gives the arguments that open a local file, whatever its name looks like and whatever it refers to.
func input(path string) []string { return []string{"-protocol_whitelist", "file", "-i", local(path)} }

// local stops a name from being read as an option or a protocol.
func local(path string) string { return "file:" + path }

// tail keeps the end of what is written to it.
type tail []byte

func (t *tail) Write(data []byte) (int, error) {
	const most = 4096
	*t = append(*t, data...)
	*t = (*t)[max(0, len(*t)-most):]
	return len(data), nil
}
