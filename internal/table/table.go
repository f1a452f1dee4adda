// Package table reads CSV files as people and spreadsheets save them: with any common separator,
// byte-order mark, line ending, letter case or decimal mark, and with titles above the header.
package table

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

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

// Table holds the wanted columns of a file. Columns are numbered as they were given to Read.
// It is not safe for concurrent use.
type Table struct {
	file      string
	columns   []Column
	separator rune
	fields    []int // each column's place in a record, or -1
	units     []string
	header    []string // as written
	// cells holds the text of every cell, row by row and end to end. Cell i is from ends[i] to ends[i+1].
	cells strings.Builder
	ends  []uint32
	lines []int
	marks *decimalMarks
}

// Error is a fault at one line of a file.
type Error struct {
	File    string
	Line    int
	Message string
}

func (e *Error) Error() string { return fmt.Sprintf("%s:%d: %s", e.File, e.Line, e.Message) }

// Read parses data, naming it file in errors. It skips empty rows, comments that start with #,
// repeats of the header, and columns that were not asked for.
func Read(file string, data []byte, columns ...Column) (*Table, error) {
	text, _, err := transform.Bytes(textunicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, &Error{file, 1, err.Error()}
	}
	text = unifyLineEnds(text)
	line := 0
	for whole := range bytes.Lines(text) {
		if line++; line > mostLines || len(whole) > mostLineBytes {
			return nil, &Error{file, line, fmt.Sprintf("the file is over the limit of %d lines, each of %d MB at most", mostLines, mostLineBytes>>20)}
		}
	}
	t := &Table{file: file, columns: columns, ends: make([]uint32, 1, 1+line*len(columns)), lines: make([]int, 0, line)}
	body, headerLine, err := t.findHeader(text)
	if err != nil {
		return nil, err
	}
	if err := t.readRows(body, headerLine); err != nil {
		return nil, err
	}
	if t.Rows() == 0 {
		return nil, &Error{file, headerLine, "there are no rows under the header"}
	}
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

// Rows returns the number of rows.
func (t *Table) Rows() int { return len(t.lines) }

// Has reports whether the file has a column.
func (t *Table) Has(column int) bool { return t.fields[column] >= 0 }

// Unit returns what a column's header has in brackets, in lower case: "ms" for "Time (ms)".
func (t *Table) Unit(column int) string { return t.units[column] }

// Text returns a cell without the space around it. It is empty if the file lacks the column.
func (t *Table) Text(row, column int) string { return t.cell(row*len(t.columns) + column) }

func (t *Table) cell(i int) string { return t.cells.String()[t.ends[i]:t.ends[i+1]] }

// Line returns the line of the file on which a row starts.
func (t *Table) Line(row int) int { return t.lines[row] }

// Errorf returns an *Error at a row.
func (t *Table) Errorf(row int, format string, args ...any) error {
	return &Error{t.file, t.lines[row], fmt.Sprintf(format, args...)}
}

// Flag reads a cell as yes or no. An empty cell is no, and the column's own name is yes.
func (t *Table) Flag(row, column int) (bool, error) {
	name := t.columns[column].Name
	switch strings.ToLower(t.Text(row, column)) {
	case "", "0", "0.0", "0,0", "false", "no", "n":
		return false, nil
	case "1", "1.0", "1,0", "true", "yes", "y", "x", name:
		return true, nil
	}
	return false, t.Errorf(row, "%s is %.40q; write 1 or 0", name, t.Text(row, column))
}

// findHeader looks for the first line that, with some separator, names every required column.
func (t *Table) findHeader(text []byte) (body []byte, line int, err error) {
	nearest := &Error{t.file, 1, "no header row; the file needs columns named " + strings.Join(t.missing(nil), ", ")}
	mostFound := 0
	for line = 1; line <= mostTitleLines && len(text) > 0; line++ {
		var first []byte
		first, text, _ = bytes.Cut(text, []byte("\n"))
		for _, t.separator = range ",;\t|" {
			if t.header, err = t.reader(first).Read(); err != nil {
				continue
			}
			var twice string
			t.fields, t.units, twice = t.match(t.header)
			missing := t.missing(t.fields)
			if len(missing) == 0 && twice != "" {
				return nil, 0, &Error{t.file, line, fmt.Sprintf("two columns are named %s; rename or remove one", twice)}
			}
			if len(missing) == 0 {
				return text, line, nil
			}
			if found := len(t.missing(nil)) - len(missing); found > mostFound {
				mostFound = found
				nearest = &Error{t.file, line, "the header has no column named " + strings.Join(missing, " or ")}
			}
		}
	}
	return nil, 0, nearest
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

func (t *Table) reader(text []byte) *csv.Reader {
	r := csv.NewReader(bytes.NewReader(text))
	r.Comma, r.FieldsPerRecord, r.ReuseRecord = t.separator, -1, true
	r.TrimLeadingSpace = t.separator != '\t' // it would swallow empty cells
	return r
}

// blankComments turns comments into empty rows. A row that starts with a spreadsheet's #N/A is not one.
func (t *Table) blankComments(body []byte) {
	for line := range bytes.Lines(body) {
		if line[0] == '#' && (bytes.HasPrefix(line, []byte("# ")) || !bytes.ContainsRune(line, t.separator)) {
			copy(line, bytes.Repeat([]byte(" "), len(bytes.TrimSuffix(line, []byte("\n")))))
		}
	}
}

func (t *Table) readRows(body []byte, headerLine int) error {
	t.blankComments(body)
	r := t.reader(body)
	for {
		record, err := r.Read()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if fault, ok := errors.AsType[*csv.ParseError](err); ok {
			return &Error{t.file, headerLine + fault.StartLine, fault.Err.Error()}
		}
		line, _ := r.FieldPos(0)
		line += headerLine
		used := 0
		for i := range record {
			if record[i] = strings.TrimSpace(record[i]); record[i] != "" {
				used = i + 1
			}
		}
		if used == 0 || slices.EqualFunc(record, t.header, func(a, b string) bool { return a == strings.TrimSpace(b) }) {
			continue
		}
		if used > len(t.header) {
			return &Error{t.file, line, fmt.Sprintf(
				"the row has %d values and the header %d; put quotes around any value that holds a %q", used, len(t.header), t.separator)}
		}
		for _, field := range t.fields {
			if field >= 0 && field < used {
				t.cells.WriteString(record[field])
			}
			t.ends = append(t.ends, uint32(t.cells.Len()))
		}
		t.lines = append(t.lines, line)
	}
}
