package model

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/draw"

	// These register the formats that DecodeImage reads.
	_ "image/gif"
	_ "image/jpeg"
	_ "image/png"

	_ "golang.org/x/image/bmp"
	_ "golang.org/x/image/tiff"
	_ "golang.org/x/image/webp"
)

// DecodeImage decodes a PNG, JPEG, WebP, BMP, TIFF or GIF image, known by its contents. The result
// has its top left at (0, 0).
func DecodeImage(data []byte) (*image.NRGBA, error) {
	if _, err := imageTexels(data); err != nil {
		return nil, err
	}
	img, _, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("the image is damaged or cut short: %w", err)
	}
	return toNRGBA(img), nil
}

// imageTexels checks an image's header, and returns its width times its height.
func imageTexels(data []byte) (int, error) {
	config, _, err := image.DecodeConfig(bytes.NewReader(data))
	switch {
	case errors.Is(err, image.ErrFormat):
		return 0, errors.New("not a PNG, JPEG, WebP, BMP, TIFF or GIF image; convert it to PNG")
	case err != nil:
		return 0, fmt.Errorf("the image is damaged or cut short: %w", err)
	case config.Width > maxImageSide || config.Height > maxImageSide:
		return 0, fmt.Errorf("the image is %d×%d: %w", config.Width, config.Height, overLimit("pixels on a side", maxImageSide))
	case config.Width < 1 || config.Height < 1:
		return 0, errors.New("the image has no pixels")
	}
	return config.Width * config.Height, nil
}

func toNRGBA(img image.Image) *image.NRGBA {
	dst := image.NewNRGBA(image.Rectangle{Max: img.Bounds().Size()})
	draw.Draw(dst, dst.Rect, img, img.Bounds().Min, draw.Src)
	return dst
}
