package composite_test

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"log"

	"github.com/splitframe/splitframe/composite"
	"github.com/splitframe/splitframe/region"
)

func filled(c color.Color) *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, 640, 360))
	draw.Draw(img, img.Rect, image.NewUniform(c), image.Point{}, draw.Src)
	return img
}

func ExampleSplit() {
	one, two := filled(color.RGBA{200, 0, 0, 255}), filled(color.RGBA{0, 0, 200, 255})
	frame := image.NewRGBA(one.Rect)

	split := composite.Split{P1: region.Point{X: 0.2, Y: 0.6}, P2: region.Point{X: 0.8, Y: 0.4}, Thickness: 3}
	if err := split.Draw(frame, one, two); err != nil {
		log.Fatal(err)
	}
	fmt.Println(frame.At(0, 180), frame.At(320, 180), frame.At(639, 180))
	// Output: {200 0 0 255} {0 0 0 255} {0 0 200 255}
}

func ExampleDraw() {
	frame, inset := filled(color.Black), filled(color.White)

	title, err := composite.Text{Content: "Round 2", Size: 64, Outline: 3}.Graphic()
	if err != nil {
		log.Fatal(err)
	}
	corner := region.Region{region.Rect(image.Rect(480, 0, 640, 90))}
	composite.Draw(frame, &composite.Frame{
		Views:    []composite.View{{Image: inset, Region: corner}},
		Effects:  []composite.Effect{{Kind: composite.Tint, Region: corner, Strength: 1}},
		Overlays: []composite.Overlay{{Graphic: title, At: region.Point{X: 320, Y: 180}, Anchor: region.Point{X: 0.5, Y: 0.5}, Opacity: 1}},
	})
	fmt.Println(frame.At(0, 0), frame.At(639, 0))
	// Output: {0 0 0 255} {255 153 153 255}
}
