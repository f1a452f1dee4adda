package scene

import (
	"encoding"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

// located is a struct of keys that remembers where it was written.
type located interface{ setOrigin(*yaml.Node) }

// decode lays the YAML at n over v, by the rules of f. It never writes through a pointer or into a
// slice that v already holds, so a copy of some settings can be changed without the original.
func decode(n *yaml.Node, v reflect.Value, f *field) error {
	if v.Kind() == reflect.Pointer {
		return decodeOptional(n, v, f)
	}
	switch form := formOf(v.Type()); form {
	case rawForm:
		if raw, ok := v.Addr().Interface().(located); ok {
			raw.setOrigin(n)
		}
		return nil
	case mappingForm:
		return decodeMapping(n, v)
	case listForm:
		return decodeList(n, v, f)
	case tupleForm, uniformForm, vectorForm:
		return decodeNumbers(n, v, f, form)
	default:
		return decodeScalar(n, v, f, form)
	}
}

// decodeOptional leaves a pointer nil if its value is empty. A section may also be just true or false.
func decodeOptional(n *yaml.Node, v reflect.Value, f *field) error {
	fresh := reflect.New(v.Type().Elem())
	if v.IsNil() {
		setDefaults(fresh.Elem())
	} else {
		fresh.Elem().Set(v.Elem())
	}
	form := formOf(v.Type().Elem())
	on, isSwitch := parseBool(n.Value)
	isSwitch = isSwitch && form == mappingForm && n.Style == 0
	if isSwitch && !on || isNull(n) && (form != colorForm || n.Value != "" || n.Line < 0) {
		v.SetZero()
		return nil
	}
	v.Set(fresh)
	if isSwitch {
		return decodePairs(n, fresh.Elem())
	}
	return decode(n, fresh.Elem(), f)
}

func decodeMapping(n *yaml.Node, v reflect.Value) error {
	short := keysOf(v.Type()).short
	switch {
	case n.Kind == yaml.MappingNode, isNull(n):
		return decodePairs(n, v)
	case n.Kind == yaml.ScalarNode && short != nil:
		v.Addr().Interface().(located).setOrigin(n)
		return decode(n, v.FieldByIndex(short.Index), short)
	}
	return faultAt(n, "expected keys and values, such as %s: ..., not %s", keysOf(v.Type()).names[0], describe(n))
}

func decodePairs(n *yaml.Node, v reflect.Value) error {
	if target, ok := v.Addr().Interface().(located); ok {
		target.setOrigin(n)
	}
	keys := keysOf(v.Type())
	var seen [128]bool
	for i := 0; i < len(n.Content); i += 2 {
		key := n.Content[i]
		f := keys.byName[key.Value]
		if f == nil {
			return faultAt(key, "unknown key; %s", keyHint(key.Value, keys.names))
		}
		if seen[f.number] {
			return faultAt(key, "the key is given twice; remove one")
		}
		seen[f.number] = true
		if err := decode(n.Content[i+1], v.FieldByIndex(f.Index), f); err != nil {
			return err
		}
	}
	for _, f := range keys.fields {
		if f.need && !seen[f.number] {
			return faultAt(n, "the key %s is missing; add it", f.name)
		}
	}
	return nil
}

func keyHint(key string, names []string) string {
	if _, err := strconv.Atoi(key); err == nil {
		return "write decimals with a point, not a comma"
	}
	if name, _, glued := strings.Cut(key, ":"); glued && slices.Contains(names, name) {
		return "put a space after the colon"
	}
	return suggest(key, names)
}

func decodeList(n *yaml.Node, v reflect.Value, f *field) error {
	items := itemsOf(n)
	if len(items) > mostListed {
		return faultAt(n, "the list has %d items, and the limit is %d", len(items), mostListed)
	}
	v.Set(reflect.MakeSlice(v.Type(), len(items), len(items)))
	for i, item := range items {
		setDefaults(v.Index(i))
		if err := decode(item, v.Index(i), f); err != nil {
			return err
		}
	}
	return nil
}

func decodeNumbers(n *yaml.Node, v reflect.Value, f *field, form form) error {
	count, part := 3, v.Field
	if form != vectorForm {
		count, part = v.Len(), v.Index
	}
	uniform := form == uniformForm && n.Kind == yaml.ScalarNode
	if !uniform && (n.Kind != yaml.SequenceNode || len(n.Content) != count) {
		return faultAt(n, "expected %d numbers, such as [1%s], not %s", count, strings.Repeat(", 1", count-1), describe(n))
	}
	for i := range count {
		item := n
		if !uniform {
			item = n.Content[i]
		}
		if err := decode(item, part(i), f); err != nil {
			return err
		}
	}
	return nil
}

func decodeScalar(n *yaml.Node, v reflect.Value, f *field, form form) error {
	if isNull(n) && form == colorForm {
		return faultAt(n, `has no value; a colour needs quotes, as in "#e0483c", because # starts a comment`)
	}
	if isNull(n) {
		return faultAt(n, "has no value; give it one or remove the key")
	}
	if n.Kind != yaml.ScalarNode {
		return faultAt(n, "expected one value, not %s", describe(n))
	}
	if err := parseScalar(n.Value, v, f, form); err != nil {
		return faultAt(n, "%w", err)
	}
	return nil
}

func parseScalar(text string, v reflect.Value, f *field, form form) error {
	if f.enum != nil {
		i := slices.IndexFunc(f.enum, func(word string) bool {
			return strings.EqualFold(strings.ReplaceAll(word, "_", "-"), strings.ReplaceAll(strings.TrimSpace(text), "_", "-"))
		})
		if i < 0 {
			return fmt.Errorf("%.40q is not allowed; choose from %s", text, strings.Join(f.enum, ", "))
		}
		text = f.enum[i]
	}
	switch form {
	case textForm:
		v.SetString(text)
	case parsedForm:
		return v.Addr().Interface().(encoding.TextUnmarshaler).UnmarshalText([]byte(text))
	case colorForm:
		c, err := parseColor(text)
		v.Set(reflect.ValueOf(c))
		return err
	case boolForm:
		on, ok := parseBool(text)
		if !ok {
			return fmt.Errorf("expected true or false, not %.40q", text)
		}
		v.SetBool(on)
	default:
		number, err := f.parseNumber(text)
		switch {
		case err != nil:
			return err
		case form == floatForm:
			v.SetFloat(number)
		case number != math.Trunc(number):
			return fmt.Errorf("expected a whole number, not %s", text)
		default:
			v.SetInt(int64(number))
		}
	}
	return nil
}

func (f *field) parseNumber(text string) (float64, error) {
	v, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	switch {
	case err != nil && strings.Contains(text, ","):
		return 0, fmt.Errorf("expected a number, not %.40q; write decimals with a point, and no thousands separators", text)
	case err != nil, math.IsNaN(v), math.IsInf(v, 0):
		return 0, fmt.Errorf("expected a finite number, not %.40q", text)
	case v < f.min:
		return 0, fmt.Errorf("%.40s is too small; the least is %s", text, plain(f.min))
	case v <= f.above:
		return 0, fmt.Errorf("%.40s is too small; it must be above %s", text, plain(f.above))
	case v > f.max:
		return 0, fmt.Errorf("%.40s is too large; the limit is %s", text, plain(f.max))
	}
	return v, nil
}

// plain writes a number without an exponent.
func plain(v float64) string { return strconv.FormatFloat(v, 'f', -1, 64) }

func parseBool(text string) (on, ok bool) {
	switch strings.ToLower(text) {
	case "true", "yes", "on":
		return true, true
	case "false", "no", "off":
		return false, true
	}
	return false, false
}

func describe(n *yaml.Node) string {
	switch {
	case n.Kind == yaml.MappingNode:
		return "keys and values"
	case n.Kind == yaml.SequenceNode:
		return fmt.Sprintf("a list of %d", len(n.Content))
	case isNull(n):
		return "nothing"
	}
	return fmt.Sprintf("%.40q", n.Value)
}
