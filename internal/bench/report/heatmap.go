package report

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"
	"strings"

	"github.com/splitframe/splitframe/composite"
	"github.com/splitframe/splitframe/internal/bench/meter"
	"github.com/splitframe/splitframe/region"
)

const (
	// leastHeatWidth leaves room for the key under a small frame.
	leastHeatWidth = 640
	// pictureShare is how much of the frame's brightness shows through the colours.
	pictureShare = 0.3
	// hottestShare of the pixels are at the top of the scale or past it, so that one tile cannot flatten the rest.
	hottestShare = 0.02
)

// heatColors go from cheap to costly, and grow lighter all the way.
var heatColors = [][3]float64{{10, 8, 40}, {80, 20, 120}, {190, 50, 90}, {245, 135, 25}, {255, 245, 130}}

// HeatMap colours a frame by what each part of it cost, and puts a key below.
func HeatMap(heat meter.Heat, title string) (*image.RGBA, error) {
	frame := heat.Picture.Rect
	costs := make([]float32, frame.Dx()*frame.Dy())
	for _, tile := range heat.Tiles {
		area := tile.Bounds
		for y := area.Min.Y; y < area.Max.Y; y++ {
			for x := area.Min.X; x < area.Max.X; x++ {
				costs[y*frame.Dx()+x] = float32(tile.Time) / float32(area.Dx()*area.Dy())
			}
		}
	}
	top := scaleTop(costs)

	width := max(frame.Dx(), leastHeatWidth)
	em := max(13, width/90)
	out := image.NewRGBA(image.Rect(0, 0, width, frame.Dy()+6*em))
	draw.Draw(out, out.Rect, image.NewUniform(color.RGBA{0x20, 0x22, 0x26, 0xff}), image.Point{}, draw.Src)
	for i, cost := range costs {
		x, y := i%frame.Dx(), i/frame.Dx()
		p := heat.Picture.RGBAAt(x, y)
		brightness := 0.3*float64(p.R) + 0.6*float64(p.G) + 0.1*float64(p.B)
		out.SetRGBA(x+(width-frame.Dx())/2, y, heatColor(float64(cost)/top, brightness))
	}
	return out, drawKey(out, image.Rect(em, frame.Dy()+5*em/2, width-em, frame.Dy()+4*em), em, top, title)
}

// scaleTop returns a round cost that nearly all pixels are under.
func scaleTop(costs []float32) float64 {
	sorted := slices.Sorted(slices.Values(costs))
	high := max(float64(sorted[int(float64(len(sorted))*(1-hottestShare))]), 0.001)
	step := 4 * roundStep(high/40) // The key marks quarters.
	return math.Ceil(high/step) * step
}

// heatColor returns the colour for a share of the scale, over a pixel whose brightness is up to 255.
func heatColor(share, brightness float64) color.RGBA {
	at := min(share, 1) * float64(len(heatColors)-1)
	i := min(int(at), len(heatColors)-2)
	channel := func(c int) uint8 {
		heat := heatColors[i][c] + (heatColors[i+1][c]-heatColors[i][c])*(at-float64(i))
		return uint8(heat + (brightness-heat)*pictureShare)
	}
	return color.RGBA{channel(0), channel(1), channel(2), 255}
}

func drawKey(out *image.RGBA, bar image.Rectangle, em int, top float64, title string) error {
	for x := bar.Min.X; x < bar.Max.X; x++ {
		c := heatColor(float64(x-bar.Min.X)/float64(bar.Dx()), 128)
		draw.Draw(out, image.Rect(x, bar.Min.Y, x+1, bar.Max.Y), image.NewUniform(c), image.Point{}, draw.Src)
	}
	var key composite.Frame
	write := func(text string, along float64, y int) error {
		graphic, err := composite.Text{Content: text, Size: float64(em)}.Graphic()
		at := region.Point{X: float64(bar.Min.X) + along*float64(bar.Dx()), Y: float64(y)}
		key.Overlays = append(key.Overlays, composite.Overlay{Graphic: graphic, At: at, Anchor: region.Point{X: along, Y: 0.5}, Opacity: 1})
		return err
	}
	if err := write(latin(title)+": worker nanoseconds a pixel", 0, bar.Min.Y-em*5/4); err != nil {
		return err
	}
	for along := 0.0; along <= 1; along += 0.25 {
		if err := write(fmt.Sprintf("%.4g", along*top), along, bar.Max.Y+em); err != nil {
			return err
		}
	}
	composite.Draw(out, &key)
	return nil
}

// latin replaces the characters that the embedded font may lack.
func latin(text string) string {
	return strings.Map(func(r rune) rune {
		if r > 0x17f {
			return '?'
		}
		return r
	}, oneLine(text))
}
