package video

import (
	"os"

	"golang.org/x/sys/unix"
)

// widen enlarges a pipe from 64 KB to the 1 MB that any user may ask for, so that a frame crosses it
// in few context switches. The pipe works all the same if that is refused.
func widen(pipe *os.File) {
	if raw, err := pipe.SyscallConn(); err == nil {
		_ = raw.Control(func(fd uintptr) { _, _ = unix.FcntlInt(fd, unix.F_SETPIPE_SZ, 1<<20) })
	}
}
