package model

import (
	"cmp"
	"crypto/sha256"
	"image"
	"runtime"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/splitframe/splitframe/world"
)

// picture is an image whose header has been checked. It is decoded when it is first wanted.
type picture struct {
	texels int
	decode func() (*image.NRGBA, error)
}

// picture returns the one picture for an image's bytes. Packs of models embed the same atlas in each.
func (l *Loader) picture(data []byte) (*picture, error) {
	sum := sha256.Sum256(data)
	return l.picturesBySum.get(string(sum[:]), func() (*picture, error) {
		texels, err := imageTexels(data)
		return &picture{texels, sync.OnceValues(func() (*image.NRGBA, error) { return DecodeImage(data) })}, err
	})
}

func (l *Loader) pictureAt(path string) (*picture, error) {
	return l.picturesByPath.get(path, func() (*picture, error) {
		data, err := l.read(path)
		if err != nil {
			return nil, err
		}
		p, err := l.picture(data)
		if err != nil {
			return nil, inFile(path, err)
		}
		return p, nil
	})
}

// imageRequest is a picture that a model wants, and the textures that are to receive it.
type imageRequest struct {
	name     string
	picture  *picture
	textures []*world.Texture
}

// imageQueue gathers a model's images, so that their total size is checked before any is decoded.
type imageQueue struct {
	requests []*imageRequest
	byImage  map[*picture]*imageRequest
	texels   int
}

// request asks decodeImages to set a texture's image. The name is for errors.
func (q *imageQueue) request(name string, p *picture, texture *world.Texture) error {
	r := q.byImage[p]
	if r == nil {
		if q.texels += p.texels; q.texels > maxModelTexels {
			return inFile(name, overLimit("pixels in a model's images", maxModelTexels))
		}
		if q.byImage == nil {
			q.byImage = map[*picture]*imageRequest{}
		}
		r = &imageRequest{name: name, picture: p}
		q.requests, q.byImage[p] = append(q.requests, r), r
	}
	r.textures = append(r.textures, texture)
	return nil
}

// requestFile asks for the image file that the file at from names.
func (s *source) requestFile(from, name string, texture *world.Texture) error {
	path, err := s.find(from, name)
	if err != nil {
		return err
	}
	p, err := s.loader.pictureAt(path)
	if err != nil {
		return err
	}
	return s.request(path, p, texture)
}

// decodeImages decodes the requested images in parallel, and reports the first of them that fails.
func (q *imageQueue) decodeImages() error {
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	errs := make([]error, len(q.requests))
	for i, r := range q.requests {
		group.Go(func() error {
			img, err := r.picture.decode()
			if err != nil {
				errs[i] = inFile(r.name, err)
			}
			for _, texture := range r.textures {
				texture.Image = img
			}
			return errs[i]
		})
	}
	if group.Wait() != nil {
		return cmp.Or(errs...)
	}
	return nil
}

// isNormalMap tells a tangent-space normal map, which is mostly blue, from a map of heights, which is
// grey or a copy of the colour map. OBJ exporters name both as "bump".
func isNormalMap(img *image.NRGBA) bool {
	var red, green, blue int
	for i := 0; i < len(img.Pix); i += 4 {
		red, green, blue = red+int(img.Pix[i]), green+int(img.Pix[i+1]), blue+int(img.Pix[i+2])
	}
	n := len(img.Pix) / 4
	level := func(sum int) bool { return sum > 96*n && sum < 160*n }
	return level(red) && level(green) && blue > 176*n
}

// isCutout reports whether an image's alpha is all or nothing, but for soft edges.
func isCutout(img *image.NRGBA) bool {
	var empty, partial int
	for i := 3; i < len(img.Pix); i += 4 {
		if alpha := img.Pix[i]; alpha < 32 {
			empty++
		} else if alpha < 224 {
			partial++
		}
	}
	return 4*partial < empty
}

// withAlphaFrom returns a colour image, white if nil, with the alpha of a mask. A mask with no alpha
// of its own gives its red, unless it is the colour image itself.
func withAlphaFrom(color, mask *image.NRGBA) *image.NRGBA {
	if color == mask {
		return color
	}
	channel := 3
	if mask.Opaque() {
		channel = 0
	}
	if color == nil {
		color = &image.NRGBA{Pix: []byte{255, 255, 255, 255}, Stride: 4, Rect: image.Rect(0, 0, 1, 1)}
	}
	size := color.Rect.Size()
	if len(mask.Pix) > len(color.Pix) {
		size = mask.Rect.Size()
	}
	out := image.NewNRGBA(image.Rectangle{Max: size})
	texel := func(img *image.NRGBA, x, y int) []byte {
		return img.Pix[img.PixOffset(x*img.Rect.Dx()/size.X, y*img.Rect.Dy()/size.Y):]
	}
	for y := range size.Y {
		for x := range size.X {
			dst := out.Pix[out.PixOffset(x, y):]
			copy(dst[:3], texel(color, x, y))
			dst[3] = texel(mask, x, y)[channel]
		}
	}
	return out
}
