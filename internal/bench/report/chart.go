package report

import (
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/splitframe/splitframe/internal/bench/meter"
	"github.com/splitframe/splitframe/internal/bench/record"
)

//go:embed chart.svg
var chartTemplate string

// The chart's measures, in pixels. letterWidth is generous, since the viewer picks the font.
const (
	chartMargin = 20
	plotWidth   = 600
	valueWidth  = 150
	rowHeight   = 26
	sceneGap    = 10
	letterWidth = 7.2
)

// stageColors follow the order of stages. They stay apart for colour-blind readers.
var stageColors = []string{"#882255", "#cc6677", "#ddaa33", "#44aa99", "#3366aa", "#88ccee", "#332288", "#999933", "#aa4499", "#117733"}

const plainColor = "#8a8f98"

// chart is what chart.svg draws.
type chart struct {
	Width, Height, Left, Top, Bottom float64
	Machine                          string
	Legend                           []chartMark
	Ticks                            []chartMark
	Bars                             []chartBar
}

type chartMark struct {
	X, Y, Width float64
	Text, Color string
}

type chartBar struct {
	Y, Low, High float64
	Name         string
	Parts        []chartMark
	Value        chartMark
}

// Chart writes an SVG picture of each row's wall time a pixel, divided into stages.
func Chart(w io.Writer, run *record.Run) error {
	c := chart{Machine: oneLine(run.Machine.String())}
	longest := 0.0
	for _, r := range run.Results {
		c.Left = max(c.Left, chartMargin+textWidth(r.Name)+10)
		longest = max(longest, r.Wall.Median, r.Wall.High)
	}
	c.Width = max(c.Left+plotWidth+valueWidth, 2*chartMargin+textWidth(c.Machine))
	names := stageNames(run.Results)
	c.Top = c.addLegend(names) + 20

	step := roundStep(longest / 6)
	steps := math.Ceil(longest / step)
	scale := plotWidth / (steps * step)
	for i := 0.0; i <= steps; i++ {
		c.Ticks = append(c.Ticks, chartMark{X: c.Left + i*step*scale, Text: fmt.Sprintf("%.4g", i*step)})
	}
	c.Bottom = c.Top
	for i, r := range run.Results {
		if i > 0 && r.Case.Scene != run.Results[i-1].Case.Scene {
			c.Bottom += sceneGap
		}
		c.addBar(&r, names, scale)
	}
	c.Height = c.Bottom + 36

	svg, err := template.New("chart").Parse(chartTemplate)
	if err != nil {
		return err
	}
	return svg.Execute(w, c)
}

// addLegend returns where its last line is.
func (c *chart) addLegend(names []string) (y float64) {
	x, y := float64(chartMargin), 76.0
	for i, name := range names {
		text := strings.TrimPrefix(name, meter.OverlayPrefix)
		width := textWidth(text) + 32
		if x+width > c.Width {
			x, y = chartMargin, y+20
		}
		c.Legend = append(c.Legend, chartMark{X: x, Y: y, Text: text, Color: stageColors[i%len(stageColors)]})
		x += width
	}
	return y
}

func (c *chart) addBar(r *record.Result, names []string, scale float64) {
	length := r.Wall.Median * scale
	bar := chartBar{
		Y: c.Bottom + rowHeight/2, Name: oneLine(r.Name), Low: c.Left + r.Wall.Low*scale, High: c.Left + r.Wall.High*scale,
		Value: chartMark{
			X:    c.Left + max(length, r.Wall.High*scale) + 8,
			Text: fmt.Sprintf("%s  (%s ms)", figure(r.Wall.Median), figure(r.Milliseconds(r.Wall.Median))),
		},
	}
	// The medians of the stages need not add up to that of the frame.
	sum, x := 0.0, c.Left
	for _, stage := range r.Stages {
		sum += stage.Wall.Median
	}
	if sum == 0 {
		bar.Parts = []chartMark{{X: x, Width: length, Color: plainColor, Text: bar.Name}}
	} else {
		for _, stage := range r.Stages {
			part := chartMark{
				X: x, Width: length * stage.Wall.Median / sum, Color: stageColors[slices.Index(names, stage.Name)%len(stageColors)],
				Text: fmt.Sprintf("%s: %s ns", stage.Name, figure(stage.Wall.Median)),
			}
			bar.Parts, x = append(bar.Parts, part), x+part.Width
		}
	}
	c.Bars, c.Bottom = append(c.Bars, bar), c.Bottom+rowHeight
}

func textWidth(text string) float64 {
	return math.Ceil(letterWidth * float64(utf8.RuneCountInString(text)))
}

// roundStep returns the least of 1, 2 and 5 times a power of ten that is at least v.
func roundStep(v float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(v)))
	for _, factor := range []float64{1, 2, 5} {
		if factor*power >= v {
			return factor * power
		}
	}
	return 10 * power
}
