// Package table reads CSV files as people and spreadsheets save them: with any common separator,
// byte-order mark, line ending, letter case or decimal mark, and with titles above the header.
package table

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unsafe"

	textunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	// mostTitleLines is how far down a file its header may be.
	mostTitleLines = 100
	// These bound the memory that a file can ask for. They are checked before it is parsed.
	mostLines, mostLineBytes = 4_000_000, 1 << 20
)

// Column describes a column to read. Headers match whatever their case, spacing and punctuation.
// An alias may imply a unit: "time ms (ms)" matches the header time_ms.
type Column struct {
	Name     string
	Aliases  []string
	Required bool
}

// Table reads the wanted columns of a file, a row at a time. Columns are numbered as they were given
// to Open. It is not safe for concurrent use.
type Table struct {
	file    string
	columns []Column
	fields  []int // each column's place in a record, or -1
	units   []string
	header  []string
	// body stays under the header, and row moves on from there.
	body, row records
	lines     int
	found     bool // whether there has been a row
	err       error
	marks     *decimalMarks
}

// Error is a fault at one line of a file.
type Error struct {
	File    string
	Line    int
	Message string
}

func (e *Error) Error() string { return fmt.Sprintf("%s:%d: %s", e.File, e.Line, e.Message) }

// Open finds the header in data, which it takes over. Errors call it file.
func Open(file string, data []byte, columns ...Column) (*Table, error) {
	if bytes.HasPrefix(data, []byte("\xff\xfe")) || bytes.HasPrefix(data, []byte("\xfe\xff")) {
		data, _, _ = transform.Bytes(textunicode.BOMOverride(transform.Nop), data) // Bad bytes become U+FFFD, not errors.
	}
	data = unifyLineEnds(bytes.TrimPrefix(data, []byte("\ufeff")))
	text := unsafe.String(unsafe.SliceData(data), len(data)) // A copy could be 200 MB.
	t := &Table{file: file, columns: columns}
	for line := range strings.Lines(text) {
		if t.lines++; t.lines > mostLines || len(line) > mostLineBytes {
			return nil, t.ErrorAt(t.lines, "the file is over the limit of %d lines, each of %d MB at most", mostLines, mostLineBytes>>20)
		}
	}
	if err := t.findHeader(text); err != nil {
		return nil, err
	}
	t.row = t.body
	return t, nil
}

// unifyLineEnds turns CRLF and CR into LF, in place.
func unifyLineEnds(text []byte) []byte {
	out := text[:0]
	for {
		before, after, found := bytes.Cut(text, []byte("\r"))
		if out = append(out, before...); !found {
			return out
		}
		out, text = append(out, '\n'), bytes.TrimPrefix(after, []byte("\n"))
	}
}

// Next moves to the next row, and reports whether there is one. It skips empty rows, comments that
// start with #, and repeats of the header. After the last, see Err.
func (t *Table) Next() bool {
	for r := &t.row; r.text != "" && t.err == nil; {
		if r.skipComment() {
			continue
		}
		if err := r.next(); err != nil {
			t.err = t.Errorf("%v", err)
			break
		}
		used := len(r.cells)
		for used > 0 && r.cells[used-1] == "" {
			used--
		}
		if used > len(t.header) {
			t.err = t.Errorf("the row has %d values and the header %d; put quotes around any value that holds a %q", used, len(t.header), r.separator)
		} else if used > 0 && !slices.Equal(r.cells, t.header) {
			t.found = true
			return true
		}
	}
	if !t.found && t.err == nil {
		t.err = t.ErrorAt(t.body.line, "there are no rows under the header")
	}
	return false
}

// Err returns the fault at which Next stopped, if any. To have no rows is one.
func (t *Table) Err() error { return t.err }

// MostRows returns a number that the rows do not exceed.
func (t *Table) MostRows() int { return t.lines }

// Has reports whether the file has a column.
func (t *Table) Has(column int) bool { return t.fields[column] >= 0 }

