package table

import (
	"encoding/csv"
	"strings"
	"unicode"
)

// records splits text whose lines end with LF as encoding/csv does, but into parts of the text itself.
// That package's copy of each row doubles the time and the memory that a long track takes.
type records struct {
	text      string
	separator byte
	// cells is the current record, without the space around each cell. It starts on line.
	cells []string
	line  int
	// passed counts the lines before text.
	passed int
}

// next reads a record, of which there is one more while any text is left.
func (r *records) next() (err error) {
	r.cells, r.line = r.cells[:0], r.passed+1
	text := r.text
	for {
		end := 0
		for end < len(text) && text[end] != r.separator && text[end] != '\n' && text[end] != '"' {
			end++
		}
		cell := text[:end]
		if text = text[end:]; strings.HasPrefix(text, `"`) {
			if cell != "" && (r.separator == '\t' || strings.TrimFunc(cell, unicode.IsSpace) != "") {
				return csv.ErrBareQuote
			}
			if cell, text, err = r.quoted(text[1:]); err != nil {
				return err
			}
		}
		r.cells = append(r.cells, strings.TrimSpace(cell))
		if text == "" || text[0] == '\n' {
			r.text, r.passed = strings.TrimPrefix(text, "\n"), r.passed+1
			return nil
		}
		text = text[1:]
	}
}

// quoted reads a cell from after its opening quote.
func (r *records) quoted(text string) (cell, rest string, err error) {
	for end := 0; ; end += len(`""`) {
		found := strings.IndexByte(text[end:], '"')
		if found < 0 {
			return "", "", csv.ErrQuote
		}
		end += found
		switch cell, rest = text[:end], text[end+1:]; {
		case rest == "" || rest[0] == '\n' || rest[0] == r.separator:
			r.passed += strings.Count(cell, "\n")
			return strings.ReplaceAll(cell, `""`, `"`), rest, nil
		case rest[0] != '"':
			return "", "", csv.ErrQuote
		}
	}
}

// skipComment passes the next line if it is a comment. A row that starts with a spreadsheet's #N/A is not one.
func (r *records) skipComment() bool {
	if !strings.HasPrefix(r.text, "#") {
		return false
	}
	line, rest, _ := strings.Cut(r.text, "\n")
	if !strings.HasPrefix(line, "# ") && strings.IndexByte(line, r.separator) >= 0 {
		return false
	}
	r.text, r.passed = rest, r.passed+1
	return true
}
