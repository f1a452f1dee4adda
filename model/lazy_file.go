package model

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"sync"
)

const (
	// headBytes is how much of a file is looked at to know its format.
	headBytes = 8 << 10
	// pieceBytes is how much is read at a time of data that passes through. It fits the CPU's cache.
	pieceBytes = 256 << 10
	// smallFileBytes is a size that is quick to read whole, and cheap to hold.
	smallFileBytes = 16 << 20
)

// file is a regular file of which only the wanted parts are read. It opens itself when it is read,
// also after rest. It is safe for concurrent use.
type file struct {
	fsys fs.FS
	name string
	size int64

	mu     sync.Mutex
	handle fs.File
	at     int64 // where a handle that can only go forwards has got to
	held   *bytes.Reader
}

// open checks that a file is regular and of at most limit bytes, and adds it to Files.
func (l *Loader) open(name string, limit int64) (*file, error) {
	// Look before opening: opening a pipe blocks.
	info, err := l.stat(name)
	switch {
	case err != nil:
		return nil, withoutPath(err)
	case !info.Mode().IsRegular():
		return nil, errors.New("not a regular file")
	case info.Size() > limit:
		return nil, limitError(fmt.Sprintf("the file is over the limit of %d MB", limit>>20))
	}
	f := &file{fsys: l.fileSystem(), name: name, size: info.Size()}
	const pointer = "version https://git-lfs"
	start, err := readPart(f.whole(), 0, int64(len(pointer)))
	if err == nil {
		l.noteFile(name)
		if string(start) == pointer {
			err = errors.New("this is a Git LFS pointer and not the file itself; run `git lfs pull`")
		}
	}
	if err != nil {
		f.rest()
		return nil, err
	}
	return f, nil
}

func withoutPath(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	return err
}

func (f *file) whole() *io.SectionReader { return io.NewSectionReader(f, 0, f.size) }

// ReadAt implements io.ReaderAt, also for files that cannot seek, such as those in a zip archive.
func (f *file) ReadAt(dst []byte, offset int64) (n int, err error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	// Going back means reading again from the start, which is worth it only for a file's head.
	if offset < f.at && offset > pieceBytes {
		if err := f.hold(); err != nil {
			return 0, err
		}
	}
	if f.held != nil {
		return f.held.ReadAt(dst, offset)
	}
	return f.read(dst, offset)
}

func (f *file) hold() error {
	data := make([]byte, f.size)
	if _, err := f.read(data, 0); err != nil {
		return err
	}
	f.close()
	f.held = bytes.NewReader(data)
	return nil
}

func (f *file) read(dst []byte, offset int64) (n int, err error) {
	if f.handle == nil || offset < f.at {
		f.close()
		handle, err := f.fsys.Open(f.name)
		if err != nil {
			return 0, withoutPath(err)
		}
		f.handle = handle
	}
	if direct, ok := f.handle.(io.ReaderAt); ok {
		n, err = direct.ReadAt(dst, offset)
	} else if _, err = io.CopyN(io.Discard, f.handle, offset-f.at); err == nil {
		n, err = io.ReadFull(f.handle, dst)
		f.at = offset + int64(n)
	}
	if n == len(dst) {
		return n, nil
	}
	f.close()
	if errors.Is(err, io.EOF) { // Sections end at the file's size, so it has shrunk.
		err = errCutShort
	}
	return n, withoutPath(err)
}

// expectJumps readies the file for many short reads, by holding it if it is small.
func (f *file) expectJumps() error {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.size > smallFileBytes {
		return nil
	}
	return f.hold()
}

// rest gives up the file's handle and memory.
func (f *file) rest() {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.close()
	f.held = nil
}

func (f *file) close() {
	if f.handle != nil {
		_ = f.handle.Close() // It was only read.
	}
	f.handle, f.at = nil, 0
}

// readPart reads size bytes, or fewer if the section ends first.
func readPart(from *io.SectionReader, offset, size int64) ([]byte, error) {
	data := make([]byte, max(min(size, from.Size()-offset), 0))
	if len(data) == 0 {
		return data, nil
	}
	_, err := from.ReadAt(data, offset)
	return data, err
}

func readAll(from *io.SectionReader) ([]byte, error) { return readPart(from, 0, from.Size()) }

func inMemory(data []byte) *io.SectionReader {
	return io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data)))
}

// asUTF8 drops a byte-order mark, and turns UTF-16 that has one into UTF-8.
func asUTF8(text *io.SectionReader) (*io.SectionReader, error) {
	switch mark, err := readPart(text, 0, 3); {
	case err != nil:
		return nil, err
	case string(mark) == "\xef\xbb\xbf":
		return io.NewSectionReader(text, 3, text.Size()-3), nil
	case !bytes.HasPrefix(mark, []byte("\xff\xfe")) && !bytes.HasPrefix(mark, []byte("\xfe\xff")):
		return text, nil
	case text.Size() > maxUTF16Bytes:
		return nil, fmt.Errorf("%w; save it as UTF-8", overLimit("MiB of UTF-16 text", maxUTF16Bytes>>20))
	}
	data, err := readAll(text)
	return inMemory(decodeText(data)), err
}
