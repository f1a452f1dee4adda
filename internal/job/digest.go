package job

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"io/fs"
	"os"
)

// Digest sums up settings and the contents of files, for Source.Inputs. The files' names and times
// do not count, so a project may be moved, or mounted elsewhere on each machine of a farm.
func Digest(settings string, paths ...string) (string, error) {
	return digest(func(path string) (fs.File, error) { return os.Open(path) }, settings, paths)
}

// DigestFS is Digest for files that are not on disk.
func DigestFS(files fs.FS, settings string, paths ...string) (string, error) {
	return digest(files.Open, settings, paths)
}

func digest(open func(string) (fs.File, error), settings string, paths []string) (string, error) {
	sum := sha256.New()
	fmt.Fprintf(sum, "%q", settings)
	for _, path := range paths {
		file, err := open(path)
		if err != nil {
			return "", err
		}
		length, err := io.Copy(sum, file)
		file.Close()
		if err != nil {
			return "", err
		}
		fmt.Fprintf(sum, "\x00%d\x00", length)
	}
	return hex.EncodeToString(sum.Sum(nil)[:16]), nil
}
