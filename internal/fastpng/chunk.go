package fastpng

import (
	"bufio"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"os"
	"strings"
)

const (
	signature = "\x89PNG\r\n\x1a\n"
	// mostText bounds the tEXt chunks that are kept. Longer ones are not ours.
	mostText = 1024
)

var errDamaged = errors.New("not a whole PNG file")

// openChunk appends the head of a chunk, whose length closeChunk fills in.
func openChunk(file []byte, kind string) []byte { return append(append(file, 0, 0, 0, 0), kind...) }

// closeChunk finishes the chunk that was opened at start.
func closeChunk(file []byte, start int) []byte {
	binary.BigEndian.PutUint32(file[start:], uint32(len(file)-start-8))
	return binary.BigEndian.AppendUint32(file, crc32.ChecksumIEEE(file[start+4:]))
}

func appendChunk(file []byte, kind string, parts ...string) []byte {
	start := len(file)
	file = openChunk(file, kind)
	for _, part := range parts {
		file = append(file, part...)
	}
	return closeChunk(file, start)
}

// ReadText returns the value of a tEXt chunk that comes before a file's pixels, or "" if it has none.
func ReadText(path, key string) (string, error) { return scan(path, key, "IDAT") }

// Verify is ReadText for a file that must also be whole: it tests every checksum, up to the end.
func Verify(path, key string) (string, error) { return scan(path, key, "") }

// scan reads chunks up to the first of the kind stopAt, or to the end.
func scan(path, key, stopAt string) (value string, err error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	damaged := &os.PathError{Op: "read", Path: path, Err: errDamaged}
	in, space := bufio.NewReader(file), make([]byte, 32<<10)
	var head [8]byte
	if _, err := io.ReadFull(in, head[:]); err != nil || string(head[:]) != signature {
		return "", damaged
	}
	for kind := ""; kind != "IEND"; {
		if _, err := io.ReadFull(in, head[:]); err != nil {
			return "", damaged
		}
		length := int64(binary.BigEndian.Uint32(head[:]))
		if kind = string(head[4:]); kind == stopAt {
			break
		}
		sum := crc32.NewIEEE()
		sum.Write(head[4:])
		var text strings.Builder
		out := io.Writer(sum)
		if kind == "tEXt" && length <= mostText {
			out = io.MultiWriter(sum, &text)
		}
		_, copyErr := io.CopyBuffer(out, io.LimitReader(in, length), space)
		if _, err := io.ReadFull(in, head[:4]); err != nil || copyErr != nil || binary.BigEndian.Uint32(head[:]) != sum.Sum32() {
			return "", damaged
		}
		if rest, ok := strings.CutPrefix(text.String(), key+"\x00"); ok {
			value = rest
		}
	}
	return value, nil
}
