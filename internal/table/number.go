package table

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"sync"
)

// decimalMarks says which marks a file uses in numbers that can be read only one way.
type decimalMarks struct{ point, comma bool }

// typography undoes what a spreadsheet's number format adds.
var typography = strings.NewReplacer("\u2212", "-", "\u00a0", " ", "\u202f", " ", "'", " ", "\u2019", " ")

// grouped matches a whole number with marks between its thousands.
var grouped = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^[-+]?[1-9]\d{0,2}(( \d{3})+|(,\d{3})+|(\.\d{3})+)$`)
})

// Number reads a cell as a finite number, with a decimal point or comma. The rest of the file
// decides what 1,234 and 1.234 mean.
func (t *Table) Number(column int) (float64, error) {
	name, cell := t.columns[column].Name, t.Text(column)
	if cell == "" {
		return 0, t.Errorf("%s is missing; fill it in or remove the row", name)
	}
	mark, sure := decimalMark(cell)
	if !sure {
		switch used := t.decimalMarks(); {
		case used.comma && !used.point:
			mark = ','
		case used.point && !used.comma, !used.comma && mark == '.':
			mark = '.'
		case !used.point && t.body.separator == ';':
			mark = ','
		default:
			return 0, t.Errorf("%s is %q, which could have decimals or thousands; use decimal points throughout, and no thousands separators", name, cell)
		}
	}
	v, ok := parseNumber(cell, mark)
	if !ok {
		return 0, t.Errorf("%s is %.40q, which is not a finite number", name, cell)
	}
	return v, nil
}

// decimalMark returns a number's decimal mark, or 0, and whether it cannot be a thousands mark instead.
func decimalMark(cell string) (mark byte, sure bool) {
	at := -1
	for i := range len(cell) {
		if cell[i] == '.' || cell[i] == ',' {
			at = i
		}
	}
	if at < 0 || strings.IndexByte(cell, cell[at]) < at {
		return 0, true
	}
	if len(cell)-at != 4 {
		return cell[at], true
	}
	whole := strings.TrimLeft(strings.TrimPrefix(cell[:at], "\u2212"), "+-")
	couldGroup := len(whole) >= 1 && len(whole) <= 3 && whole[0] != '0' && strings.IndexByte(cell, 'e') < 0 && strings.IndexByte(cell, 'E') < 0
	return cell[at], !couldGroup
}

// decimalMarks reads the rows from the first, until it has seen each mark that a cell could hold.
func (t *Table) decimalMarks() decimalMarks {
	if t.marks != nil {
		return *t.marks
	}
	t.marks = &decimalMarks{}
	body, scout := t.body, *t
	possible := decimalMarks{
		point: strings.Contains(body.text, "."),
		comma: strings.Contains(body.text, ",") && (body.separator != ',' || strings.Contains(body.text, `"`)),
	}
	for scout.row = body; *t.marks != possible && scout.Next(); {
		for column := range t.columns {
			cell := scout.Text(column)
			t.marks.point = t.marks.point || surelyUses(cell, '.')
			t.marks.comma = t.marks.comma || surelyUses(cell, ',')
		}
	}
	return *t.marks
}

func surelyUses(cell string, mark byte) bool {
	if strings.IndexByte(cell, mark) < 0 {
		return false
	}
	if found, sure := decimalMark(cell); !sure || found != mark {
		return false
	}
	_, ok := parseNumber(cell, mark)
	return ok
}

func parseNumber(cell string, mark byte) (float64, bool) {
	if v, ok := parsePlain(cell, mark); ok {
		return v, true
	}
	if strings.ContainsAny(cell, "xX_") { // Go's own ways to write a number
		return 0, false
	}
	whole, fraction, _ := strings.Cut(typography.Replace(cell), string(mark))
	if strings.ContainsAny(whole, "., ") && grouped().MatchString(whole) {
		whole = strings.Join(strings.FieldsFunc(whole, func(r rune) bool { return strings.ContainsRune("., ", r) }), "")
	}
	if fraction != "" {
		whole += "." + fraction
	}
	v, err := strconv.ParseFloat(whole, 64)
	return v, err == nil && !math.IsNaN(v) && !math.IsInf(v, 0)
}

// parsePlain reads a number as programs write it, without allocating.
func parsePlain(cell string, mark byte) (float64, bool) {
	var buffer [32]byte
	text := buffer[:copy(buffer[:], cell)]
	for i, c := range text {
		switch {
		case c-'0' <= 9, c == '-', c == '+', c == 'e', c == 'E':
		case c == mark && mark != 0:
			text[i] = '.'
		default:
			return 0, false
		}
	}
	v, err := strconv.ParseFloat(string(text), 64)
	return v, err == nil && len(text) == len(cell)
}
