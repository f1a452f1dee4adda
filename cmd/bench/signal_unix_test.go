//go:build unix

package main

import (
	"bufio"
	"io"
	"os/exec"
	"strings"
	"syscall"
	"testing"
)

func TestAHangupStopsBenchExceptUnderNohup(t *testing.T) {
	for prefix, want := range map[string]int{"": 2, "nohup": 0} {
		args := strings.Fields(prefix + " bench fill --size 64x36 --repeats 3")
		command := exec.CommandContext(t.Context(), args[0], args[1:]...)
		pipe, err := command.StderrPipe()
		if err == nil {
			err = command.Start()
		}
		if err != nil {
			t.Fatal(err)
		}
		stderr := bufio.NewReader(pipe)
		first, _ := stderr.ReadString('\n') // It listens for signals before it reports any progress.
		if err := command.Process.Signal(syscall.SIGHUP); err != nil {
			t.Fatal(err)
		}
		rest, _ := io.ReadAll(stderr)
		if err := command.Wait(); command.ProcessState.ExitCode() != want {
			t.Errorf("%v: got %v, want status %d\n%s%s", args, err, want, first, rest)
		}
	}
}
