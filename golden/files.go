package golden

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
	"os"
	"sync"

	"github.com/splitframe/splitframe/internal/fastpng"
	"github.com/splitframe/splitframe/internal/pngread"
)

// maxFileSize is above the size of the largest picture stored at 8 bits with no compression.
const maxFileSize = 5 * pngread.MaxPixels

// CompareFiles compares two picture files: PNG, or any format that is registered with package image.
// The result is named after the second.
func CompareFiles(expected, actual string, tolerance Tolerance) Result {
	r := Result{Name: actual, Tolerance: tolerance, ExpectedFile: expected, ActualFile: actual}
	pair := borrowPair()
	defer pair.release()
	if err := pair.read(expected, actual); err != nil {
		return r.with(Errored, err.Error())
	}
	if bytes.Equal(pair[0].data, pair[1].data) {
		if size, err := pngread.Check(pair[0].data); err == nil {
			return r.withDiff(Diff{Match: true, ExpectedSize: size, ActualSize: size})
		}
	}
	if err := pair.decode(); err != nil {
		return r.with(Errored, err.Error())
	}
	return r.withDiff(newComparison(pair[0].picture, pair[1].picture, tolerance).measure())
}

// ReadFile returns the picture in a file that CompareFiles would read, such as a mask.
func ReadFile(path string) (image.Image, error) {
	var f file
	if err := f.load(path); err != nil {
		return nil, err
	}
	return f.image, nil
}

// file is a picture file, with memory that the next one reuses.
type file struct {
	path    string
	data    []byte
	decoder pngread.Decoder
	image   image.Image
	picture picture
}

var spareFiles = sync.Pool{New: func() any { return new(file) }}

func borrowFile() *file  { return spareFiles.Get().(*file) }
func (f *file) release() { spareFiles.Put(f) }

func (f *file) load(path string) error {
	if err := f.read(path); err != nil {
		return err
	}
	return f.decode()
}

func (f *file) read(path string) error {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return err
	case !info.Mode().IsRegular():
		return fmt.Errorf("%s is not an ordinary file", path)
	case info.Size() > maxFileSize:
		return fmt.Errorf("%s is over the limit of %d bytes", path, maxFileSize)
	}
	opened, err := os.Open(path)
	if err != nil {
		return err
	}
	defer opened.Close()
	size := int(info.Size())
	if cap(f.data) < size {
		f.data = make([]byte, size+size/8)
	}
	f.path, f.data = path, f.data[:size]
	if _, err := io.ReadFull(opened, f.data); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

func (f *file) decode() (err error) {
	if pngread.Is(f.data) {
		f.image, err = f.decoder.Decode(f.data)
	} else {
		f.image, err = decodeOther(f.data)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", f.path, err)
	}
	f.picture = newPicture(f.image)
	return nil
}

func decodeOther(data []byte) (image.Image, error) {
	config, _, err := image.DecodeConfig(bytes.NewReader(data))
	switch {
	case bytes.HasPrefix(data, []byte("version https://git-lfs")):
		return nil, errors.New("this is a Git LFS pointer, not a picture: run git lfs pull")
	case errors.Is(err, image.ErrFormat):
		return nil, errors.New("not a picture in a known format")
	case err != nil:
		return nil, err
	}
	if err := checkSize(image.Pt(config.Width, config.Height)); err != nil {
		return nil, err
	}
	img, _, err := image.Decode(bytes.NewReader(data))
	return img, err
}

func checkSize(size image.Point) error {
	if pixels := float64(size.X) * float64(size.Y); pixels < 1 || pixels > pngread.MaxPixels {
		return fmt.Errorf("the picture is %d×%d, and must have from 1 to the limit of %d pixels", size.X, size.Y, pngread.MaxPixels)
	}
	return nil
}

// pair is an expected file and an actual one, which are worked on side by side.
type pair [2]*file

func borrowPair() pair { return pair{borrowFile(), borrowFile()} }

func (p pair) release() {
	p[0].release()
	p[1].release()
}

func (p pair) read(paths ...string) error {
	return both(func(i int) error { return p[i].read(paths[i]) })
}

func (p pair) decode() error { return both(func(i int) error { return p[i].decode() }) }

// compare reads both files, for a caller that needs their pixels even if they are equal.
func (p pair) compare(r Result) (*comparison, error) {
	paths := [2]string{r.ExpectedFile, r.ActualFile}
	if err := both(func(i int) error { return p[i].load(paths[i]) }); err != nil {
		return nil, err
	}
	return newComparison(p[0].picture, p[1].picture, r.Tolerance), nil
}

func both(do func(i int) error) error {
	second := make(chan error)
	go func() { second <- do(1) }()
	return cmp.Or(do(0), <-second)
}

// asPNG returns the file's own bytes where it can.
func (f *file) asPNG() []byte {
	if pngread.Is(f.data) {
		return f.data
	}
	return f.picture.encode()
}

// encode returns a PNG file that decodes to exactly this picture, which must not be empty.
func (p picture) encode() []byte {
	var img image.Image
	switch p.depth {
	case rgb8:
		img = &pngread.RGB{Pix: p.pix, Stride: p.stride, Size: p.size}
	case rgba16:
		img = &image.NRGBA64{Pix: p.pix, Stride: p.stride, Rect: p.bounds()}
	default:
		if opaque := (&image.RGBA{Pix: p.pix, Stride: p.stride, Rect: p.bounds()}); opaque.Opaque() {
			return fastpng.Append(nil, opaque)
		}
		img = &image.NRGBA{Pix: p.pix, Stride: p.stride, Rect: p.bounds()}
	}
	var encoded bytes.Buffer
	_ = png.Encode(&encoded, img) // It fails only for an empty picture.
	return encoded.Bytes()
}
