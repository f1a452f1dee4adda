package model

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"image"
	"io"
	"runtime"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/splitframe/splitframe/world"
)

// picture is an image whose header has been checked. It is read and decoded when it is first wanted.
type picture struct {
	texels int
	// likeness is a hash of the file's size and ends, so that copies count once without being read.
	likeness string
	decode   func() (*image.NRGBA, error)
}

// picture checks an image's header. It calls done each time that it has finished reading.
func (l *Loader) picture(from *io.SectionReader, done func()) (*picture, error) {
	defer done()
	texels, err := imageTexels(from)
	if err != nil {
		return nil, err
	}
	const endBytes = 4 << 10
	start, startErr := readPart(from, 0, endBytes)
	end, endErr := readPart(from, max(from.Size()-endBytes, endBytes), endBytes)
	likeness := sha256.Sum256(fmt.Append(append(start, end...), from.Size(), texels))
	return &picture{texels, string(likeness[:]), sync.OnceValues(func() (*image.NRGBA, error) {
		defer done()
		data, err := readAll(from)
		if err != nil {
			return nil, err
		}
		sum := sha256.Sum256(data)
		return l.decoded.get(string(sum[:]), func() (*image.NRGBA, error) {
			if err := l.countMade(texels); err != nil {
				return nil, err
			}
			return decodeImage(data)
		})
	})}, cmp.Or(startErr, endErr)
}

func (l *Loader) pictureAt(path string) (*picture, error) {
	return l.pictures.get(path, func() (p *picture, err error) {
		f, err := l.open(path, maxFileBytes)
		if err == nil {
			p, err = l.picture(f.whole(), f.rest)
		}
		if err != nil {
			return nil, inFile(path, err)
		}
		return p, nil
	})
}

// texelTally sums the pixels of images, each likeness once.
type texelTally struct {
	texels map[string]int
	sum    int64
}

func (t *texelTally) add(likeness string, texels int) {
	if t.texels == nil {
		t.texels = map[string]int{}
	}
	t.sum += int64(texels - t.texels[likeness])
	t.texels[likeness] = texels
}

func errSceneTexels() error { return overLimit("pixels in a scene's images", maxLoaderTexels) }

// expect adds the images of the file at path to the loader's, unless that takes them past the limit.
func (l *Loader) expect(path string, images map[string]int) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	sum := l.expected.sum
	for likeness, texels := range images {
		sum += int64(texels - l.expected.texels[likeness])
	}
	if sum > maxLoaderTexels {
		return inFile(path, errSceneTexels())
	}
	for likeness, texels := range images {
		l.expected.add(likeness, texels)
	}
	return nil
}

// countMade holds the limit for images that are alike at their ends, but differ between them.
func (l *Loader) countMade(texels int) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.made += int64(texels); l.made > maxLoaderTexels {
		return errSceneTexels()
	}
	return nil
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
	images   texelTally
}

func (q *imageQueue) countImage(likeness string, texels int) error {
	if q.images.add(likeness, texels); q.images.sum > maxModelTexels {
		return overLimit("pixels in a model's images", maxModelTexels)
	}
	return nil
}

// request asks decodeImages to set a texture's image. The name is for errors.
func (q *imageQueue) request(name string, p *picture, texture *world.Texture) {
	r := q.byImage[p]
	if r == nil {
		if q.byImage == nil {
			q.byImage = map[*picture]*imageRequest{}
		}
		r = &imageRequest{name: name, picture: p}
		q.requests, q.byImage[p] = append(q.requests, r), r
	}
	r.textures = append(r.textures, texture)
}

// leftBehind warns of a name such as "*0", which assimp writes for an embedded image that it did not export.
func (s *source) leftBehind(name string) bool {
	left := strings.HasPrefix(name, "*")
	if left {
		s.warn("texture %.40q stayed inside the file that this one was converted from, and is not drawn", name)
	}
	return left
}

// findImage checks the header of the image file that the file at from names.
func (s *source) findImage(from, name string) (path string, p *picture, err error) {
	if path, err = s.find(from, name); err == nil {
		p, err = s.loader.pictureAt(path)
	}
	return path, p, err
}

// surveyImage counts an image file's pixels. Its errors are limits: it gives nil for a file that cannot be read.
func (s *source) surveyImage(from, name string) (*picture, error) {
	path, p, err := s.findImage(from, name)
	if _, past := errors.AsType[limitError](err); past {
		return nil, err
	} else if p == nil {
		return nil, nil
	}
	if err := s.countImage(p.likeness, p.texels); err != nil {
		return nil, inFile(path, err)
	}
	return p, nil
}

// requestFile asks for the image file that the file at from names.
func (s *source) requestFile(from, name string, texture *world.Texture) error {
	path, p, err := s.findImage(from, name)
	if err == nil {
		s.request(path, p, texture)
	}
	return err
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
