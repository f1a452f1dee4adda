// Package frames says which frames a job covers, how fast they play and what their files are called.
package frames

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Parse reads a list such as "0-59,90,120-:10" for a scene of count frames. Ranges include both ends,
// an open range runs to the last frame, and ":N" or "xN" takes every Nth. The empty list means all.
// The result is sorted, has no repeats and is never empty.
func Parse(list string, count int) ([]int, error) {
	if list == "" {
		list = "0-"
	}
	item := regexp.MustCompile(`^(\d+)(?:\s*(-)\s*(\d*)(?:\s*[:xX]\s*(\d+))?)?$`)
	var numbers []int
	for part := range strings.SplitSeq(list, ",") {
		match := item.FindStringSubmatch(strings.TrimSpace(part))
		if match == nil {
			return nil, fmt.Errorf("frames %q: want numbers and ranges such as 7, 0-59, 60- or 0-119:10, with commas between", list)
		}
		first := number(match[1], 0)
		last, step := first, min(number(match[4], 1), count)
		if match[2] != "" {
			last = number(match[3], max(first, count-1))
		}
		switch {
		case max(first, last) >= count:
			return nil, fmt.Errorf("frames %q: the last frame is %d, counting from 0", list, count-1)
		case first > last:
			return nil, fmt.Errorf("frames %q: %d-%d runs backwards", list, first, last)
		case step == 0:
			return nil, fmt.Errorf("frames %q: a step is at least 1", list)
		}
		for n := first; n <= last; n += step {
			numbers = append(numbers, n)
		}
		if len(numbers) > 2*count { // Overlapping ranges must not pile up.
			numbers = tidy(numbers)
		}
	}
	return tidy(numbers), nil
}

func tidy(numbers []int) []int {
	slices.Sort(numbers)
	return slices.Compact(numbers)
}

// number reads digits. Too many of them give the greatest int, which is past any last frame.
func number(digits string, absent int) int {
	if digits == "" {
		return absent
	}
	n, _ := strconv.Atoi(digits)
	return n
}

// Format writes sorted numbers as a list that Parse reads, cut short after a few ranges.
func Format(numbers []int) string {
	const mostRanges = 6
	var parts []string
	for len(numbers) > 0 {
		if len(parts) == mostRanges {
			return strings.Join(parts, ",") + ",..."
		}
		run := 1
		for run < len(numbers) && numbers[run] == numbers[0]+run {
			run++
		}
		part := strconv.Itoa(numbers[0])
		if run > 1 {
			part += "-" + strconv.Itoa(numbers[run-1])
		}
		parts, numbers = append(parts, part), numbers[run:]
	}
	return strings.Join(parts, ",")
}

// Counted returns "1 frame" or "N frames".
func Counted(n int) string {
	if n == 1 {
		return "1 frame"
	}
	return strconv.Itoa(n) + " frames"
}

// Shard is one of Count equal parts of a job, counted from 0. The zero value is the whole job.
type Shard struct{ Index, Count int }

// UnmarshalText reads "I/N".
func (s *Shard) UnmarshalText(text []byte) error {
	before, after, _ := strings.Cut(string(text), "/")
	index, indexErr := strconv.Atoi(before)
	count, countErr := strconv.Atoi(after)
	if indexErr != nil || countErr != nil || index < 0 || index >= count {
		return fmt.Errorf("%q is not I/N with I from 0 to N-1: three shards are 0/3, 1/3 and 2/3", text)
	}
	*s = Shard{index, count}
	return nil
}

// Of returns the shard's part of a list. Shards take turns, so that a costly shot is shared by all.
func (s Shard) Of(numbers []int) []int {
	if s.Count <= 1 {
		return numbers
	}
	var part []int
	for i, n := range numbers {
		if i%s.Count == s.Index {
			part = append(part, n)
		}
	}
	return part
}
