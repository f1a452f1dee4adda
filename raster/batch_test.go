package raster

import (
	"reflect"
	"testing"

	"github.com/splitframe/splitframe/internal/lanes"
)

// A column that straddles cache lines slows every frame by a few hundredths, and changes no pixel.
func TestColumnsStartOnCacheLines(t *testing.T) {
	columns := 0
	var check func(name string, of reflect.Type, offset uintptr)
	check = func(name string, of reflect.Type, offset uintptr) {
		switch {
		case of.Kind() == reflect.Struct:
			for i := range of.NumField() {
				check(name+"."+of.Field(i).Name, of.Field(i).Type, offset+of.Field(i).Offset)
			}
		case of.Kind() == reflect.Array && of.Elem().Size() == 4 && of.Len() >= lanes.Most:
			if columns++; offset%64 != 0 {
				t.Errorf("%s starts %d bytes into a line", name, offset%64)
			}
		case of.Kind() == reflect.Array:
			for i := range of.Len() {
				check(name, of.Elem(), offset+uintptr(i)*of.Elem().Size())
			}
		}
	}
	check("painter", reflect.TypeFor[painter](), 0)
	check("page", reflect.TypeFor[shadowPage](), 0)
	if columns < 100 {
		t.Errorf("only %d columns were found", columns)
	}
}
