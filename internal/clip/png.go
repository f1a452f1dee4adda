package clip

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"os"

	"github.com/splitframe/splitframe/internal/lanes"
	"github.com/splitframe/splitframe/internal/pngread"
	"github.com/splitframe/splitframe/internal/spare"
)

func sizeOf(path string) (image.Point, error) {
	file, err := os.Open(path)
	if err != nil {
		return image.Point{}, err
	}
	defer file.Close()
	config, err := png.DecodeConfig(file)
	if err != nil {
		return image.Point{}, fmt.Errorf("%s: %w", path, err)
	}
	return image.Pt(config.Width, config.Height), nil
}

// pngReader reads a sequence, any number of frames at once.
type pngReader struct {
	clip     *Clip
	decoders spare.List[decoder]
}

type decoder struct {
	pngread.Decoder
	file bytes.Buffer
}

func (r *pngReader) Read(_ context.Context, frame int, dst *image.RGBA) error {
	path, want := r.clip.Files[frame], r.clip.Size
	if size, err := sizeOf(path); err != nil {
		return err
	} else if size != want {
		return fmt.Errorf("%s is %dx%d, but %s is %dx%d", path, size.X, size.Y, r.clip.Files[0], want.X, want.Y)
	}
	d := r.decoders.Take()
	defer r.decoders.Put(d)
	img, err := d.decode(path)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	if rgb, ok := img.(*pngread.RGB); ok && rgb.Size == want {
		for y := range want.Y {
			pngread.AddAlpha(lanes.Words(dst.Pix[y*dst.Stride:][:4*want.X]), rgb.Pix[y*rgb.Stride:])
		}
	} else {
		draw.Draw(dst, dst.Rect, img, image.Point{}, draw.Src)
	}
	return nil
}

func (*pngReader) Close() {}

func (d *decoder) decode(path string) (image.Image, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	d.file.Reset()
	if _, err := d.file.ReadFrom(file); err != nil {
		return nil, err
	}
	return d.Decode(d.file.Bytes())
}
