package clip

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/splitframe/splitframe/internal/fastpng"
	"github.com/splitframe/splitframe/internal/frames"
)

// findPattern returns the pattern of the one numbered sequence in a folder.
func findPattern(dir string) (frames.Pattern, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return frames.Pattern{}, err
	}
	numbered := regexp.MustCompile(`^(.*?)(\d+)(\D*\.(?i:png))$`)
	var found []frames.Pattern
	lengths := map[frames.Pattern]int{}
	digits := map[frames.Pattern]int{}
	for _, entry := range entries {
		match := numbered.FindStringSubmatch(entry.Name())
		if match == nil || strings.HasPrefix(entry.Name(), ".") {
			continue
		}
		p := frames.Pattern{Dir: dir, Prefix: match[1], Suffix: match[3]}
		if lengths[p]++; lengths[p] == 1 {
			found, digits[p] = append(found, p), len(match[2])
		}
		digits[p] = min(digits[p], len(match[2]))
	}
	if len(found) > 1 { // A lone picture beside a sequence is no rival to it.
		if sequences := slices.DeleteFunc(slices.Clone(found), func(p frames.Pattern) bool { return lengths[p] == 1 }); len(sequences) > 0 {
			found = sequences
		}
	}
	for i, p := range found {
		found[i].Digits = digits[p]
	}
	switch len(found) {
	case 0:
		return frames.Pattern{}, fmt.Errorf("%s holds no numbered PNG files", dir)
	case 1:
		return found[0], nil
	}
	return frames.Pattern{}, fmt.Errorf("%s holds several sequences: name one, such as %s or %s", dir, found[0], found[1])
}

// openSequence takes the files that were made from the same inputs as the first.
func openSequence(pattern frames.Pattern) (*Clip, error) {
	numbers, err := pattern.Find()
	if err != nil {
		return nil, err
	}
	if len(numbers) == 0 {
		return nil, fmt.Errorf("no file matches %s", pattern)
	}
	c := &Clip{First: numbers[0]}
	var first frames.Stamp
	for i, n := range numbers {
		text, err := fastpng.ReadText(pattern.Path(n), frames.StampKey)
		stamp := frames.ParseStamp(text)
		if i == 0 {
			first = stamp
		}
		switch next := c.First + len(c.Files); {
		case i > 0 && first.Count > 0 && n-c.First >= first.Count-first.Frame && stamp.Inputs != first.Inputs:
			c.LeftOver = append(c.LeftOver, n)
		case err != nil:
			return nil, err
		case stamp.Inputs != first.Inputs && modified(pattern.Path(n)).Before(modified(c.Files[0])):
			c.LeftOver = append(c.LeftOver, n)
		case stamp.Inputs != first.Inputs:
			return nil, mixed(pattern.Path(n), c.Files[0])
		case n == next:
			c.Files = append(c.Files, pattern.Path(n))
		case len(c.LeftOver) > 0:
			return nil, mixed(pattern.Path(c.LeftOver[0]), c.Files[0])
		default:
			return nil, fmt.Errorf("%s is missing from its sequence", pattern.Path(next))
		}
	}
	c.Count, c.SceneCount, c.Transparent = len(c.Files), first.Count, first.Transparent
	_ = c.Rate.UnmarshalText([]byte(first.Rate)) // Without a stamp the rate stays unknown.
	c.Size, err = sizeOf(c.Files[0])
	return c, err
}

func mixed(path, first string) error {
	return fmt.Errorf("%s was made from other inputs than %s: render again with --resume", path, first)
}

func modified(path string) time.Time {
	info, err := os.Stat(path)
	if err != nil {
		return time.Time{}
	}
	return info.ModTime()
}
