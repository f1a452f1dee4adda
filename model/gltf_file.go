package model

import (
	"bufio"
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
)

// splitGLB returns the JSON chunk and, if there is one, the BIN chunk. A file that is not GLB is all JSON.
func splitGLB(data *io.SectionReader) (text, bin *io.SectionReader, err error) {
	const headerBytes, chunkHeaderBytes, mostChunks = 12, 8, 1000
	header, err := readPart(data, 0, headerBytes)
	if err != nil || !bytes.HasPrefix(header, []byte("glTF")) {
		return data, nil, err
	}
	if len(header) < headerBytes {
		return nil, nil, errCutShort
	}
	if version := binary.LittleEndian.Uint32(header[4:]); version != 2 {
		return nil, nil, errVersion(fmt.Sprint(version))
	}
	length := int64(binary.LittleEndian.Uint32(header[8:]))
	if length > data.Size() {
		return nil, nil, fmt.Errorf("%w: it states %d bytes and holds %d", errCutShort, length, data.Size())
	}
	// The format puts the two chunks first, so a long search would only be one through junk.
	for at, n := int64(headerBytes), 0; length-at >= chunkHeaderBytes && (text == nil || bin == nil) && n < mostChunks; n++ {
		if header, err = readPart(data, at, chunkHeaderBytes); err != nil {
			return nil, nil, err
		}
		size, kind := int64(binary.LittleEndian.Uint32(header)), string(header[4:])
		if at += chunkHeaderBytes; size > length-at {
			return nil, nil, fmt.Errorf("%w: chunk %q runs past its end", errCutShort, kind)
		}
		switch {
		case kind == "JSON" && text == nil:
			text = io.NewSectionReader(data, at, size)
		case kind == "BIN\x00" && bin == nil:
			bin = io.NewSectionReader(data, at, size)
		}
		at += size
	}
	if text == nil {
		return nil, nil, errors.New("the GLB file has no JSON chunk")
	}
	return text, bin, nil
}

// payload is the base64 text of a data URI, which stays in the file.
type payload struct {
	*io.SectionReader
	// escaped is set if it has JSON's escapes, such as \/.
	escaped bool
}

// payloadPrefix and a number stand in the JSON for a data URI that was left in the file.
const payloadPrefix = "data:payload "

// readJSON returns a document's text without its long data URIs, which may be nearly all of it.
func readJSON(from *io.SectionReader) (text []byte, payloads []payload, err error) {
	const longURI, base64Mark = 256, ";base64,"
	in := bufio.NewReaderSize(io.NewSectionReader(from, 0, from.Size()), int(min(pieceBytes, from.Size()+1)))
	head, _ := in.Peek(headBytes) // The loop meets any error again.
	if start := bytes.TrimLeft(head, " \t\r\n"); len(head) == headBytes && len(start) > 0 && start[0] != '{' {
		return nil, nil, errors.New(`not valid glTF: it starts with neither "glTF" nor "{"`)
	}
	text = make([]byte, 0, min(from.Size(), maxJSONBytes+pieceBytes))
	for at := int64(0); at < from.Size(); {
		// Take at once all the strings before the next that may be a data URI.
		plain, _ := in.Peek(in.Buffered())
		plain, _, _ = bytes.Cut(plain, []byte(base64Mark))
		plain = plain[:bytes.LastIndexByte(plain, '"')+1]
		text, at = append(text, plain...), at+int64(len(plain))
		_, _ = in.Discard(len(plain)) // It is in the buffer.

		piece, err := in.ReadSlice('"')
		mark := absent
		if len(piece) > longURI && isDataURI(string(piece[:5])) && bytes.HasSuffix(text, []byte(`"`)) && !bytes.HasSuffix(text, []byte(`\"`)) {
			mark = bytes.Index(piece[:longURI], []byte(base64Mark))
		}
		if mark != absent {
			start, escaped := at+int64(mark+len(base64Mark)), bytes.IndexByte(piece[mark:], '\\') >= 0
			for errors.Is(err, bufio.ErrBufferFull) {
				at += int64(len(piece))
				piece, err = in.ReadSlice('"')
				escaped = escaped || bytes.IndexByte(piece, '\\') >= 0
			}
			text = fmt.Appendf(text, `%s%d"`, payloadPrefix, len(payloads))
			payloads = append(payloads, payload{io.NewSectionReader(from, start, max(at+int64(len(piece))-1-start, 0)), escaped})
		} else {
			text = append(text, piece...)
		}
		switch at += int64(len(piece)); {
		case err != nil && !errors.Is(err, io.EOF) && !errors.Is(err, bufio.ErrBufferFull):
			return nil, nil, err
		case len(text) > maxJSONBytes:
			return nil, nil, overLimit("MiB of JSON apart from data URIs", maxJSONBytes>>20)
		case len(payloads) > maxJSONObjects:
			return nil, nil, overLimit("JSON objects", maxJSONObjects)
		}
	}
	return bytes.TrimRight(text, "\x00"), payloads, nil // Some exporters pad with zeros, not spaces.
}

func isDataURI(uri string) bool { return len(uri) >= 5 && strings.EqualFold(uri[:5], "data:") }

// openDataURI returns the bytes that a data URI stands for.
func openDataURI(uri string, payloads []payload) (*io.SectionReader, error) {
	header, text, _ := strings.Cut(uri, ",")
	if i, err := strconv.Atoi(strings.TrimPrefix(uri, payloadPrefix)); err == nil && i >= 0 && i < len(payloads) {
		if !payloads[i].escaped {
			return openBase64(payloads[i].SectionReader)
		}
		raw, err := readAll(payloads[i].SectionReader)
		if err == nil {
			err = json.Unmarshal(fmt.Appendf(nil, `"%s"`, raw), &text)
		}
		if err != nil {
			return nil, fmt.Errorf("its data URI: %w", err)
		}
	} else if !strings.HasSuffix(header, ";base64") {
		return nil, errors.New("its data URI is not base64")
	}
	data, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(text, "="))
	if err != nil {
		return nil, fmt.Errorf("its data URI: %w", err)
	}
	return inMemory(data), nil
}

func openBase64(text *io.SectionReader) (*io.SectionReader, error) {
	end, err := readPart(text, max(text.Size()-4, 0), 4)
	size := text.Size() - int64(len(end)-len(bytes.TrimRight(end, "=")))
	return io.NewSectionReader(base64Text{io.NewSectionReader(text, 0, size)}, 0, size*3/4), err
}

// base64Text decodes any part of a text that has no padding. Each four letters are three bytes.
type base64Text struct{ text *io.SectionReader }

// ReadAt implements io.ReaderAt.
func (b base64Text) ReadAt(dst []byte, offset int64) (int, error) {
	skip := int(offset % 3)
	letters, err := readPart(b.text, offset/3*4, int64(skip+len(dst)+2)/3*4)
	if err != nil {
		return 0, err
	}
	data, err := base64.RawStdEncoding.AppendDecode(nil, letters)
	if err != nil || len(data) < skip+len(dst) {
		return 0, errors.New("its data URI is not valid base64")
	}
	return copy(dst, data[skip:]), nil
}
