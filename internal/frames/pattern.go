package frames

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Pattern names the files of a sequence: in Dir, Prefix, a number of at least Digits digits, and Suffix.
type Pattern struct {
	Dir, Prefix, Suffix string
	Digits              int
}

// InFolder returns the pattern of frames that are written to a plain folder.
func InFolder(dir string) Pattern { return Pattern{Dir: dir, Suffix: ".png", Digits: 5} }

// ParsePattern reads a path whose file name holds %d or %0Nd. Every other % is plain text.
func ParsePattern(path string) (p Pattern, ok bool) {
	dir, name := filepath.Split(path)
	match := regexp.MustCompile(`^(.*)%0?(\d?)d(.*)$`).FindStringSubmatch(name)
	if match == nil {
		return Pattern{}, false
	}
	return Pattern{Dir: filepath.Clean(dir), Prefix: match[1], Digits: number(match[2], 1), Suffix: match[3]}, true
}

// Path returns the file of frame n.
func (p Pattern) Path(n int) string { return filepath.Join(p.Dir, p.name(n)) }

func (p Pattern) name(n int) string { return fmt.Sprintf("%s%0*d%s", p.Prefix, p.Digits, n, p.Suffix) }

func (p Pattern) String() string {
	verb := "%d"
	if p.Digits > 1 {
		verb = fmt.Sprintf("%%0%dd", p.Digits)
	}
	return filepath.Join(p.Dir, p.Prefix+verb+p.Suffix)
}

// Number returns the frame that a file name stands for, if the pattern gives that name.
func (p Pattern) Number(name string) (n int, ok bool) {
	n, err := strconv.Atoi(strings.TrimSuffix(strings.TrimPrefix(name, p.Prefix), p.Suffix))
	return n, err == nil && n >= 0 && p.name(n) == name
}

// Find returns the frames whose files exist, in order.
func (p Pattern) Find() ([]int, error) {
	entries, err := os.ReadDir(p.Dir)
	var found []int
	for _, entry := range entries {
		if n, ok := p.Number(entry.Name()); ok {
			found = append(found, n)
		}
	}
	slices.Sort(found)
	return found, err
}
