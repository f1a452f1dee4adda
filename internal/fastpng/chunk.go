package fastpng

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"io"
	"os"
)

const signature = "\x89PNG\r\n\x1a\n"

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

// ReadText returns the value of a tEXt chunk in the first kilobyte of a file, where Append puts them,
// or "" if there is none. It checks nothing else.
func ReadText(path, key string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	head, err := io.ReadAll(io.LimitReader(file, 1024))
	for at := len(signature); at+8 <= len(head); {
		length := int(min(binary.BigEndian.Uint32(head[at:]), uint32(len(head)-at-8)))
		if value, ok := bytes.CutPrefix(head[at+4:at+8+length], []byte("tEXt"+key+"\x00")); ok {
			return string(value), nil
		}
		at += length + 12
	}
	return "", err
}
