package scene

import (
	"encoding"
	"image/color"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/fogleman/fauxgl"
	"go.yaml.in/yaml/v3"
)

// factors and tiling are lists for which one number may stand.
type (
	factors [3]float64
	tiling  [2]float64
)

func (f factors) vector() fauxgl.Vector { return fauxgl.V(f[0], f[1], f[2]) }

// form is the way that a Go type is written in a scene file.
type form uint8

const (
	mappingForm form = iota
	listForm
	tupleForm   // a fixed count of numbers
	uniformForm // the same, or one number for all
	vectorForm
	colorForm
	parsedForm // text that the type parses itself
	textForm
	boolForm
	intForm
	floatForm
	rawForm // kept as YAML
)

func formOf(t reflect.Type) form {
	switch t {
	case reflect.TypeFor[float64]():
		return floatForm
	case reflect.TypeFor[string]():
		return textForm
	case reflect.TypeFor[factors](), reflect.TypeFor[tiling]():
		return uniformForm
	case reflect.TypeFor[fauxgl.Vector]():
		return vectorForm
	case reflect.TypeFor[color.NRGBA]():
		return colorForm
	case reflect.TypeFor[yaml.Node](), reflect.TypeFor[screenKeys]():
		return rawForm
	}
	if reflect.PointerTo(t).Implements(reflect.TypeFor[encoding.TextUnmarshaler]()) {
		return parsedForm
	}
	switch t.Kind() {
	case reflect.Struct:
		return mappingForm
	case reflect.Slice:
		return listForm
	case reflect.Array:
		return tupleForm
	case reflect.String:
		return textForm
	case reflect.Bool:
		return boolForm
	case reflect.Float64:
		return floatForm
	}
	return intForm
}

// field is one key of a mapping, with the rules from its tags.
type field struct {
	reflect.StructField
	name            string
	number          int
	min, max, above float64
	enum            []string
	need            bool
}

// keySet describes a struct of keys.
type keySet struct {
	fields   []*field
	names    []string
	byName   map[string]*field
	short    *field
	defaults reflect.Value
}

var keySets sync.Map

func keysOf(t reflect.Type) *keySet {
	if known, ok := keySets.Load(t); ok {
		return known.(*keySet)
	}
	keys := &keySet{byName: map[string]*field{}, defaults: reflect.New(t).Elem()}
	for _, declared := range reflect.VisibleFields(t) {
		name, option, _ := strings.Cut(declared.Tag.Get("yaml"), ",")
		if name == "" || name == "-" {
			continue
		}
		f := newField(declared, name, len(keys.fields))
		keys.fields, keys.names, keys.byName[name] = append(keys.fields, f), append(keys.names, name), f
		if option == "short" {
			keys.short = f
		}
		f.setDefault(keys.defaults.FieldByIndex(f.Index))
	}
	keys.names = slices.DeleteFunc(keys.names, func(name string) bool { return name == "$schema" })
	keySets.Store(t, keys)
	return keys
}

func newField(declared reflect.StructField, name string, number int) *field {
	bound := func(tag string, absent float64) float64 {
		if v, err := strconv.ParseFloat(declared.Tag.Get(tag), 64); err == nil {
			return v
		}
		return absent
	}
	f := &field{StructField: declared, name: name, number: number, min: bound("min", -mostNumber), max: bound("max", mostNumber)}
	f.above = bound("above", f.min-1)
	_, f.need = declared.Tag.Lookup("need")
	if words := declared.Tag.Get("enum"); words != "" {
		f.enum = strings.Split(words, ",")
	} else if word, ok := reflect.Zero(f.Type).Interface().(interface{ Choices() []string }); ok {
		f.enum = word.Choices()
	}
	return f
}

func (f *field) setDefault(v reflect.Value) {
	text, ok := f.Tag.Lookup("default")
	if !ok {
		setDefaults(v)
		return
	}
	var parsed yaml.Node
	if yaml.Unmarshal([]byte(text), &parsed) != nil || decode(parsed.Content[0], v, f) != nil {
		panic("scene: bad default tag on " + f.Name)
	}
}

// setDefaults fills a new value, if it is a struct of keys.
func setDefaults(v reflect.Value) {
	if v.Kind() == reflect.Struct && formOf(v.Type()) == mappingForm {
		v.Set(keysOf(v.Type()).defaults)
	}
}
