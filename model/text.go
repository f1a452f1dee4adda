package model

import (
	"bytes"
	"fmt"
	"math"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	xtransform "golang.org/x/text/transform"
)

// decodeText drops a byte-order mark, and turns UTF-16 that has one into UTF-8.
func decodeText(data []byte) []byte {
	text, _, _ := xtransform.Bytes(unicode.BOMOverride(xtransform.Nop), data) // Bad bytes become U+FFFD, not errors.
	return text
}

// scanner reads the words and numbers of a text format, a line at a time. A line ends with LF, CRLF
// or CR unless a backslash comes last on it, and a word that starts with # begins a comment.
type scanner struct {
	data []byte
	at   int
	line int
}

func newScanner(text []byte) *scanner { return &scanner{data: text, line: 1} }

func (s *scanner) errorf(format string, args ...any) error {
	return &lineError{s.line, fmt.Errorf(format, args...)}
}

func isLineEnd(c byte) bool { return c == '\n' || c == '\r' }

// more skips blanks, and reports whether the line has another word.
func (s *scanner) more() bool {
	for ; s.at < len(s.data); s.at++ {
		switch c := s.data[s.at]; {
		case c == '\\':
			if !s.continueLine() {
				return true
			}
		case s.isNoBreakSpace(s.at):
			s.at++
		case c > ' ':
			return c != '#'
		case isLineEnd(c):
			return false
		}
	}
	return false
}

// continueLine moves from a backslash that ends a line to the last byte of that line's end.
func (s *scanner) continueLine() bool {
	rest := bytes.TrimLeft(s.data[s.at+1:], " \t")
	if len(rest) == 0 || !isLineEnd(rest[0]) {
		return false
	}
	s.at = len(s.data) - len(rest)
	s.endLine()
	s.at--
	return true
}

// endLine moves to the start of the next line.
func (s *scanner) endLine() {
	s.toLineEnd()
	if s.at == len(s.data) {
		return
	}
	if s.data[s.at] == '\r' && s.at+1 < len(s.data) && s.data[s.at+1] == '\n' {
		s.at++
	}
	s.at++
	s.line++
}

func (s *scanner) toLineEnd() {
	for s.at < len(s.data) && !isLineEnd(s.data[s.at]) {
		s.at++
	}
}

// nextLine skips empty lines and comments, and reports whether there is a word to read.
func (s *scanner) nextLine() bool {
	for !s.more() {
		if s.at == len(s.data) {
			return false
		}
		s.endLine()
	}
	return true
}

// word returns the line's next word, which is empty at its end.
func (s *scanner) word() []byte {
	if !s.more() {
		return nil
	}
	start := s.at
	s.at++ // The first byte may be a backslash.
	for !s.atWordEnd(s.at) {
		s.at++
	}
	return s.data[start:s.at]
}

func (s *scanner) atWordEnd(at int) bool {
	return at == len(s.data) || s.data[at] <= ' ' || s.data[at] == '\\' || s.isNoBreakSpace(at)
}

// isNoBreakSpace finds the blank of text that was copied from a web page.
func (s *scanner) isNoBreakSpace(at int) bool {
	return s.data[at] == 0xc2 && at+1 < len(s.data) && s.data[at+1] == 0xa0
}

// keyword returns the next word in lower case. It changes the text, to save a copy on every line.
func (s *scanner) keyword() []byte {
	word := s.word()
	for i, c := range word {
		if 'A' <= c && c <= 'Z' {
			word[i] = c + 'a' - 'A'
		}
	}
	return word
}

// rest returns what is left of the line, as a name that may hold spaces and may be quoted.
func (s *scanner) rest() string {
	s.more()
	start := s.at
	s.toLineEnd()
	// A # starts a comment here only if it stands alone, since 3ds Max makes names like "Material #25".
	name, _, _ := strings.Cut(strings.ReplaceAll(string(s.data[start:s.at]), "\t", " "), " # ")
	name = strings.TrimSpace(name)
	if len(name) > 1 && name[0] == '"' && strings.IndexByte(name[1:], '"') == len(name)-2 {
		return name[1 : len(name)-1]
	}
	return name
}

// powersOfTen are exact in a float64, as is any number of up to 15 digits.
var powersOfTen = [...]float64{
	1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
}

// number reads a decimal number, which may be NaN or infinite. A comma may stand for the point,
// since some exporters follow their machine's locale.
func (s *scanner) number() (float64, error) {
	if !s.more() {
		return 0, s.errorf("a number is missing")
	}
	// Nearly all numbers are a few digits and a point. One exact division reads them, at a third of strconv's cost.
	data, at, sign := s.data, s.at, 1.0
	if data[at] == '-' {
		at, sign = at+1, -1
	}
	mantissa, digits, point := int64(0), 0, -1
	for ; at < len(data); at++ {
		if digit := data[at] - '0'; digit <= 9 {
			mantissa, digits = mantissa*10+int64(digit), digits+1
		} else if data[at] != '.' || point >= 0 {
			break
		} else {
			point = digits
		}
	}
	if digits == 0 || digits > 15 || !s.atWordEnd(at) {
		return s.unusualNumber()
	}
	if point < 0 {
		point = digits
	}
	s.at = at
	return sign * float64(mantissa) / powersOfTen[digits-point], nil
}

func (s *scanner) unusualNumber() (float64, error) {
	word := s.word()
	if value, err := strconv.ParseFloat(string(word), 64); err == nil {
		return value, nil
	}
	text := strings.ToLower(string(word))
	if value, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64); err == nil {
		return value, nil
	}
	// C libraries print "-nan", "-nan(ind)", "1.#QNAN", "-1.#IND00" and "1.#INF".
	if strings.HasPrefix(text, "-nan") || strings.HasPrefix(text, "nan(") || strings.Contains(text, "1.#") {
		return math.NaN(), nil
	}
	return 0, s.errorf("%.40q is not a number", word)
}

// numbers reads at least need numbers into dst, and more while they fit. It returns how many it read.
func (s *scanner) numbers(dst []float64, need int) (int, error) {
	n := 0
	for ; n < len(dst) && (n < need || s.more()); n++ {
		var err error
		if dst[n], err = s.number(); err != nil {
			return n, err
		}
	}
	return n, nil
}

func isFinite(v float32) bool { return v-v == 0 }

func allFinite(v [3]float32) bool { return isFinite(v[0]) && isFinite(v[1]) && isFinite(v[2]) }

// orZero narrows a number, and replaces one that is NaN or infinite. Exporters write those for the
// normals and texture coordinates of collapsed faces, which are never seen.
func orZero(v float64) float32 {
	if !isFinite(float32(v)) {
		return 0
	}
	return float32(v)
}

// fromUpwardUV converts the texture coordinates of OBJ and PLY files, whose v runs upwards.
func fromUpwardUV(u, v float64) [2]float32 { return [2]float32{orZero(u), orZero(1 - v)} }
