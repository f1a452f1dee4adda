package job

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"os"
)

// Digest sums up settings and the contents of files, for Source.Inputs. The files' names and times
// do not count, so a project may be moved, or mounted elsewhere on each machine of a farm.
func Digest(settings string, paths ...string) (string, error) {
	sum := sha256.New()
	fmt.Fprintf(sum, "%q", settings)
	for _, path := range paths {
		file, err := os.Open(path)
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
