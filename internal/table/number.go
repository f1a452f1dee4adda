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
func (t *Table) Number(row, column int) (float64, error) {
	name, cell := t.columns[column].Name, t.Text(row, column)
	if cell == "" {
		return 0, t.Errorf(row, "%s is missing; fill it in or remove the row", name)
	}
	mark, sure := decimalMark(cell)
	if !sure {
		switch used := t.decimalMarks(); {
		case used.comma && !used.point:
			mark = ','
		case used.point && !used.comma, !used.comma && mark == '.':
			mark = '.'
		case !used.point && t.separator == ';':
			mark = ','
		default:
			return 0, t.Errorf(row, "%s is %q, which could have decimals or thousands; use decimal points throughout, and no thousands separators", name, cell)
		}
	}
	v, ok := parseNumber(cell, mark)
	if !ok {
		return 0, t.Errorf(row, "%s is %.40q, which is not a finite number", name, cell)
	}
	return v, nil
}

// decimalMark returns a number's decimal mark, or 0, and whether it cannot be a thousands mark instead.
func decimalMark(cell string) (mark byte, sure bool) {
	at := strings.LastIndexAny(cell, ".,")
	if at < 0 {
		return 0, true
	}
	whole := strings.TrimLeft(cell[:at], "+-\u2212")
	if strings.IndexByte(whole, cell[at]) >= 0 {
		return 0, true
	}
	couldGroup := len(cell)-at == 4 && len(whole) >= 1 && len(whole) <= 3 && whole[0] != '0' && !strings.ContainsAny(cell, "eE")
	return cell[at], !couldGroup
}

func (t *Table) decimalMarks() decimalMarks {
	if t.marks == nil {
		t.marks = &decimalMarks{}
		for i := range len(t.ends) - 1 {
			cell := t.cell(i)
			mark, sure := decimalMark(cell)
			if !sure || mark == 0 || mark == '.' && t.marks.point || mark == ',' && t.marks.comma {
				continue
			}
			if _, ok := parseNumber(cell, mark); ok {
				t.marks.point = t.marks.point || mark == '.'
				t.marks.comma = t.marks.comma || mark == ','
			}
		}
	}
	return *t.marks
}

func parseNumber(cell string, mark byte) (float64, bool) {
	if strings.ContainsAny(cell, "xX_") { // Go's own ways to write a number
		return 0, false
	}
	v, err := strconv.ParseFloat(cell, 64)
	if err != nil || mark != '.' && strings.Contains(cell, ".") {
		whole, fraction, _ := strings.Cut(typography.Replace(cell), string(mark))
		if strings.ContainsAny(whole, "., ") && grouped().MatchString(whole) {
			whole = strings.Join(strings.FieldsFunc(whole, func(r rune) bool { return strings.ContainsRune("., ", r) }), "")
		}
		if fraction != "" {
			whole += "." + fraction
		}
		v, err = strconv.ParseFloat(whole, 64)
	}
	return v, err == nil && !math.IsNaN(v) && !math.IsInf(v, 0)
}
