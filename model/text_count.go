package model

import (
	"bytes"
	"encoding/binary"
	"io"
	"math/bits"
)

// eachPiece passes a text through a small buffer, in pieces that end at a line's end, or else at
// a word's, if they hold one.
func eachPiece(text *io.SectionReader, visit func(piece []byte) error) error {
	buffer, kept := make([]byte, min(pieceBytes, text.Size())), 0
	for at := int64(0); at < text.Size(); {
		n := int(min(int64(len(buffer)-kept), text.Size()-at))
		if _, err := text.ReadAt(buffer[kept:kept+n], at); err != nil {
			return err
		}
		piece, end := buffer[:kept+n], kept+n
		if at += int64(n); at < text.Size() {
			for _, mark := range []byte("\n\r ") {
				if bytes.IndexByte(piece, mark) >= 0 { // far quicker than the search backwards, when that fails
					end = bytes.LastIndexByte(piece, mark) + 1
					break
				}
			}
		}
		if err := visit(piece[:end]); err != nil {
			return err
		}
		kept = copy(buffer, piece[end:])
	}
	return nil
}

// census counts the words of a text eight bytes at a time, several times faster than it can be
// parsed. It takes a keyword within a name for a statement, so the parsers count again.
type census struct {
	words int
	// vertices and faces count OBJ's keywords, and faceWords the words from "f" to the line's end.
	vertices, faces, faceWords int
	// inFace is 1 within a face's line.
	inFace uint64
}

// The masks below have the top bit set in each byte that passes a test.
const eachByte, topBits = 0x0101010101010101, 0x8080808080808080

// visibleBytes marks the bytes from '!' to 0x7f.
func visibleBytes(x uint64) uint64 { return (x&^topBits + (0x7f-' ')*eachByte) &^ x & topBits }

// bytesOtherThan marks the bytes whose low seven bits are not c.
func bytesOtherThan(x, c uint64) uint64 { return (x&^topBits ^ c*eachByte + 0x7f*eachByte) & topBits }

// add counts a piece that starts and ends between words. It changes the piece.
func (c *census) add(piece []byte) {
	blankAsides(piece)
	whole := max(len(piece)-1, 0) &^ 7
	var last [9]byte
	copy(last[:], piece[whole:])
	c.addGroups(last[:], c.addGroups(piece, 0))
}

// blankAsides turns comments into blanks, and then the ends of continued lines.
func blankAsides(piece []byte) {
	for _, mark := range []byte(`#\`) {
		for s := newScanner(piece); ; {
			found := bytes.IndexByte(piece[s.at:], mark)
			if found < 0 {
				break
			}
			s.at += found
			start := s.at
			if mark == '#' {
				s.toLineEnd()
			} else {
				s.continueLine()
				s.at++
			}
			clear(piece[start:s.at])
		}
	}
}

// addGroups counts each group of eight bytes that has a byte after it. It takes and returns the mark
// of a visible byte before the group.
func (c *census) addGroups(text []byte, before uint64) uint64 {
	const lowerCase = ' ' * eachByte
	// Each count is kept in eight bytes, one for each place in a group, and summed before one can overflow.
	const batchBytes = 31 * 8
	inFace := c.inFace
	for len(text) > 8 {
		var words, vertices, faces, faceWords uint64
		batch := text[:min(len(text), batchBytes+1)]
		for ; len(batch) > 8; batch = batch[8:] {
			x, next := binary.LittleEndian.Uint64(batch), binary.LittleEndian.Uint64(batch[1:])
			visible := visibleBytes(x)
			starts, lastLetters := visible&^(visible<<8|before), ^visibleBytes(next)
			before = visible >> 56
			words += starts >> 7
			vertices += starts & lastLetters &^ bytesOtherThan(x|lowerCase, 'v') >> 7
			keywords := starts &^ bytesOtherThan(x|lowerCase, 'f')
			if keywords|inFace == 0 {
				continue
			}
			keywords &= lastLetters | ^bytesOtherThan(next|lowerCase, 'o')
			// Adding a keyword's mark to a run of ones carries through it, and so clears it up to the line's end.
			line := bytesOtherThan(x, '\n')&bytesOtherThan(x, '\r') | ^uint64(topBits)
			line, inFace = bits.Add64(line, keywords, inFace)
			faces += keywords >> 7
			faceWords += starts &^ line >> 7
		}
		c.words, c.vertices = c.words+sumBytes(words), c.vertices+sumBytes(vertices)
		c.faces, c.faceWords = c.faces+sumBytes(faces), c.faceWords+sumBytes(faceWords)
		text = text[min(len(text), batchBytes):]
	}
	c.inFace = inFace
	return before
}

func sumBytes(x uint64) int { return int(x * eachByte >> 56) }

// triangles is what the faces split into: two fewer than their corners.
func (c *census) triangles() int { return c.faceWords - 3*c.faces }