// Unit returns what a column's header has in brackets, in lower case: "ms" for "Time (ms)".
func (t *Table) Unit(column int) string { return t.units[column] }

// Text returns a cell of the row without the space around it. It is empty if the file lacks the column.
// To keep it is to keep the whole file in memory.
func (t *Table) Text(column int) string {
	if field := t.fields[column]; field >= 0 && field < len(t.row.cells) {
		return t.row.cells[field]
	}
	return ""
}

// Line returns the line of the file on which the row starts, or before the first row, the header's.
func (t *Table) Line() int { return t.row.line }

// Errorf returns an *Error at the row.
func (t *Table) Errorf(format string, args ...any) error { return t.ErrorAt(t.Line(), format, args...) }

// ErrorAt returns an *Error at a line.
func (t *Table) ErrorAt(line int, format string, args ...any) error {
	return &Error{t.file, line, fmt.Sprintf(format, args...)}
}

// Flag reads a cell as yes or no. An empty cell is no, and the column's own name is yes.
func (t *Table) Flag(column int) (bool, error) {
	name := t.columns[column].Name
	switch strings.ToLower(t.Text(column)) {
	case "", "0", "0.0", "0,0", "false", "no", "n":
		return false, nil
	case "1", "1.0", "1,0", "true", "yes", "y", "x", name:
		return true, nil
	}
	return false, t.Errorf("%s is %.40q; write 1 or 0", name, t.Text(column))
}

// findHeader looks for the first line that, with some separator, names every required column.
func (t *Table) findHeader(text string) error {
	nearest := &Error{t.file, 1, "no header row; the file needs columns named " + strings.Join(t.missing(nil), ", ")}
	mostFound := 0
	for line := 1; line <= mostTitleLines && text != ""; line++ {
		var first string
		first, text, _ = strings.Cut(text, "\n")
		for _, separator := range []byte(",;\t|") {
			r := records{text: first, separator: separator}
			if r.next() != nil {
				continue
			}
			t.header, t.body = r.cells, records{text: text, separator: separator, line: line, passed: line}
			var twice string
			t.fields, t.units, twice = t.match(t.header)
			missing := t.missing(t.fields)
			if len(missing) == 0 && twice != "" {
				return &Error{t.file, line, fmt.Sprintf("two columns are named %s; rename or remove one", twice)}
			}
			if len(missing) == 0 {
				return nil
			}
			if found := len(t.missing(nil)) - len(missing); found > mostFound {
				mostFound = found
				nearest = &Error{t.file, line, "the header has no column named " + strings.Join(missing, " or ")}
			}
		}
	}
	return nearest
}

// match finds each column in a header, by its name or else by its first alias that is there.
func (t *Table) match(header []string) (fields []int, units []string, twice string) {
	names, stated := make([]string, len(header)), make([]string, len(header))
	for i, heading := range header {
		names[i], stated[i] = splitHeading(heading)
	}
	fields, units = make([]int, len(t.columns)), make([]string, len(t.columns))
	for i, column := range t.columns {
		for _, alias := range append([]string{column.Name}, column.Aliases...) {
			name, implied := splitHeading(alias)
			at := slices.Index(names, name)
			if fields[i] = at; at >= 0 {
				if units[i] = cmp.Or(stated[at], implied); slices.Contains(names[at+1:], name) {
					twice = column.Name
				}
				break
			}
		}
	}
	return fields, units, twice
}

func (t *Table) missing(fields []int) (names []string) {
	for i, column := range t.columns {
		if column.Required && (fields == nil || fields[i] < 0) {
			names = append(names, column.Name)
		}
	}
	return names
}

// splitHeading reduces "Pos X (M)" to "posx" and "m".
func splitHeading(heading string) (name, unit string) {
	name = strings.ToLower(heading)
	if at := strings.IndexAny(name, "(["); at > 0 {
		name, unit = name[:at], strings.Trim(name[at:], "()[]\" ")
	}
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, name), unit
}
