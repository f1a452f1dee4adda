// Package report shows a run: as tables, in benchstat's format, as JSON, as a chart and as a heat map.
package report

import (
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/splitframe/splitframe/internal/bench/record"
)

// Writer writes a run in one format.
type Writer func(io.Writer, *record.Run) error

// JSON writes the stored format.
func JSON(w io.Writer, run *record.Run) error {
	data, err := run.JSON()
	if err == nil {
		_, err = w.Write(data)
	}
	return err
}

// stageNames lists the stages of all results, in the order of drawing.
func stageNames(results []record.Result) (names []string) {
	for _, r := range results {
		for _, stage := range r.Stages {
			if !slices.Contains(names, stage.Name) {
				names = append(names, stage.Name)
			}
		}
	}
	return names
}

// figure writes a number to three digits, or to a thousandth if it is small.
func figure(v float64) string {
	decimals := 0
	for limit := 99.95; decimals < 3 && math.Abs(v) < limit; limit /= 10 {
		decimals++
	}
	return strconv.FormatFloat(v, 'f', decimals, 64)
}

// oneLine keeps a name from breaking a line or a column, or steering a terminal.
func oneLine(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}
