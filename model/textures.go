package model

import (
	"cmp"
	"crypto/sha256"
	"image"
	"runtime"
	"strings"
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
		return &picture{texels, sync.OnceValues(func() (*image.NRGBA, error) { return decodeImage(data) })}, err
	})
}

func (l *Loader) pictureAt(path string) (*picture, error) {
	return l.picturesByPath.get(path, func() (*picture, error) {
		data, err := l.ReadFile(path, maxFileBytes)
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

func (q *imageQueue) countTexels(n int) error {
	if q.texels += n; q.texels > maxModelTexels {
		return overLimit("pixels in a model's images", maxModelTexels)
	}
	return nil
}

// request asks decodeImages to set a texture's image. The name is for errors.
func (q *imageQueue) request(name string, p *picture, texture *world.Texture) error {
	r := q.byImage[p]
	if r == nil {
		if err := q.countTexels(p.texels); err != nil {
			return err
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

// leftBehind warns of a name such as "*0", which assimp writes for an embedded image that it did not export.
func (s *source) leftBehind(name string) bool {
	left := strings.HasPrefix(name, "*")
	if left {
		s.warn("texture %.40q stayed inside the file that this one was converted from, and is not drawn", name)
	}
	return left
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
