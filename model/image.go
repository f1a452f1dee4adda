package model

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"io"

	// These register the formats that decodeImage reads.
	_ "image/gif"
	_ "image/jpeg"
	_ "image/png"

	// So do these.
	_ "golang.org/x/image/bmp"
	_ "golang.org/x/image/webp"

	"golang.org/x/image/tiff"

	"github.com/splitframe/splitframe/internal/lanes"
	"github.com/splitframe/splitframe/internal/pngread"
)

var errNoPixels = errors.New("the image has no pixels")

// decodeImage decodes a PNG, JPEG, WebP, BMP, TIFF, GIF or TGA image, known by its contents. The
// result has its top left at (0, 0).
func decodeImage(data []byte) (*image.NRGBA, error) {
	if _, err := imageTexels(inMemory(data)); err != nil {
		return nil, err
	}
	img, format, err := decodeAny(data)
	if err != nil {
		return nil, fmt.Errorf("the image is damaged or cut short: %w", err)
	}
	if img.Bounds().Empty() {
		return nil, errNoPixels
	}
	if format == "webp" {
		switch src := img.(type) {
		case *image.YCbCr:
			return fromLossyWebP(src, nil, 0), nil
		case *image.NYCbCrA:
			return fromLossyWebP(&src.YCbCr, src.A, src.AStride), nil
		}
	}
	return toNRGBA(img), nil
}

// decodeAny is image.Decode with our own decoders: a faster one for PNG, and one for TGA, which has no signature to register.
func decodeAny(data []byte) (img image.Image, format string, err error) {
	if pngread.Is(data) {
		img, err = new(pngread.Decoder).Decode(data)
		return img, "png", err
	}
	img, format, err = image.Decode(bytes.NewReader(data))
	if header, isTGA := readTGAHeader(data); isTGA && errors.Is(err, image.ErrFormat) {
		img, err = header.decode(data)
	}
	return img, format, err
}

// imageConfig reads no more of an image than its header.
func imageConfig(from *io.SectionReader) (image.Config, error) {
	// A JPEG's size comes after its metadata, which is far less than this. Its decoder would search junk to the end.
	const farthestHeader = 128 << 20
	head, err := readPart(from, 0, tgaHeaderBytes)
	if err != nil {
		return image.Config{}, err
	}
	// A TIFF's header may come last, and image.DecodeConfig would hold all that is before it.
	if bytes.HasPrefix(head, []byte("II*\x00")) || bytes.HasPrefix(head, []byte("MM\x00*")) {
		return tiff.DecodeConfig(from)
	}
	config, _, err := image.DecodeConfig(io.NewSectionReader(from, 0, farthestHeader))
	if header, isTGA := readTGAHeader(head); isTGA && errors.Is(err, image.ErrFormat) {
		return image.Config{Width: int(header.Width), Height: int(header.Height)}, nil
	}
	return config, err
}

// imageTexels checks an image's header, and returns its width times its height.
func imageTexels(from *io.SectionReader) (int, error) {
	config, err := imageConfig(from)
	switch {
	case errors.Is(err, image.ErrFormat):
		return 0, errors.New("not a PNG, JPEG, WebP, BMP, TIFF, GIF or TGA image; convert it to PNG")
	case err != nil:
		return 0, fmt.Errorf("the image is damaged or cut short: %w", err)
	case config.Width > maxImageSide || config.Height > maxImageSide:
		return 0, fmt.Errorf("the image is %d×%d: %w", config.Width, config.Height, overLimit("pixels on a side", maxImageSide))
	case config.Width < 1 || config.Height < 1:
		return 0, errNoPixels
	}
	return config.Width * config.Height, nil
}

// toNRGBA may reuse the image's memory. It avoids image/draw's general path, which is slow, and which
// loses the colour of clear pixels that an opaque material still shows.
func toNRGBA(img image.Image) *image.NRGBA {
	bounds := img.Bounds()
	size := image.Rectangle{Max: bounds.Size()}
	switch src := img.(type) {
	case *image.NRGBA:
		if src.Stride == 4*size.Dx() {
			return &image.NRGBA{Pix: src.Pix[:src.Stride*size.Dy()], Stride: src.Stride, Rect: size}
		}
	case *pngread.RGB:
		dst := image.NewNRGBA(size)
		for y := range size.Dy() {
			pngread.AddAlpha(lanes.Words(dst.Pix[y*dst.Stride:][:dst.Stride]), src.Pix[y*src.Stride:])
		}
		return dst
	case *image.RGBA:
		if src.Opaque() {
			return toNRGBA((*image.NRGBA)(src))
		}
	case *image.YCbCr, *image.Gray, *image.CMYK:
		opaque := image.NewRGBA(size)
		draw.Draw(opaque, size, src, bounds.Min, draw.Src)
		return (*image.NRGBA)(opaque)
	case *image.Paletted:
		var palette [256]color.NRGBA
		for i, c := range src.Palette[:min(len(src.Palette), len(palette))] {
			palette[i] = color.NRGBAModel.Convert(c).(color.NRGBA)
		}
		return paint(bounds, func(x, y int) color.NRGBA { return palette[src.Pix[src.PixOffset(x, y)]] })
	case *image.NRGBA64:
		return paint(bounds, func(x, y int) color.NRGBA {
			p := src.Pix[src.PixOffset(x, y):]
			return color.NRGBA{p[0], p[2], p[4], p[6]}
		})
	}
	dst := image.NewNRGBA(size)
	draw.Draw(dst, size, img, bounds.Min, draw.Src)
	return dst
}

func paint(bounds image.Rectangle, at func(x, y int) color.NRGBA) *image.NRGBA {
	dst := image.NewNRGBA(image.Rectangle{Max: bounds.Size()})
	pix := dst.Pix
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		for x := bounds.Min.X; x < bounds.Max.X; x++ {
			c := at(x, y)
			pix[0], pix[1], pix[2], pix[3], pix = c.R, c.G, c.B, c.A, pix[4:]
		}
	}
	return dst
}

// fromLossyWebP converts from BT.601 with luma from 16 to 235. The decoder labels its planes as
// JPEG's, whose range is 0 to 255, and so image/draw would wash the colours out.
func fromLossyWebP(src *image.YCbCr, alpha []byte, alphaStride int) *image.NRGBA {
	level := func(fixed int) uint8 { return uint8(min(max((fixed+1<<15)>>16, 0), 255)) }
	return paint(src.Rect, func(x, y int) color.NRGBA {
		chroma := src.COffset(x, y)
		luma, cb, cr := 76309*(int(src.Y[src.YOffset(x, y)])-16), int(src.Cb[chroma])-128, int(src.Cr[chroma])-128
		c := color.NRGBA{level(luma + 104597*cr), level(luma - 25675*cb - 53279*cr), level(luma + 132201*cb), 255}
		if alpha != nil {
			c.A = alpha[y*alphaStride+x]
		}
		return c
	})
}
