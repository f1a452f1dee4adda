package scene

import (
	"bytes"
	"encoding/json"
	"flag"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"go.yaml.in/yaml/v3"

	"github.com/splitframe/splitframe/camera"
)

var update = flag.Bool("update", false, "rewrite "+schemaFile)

const schemaFile = "scene.schema.json"

type object = map[string]any

// schemaWriter makes the JSON Schema from the structs of keys, their tags and their comments.
type schemaWriter struct {
	comments    map[string]string // by "type.Field"
	definitions object
	types       []reflect.Type
}

func makeSchema(t *testing.T) (object, []reflect.Type) {
	t.Helper()
	w := &schemaWriter{comments: map[string]string{}, definitions: object{}}
	own, _ := filepath.Glob("keys*.go")
	for _, path := range append(own, "../camera/settings.go") {
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ParseComments)
		if err != nil {
			t.Fatal(err)
		}
		w.readComments(file)
	}
	schema := w.mapping(reflect.TypeFor[sceneKeys](), reflect.Value{})
	schema["$schema"], schema["title"], schema["definitions"] = "http://json-schema.org/draft-07/schema#", "Splitframe scene", w.definitions
	return schema, w.types
}

func (w *schemaWriter) readComments(file *ast.File) {
	for node := range ast.Preorder(file) {
		spec, isType := node.(*ast.TypeSpec)
		if !isType {
			continue
		}
		if declared, ok := spec.Type.(*ast.StructType); ok {
			for _, f := range declared.Fields.List {
				for _, name := range f.Names {
					w.comments[spec.Name.Name+"."+name.Name] = strings.Join(strings.Fields(f.Doc.Text()), " ")
				}
			}
		}
	}
}

// mapping describes a struct. Its defaults come from tags, or else from a value, if that is valid.
func (w *schemaWriter) mapping(t reflect.Type, defaults reflect.Value) object {
	w.types = append(w.types, t)
	properties := object{}
	schema := object{"type": "object", "properties": properties, "additionalProperties": false}
	var required []string
	for _, f := range keysOf(t).fields {
		owner := t
		if len(f.Index) > 1 {
			owner = t.Field(f.Index[0]).Type
		}
		property := w.value(f.Type, f)
		if property["$ref"] != nil { // draft 7 ignores whatever is beside a reference
			property = object{"allOf": []any{property}}
		}
		// A Go comment starts with the field's name, where a user knows the key.
		property["description"] = w.comments[owner.Name()+"."+f.Name]
		if rest, ok := strings.CutPrefix(property["description"].(string), f.Name+" "); ok && owner.PkgPath() != reflect.TypeFor[Scene]().PkgPath() {
			property["description"] = f.name + " " + rest
		}
		var usual any
		if text, ok := f.Tag.Lookup("default"); ok && yaml.Unmarshal([]byte(text), &usual) == nil {
			property["default"] = usual
		} else if form := formOf(f.Type); defaults.IsValid() && form >= textForm {
			property["default"] = defaults.FieldByIndex(f.Index).Interface()
		}
		if properties[f.name] = property; f.need {
			required = append(required, f.name)
		}
	}
	if required != nil {
		schema["required"] = required
	}
	if short := keysOf(t).short; short != nil {
		return either(schema, w.value(short.Type, short))
	}
	return schema
}

func either(choices ...any) object { return object{"anyOf": choices} }

func (w *schemaWriter) reference(t reflect.Type, defaults reflect.Value) object {
	name := strings.TrimSuffix(t.Name(), "Keys")
	if w.definitions[name] == nil {
		w.definitions[name] = object{} // objects hold objects
		w.definitions[name] = w.mapping(t, defaults)
	}
	return object{"$ref": "#/definitions/" + name}
}

func (w *schemaWriter) value(t reflect.Type, f *field) object {
	if t.Kind() == reflect.Pointer {
		if formOf(t.Elem()) == mappingForm {
			return either(w.value(t.Elem(), f), object{"type": []string{"boolean", "null"}})
		}
		t = t.Elem()
	}
	tuple := func(count int, item reflect.Type) object {
		return object{"type": "array", "items": w.value(item, f), "minItems": count, "maxItems": count}
	}
	switch formOf(t) {
	case mappingForm:
		return w.reference(t, reflect.Value{})
	case rawForm:
		if t == reflect.TypeFor[screenKeys]() {
			return w.reference(reflect.TypeFor[camera.Settings](), reflect.ValueOf(camera.Defaults()))
		}
		return object{}
	case listForm:
		return either(object{"type": []string{"array", "null"}, "items": w.value(t.Elem(), f)}, w.value(t.Elem(), f))
	case tupleForm:
		return tuple(t.Len(), t.Elem())
	case uniformForm:
		return either(w.value(t.Elem(), f), tuple(t.Len(), t.Elem()))
	case vectorForm:
		return tuple(3, reflect.TypeFor[float64]())
	case colorForm:
		return object{"type": "string", "format": "color-hex", "pattern": "^(#[0-9a-fA-F]{3,8}|[0-9a-fA-F]{6,8}|[a-zA-Z]+)$"}
	case boolForm:
		return object{"type": "boolean"}
	case intForm:
		return numberSchema("integer", f)
	case floatForm:
		return numberSchema("number", f)
	}
	if f.enum != nil {
		return object{"enum": f.enum}
	}
	return object{"type": []string{"string", "number"}}
}

func numberSchema(kind string, f *field) object {
	schema := object{"type": kind}
	for tag, keyword := range map[string]string{"min": "minimum", "max": "maximum", "above": "exclusiveMinimum"} {
		if text, ok := f.Tag.Lookup(tag); ok {
			schema[keyword] = json.Number(text)
		}
	}
	if f.enum != nil {
		schema["enum"] = json.RawMessage("[" + strings.Join(f.enum, ",") + "]")
	}
	return schema
}

func TestSchemaIsCurrent(t *testing.T) {
	schema, _ := makeSchema(t)
	want, err := json.MarshalIndent(schema, "", "  ")
	if err != nil {
		t.Fatal(err)
	}
	want = append(want, '\n')
	if bytes.Contains(want, []byte(`"description": ""`)) {
		t.Error("a key has no comment to describe it")
	}
	if *update {
		if err := os.WriteFile(schemaFile, want, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if got, _ := os.ReadFile(schemaFile); !bytes.Equal(got, want) {
		t.Errorf("%s is out of date; run go test ./scene -run Schema -update", schemaFile)
	}
}

func TestSchemaAcceptsOurScenesAndRefusesMistakes(t *testing.T) {
	schema, err := jsonschema.NewCompiler().Compile(schemaFile)
	if err != nil {
		t.Fatal(err)
	}
	validate := func(text []byte) error {
		var value any
		if err := yaml.Unmarshal(text, &value); err != nil {
			t.Fatal(err)
		}
		return schema.Validate(value)
	}
	scenes := map[string][]byte{"busy": []byte(busy)}
	for _, folder := range []string{"../examples", "../demo"} {
		err := filepath.WalkDir(folder, func(path string, _ fs.DirEntry, err error) error {
			if err == nil && filepath.Ext(path) == ".yaml" {
				scenes[path], err = os.ReadFile(path)
			}
			return err
		})
		if err != nil {
			t.Error(err)
		}
	}
	for _, text := range referenceExamples(t) {
		scenes[text] = []byte(text)
	}
	for name, text := range scenes {
		if err := validate(text); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
	for _, text := range []string{
		"sise: [1, 1]", "size: [0, 1]", "samples: 2", "screen: {layout: diagonal}", "screen: {merge: {dwel: 1}}",
		"objects: [{children: [{shape: cube}]}]", "objects: [{position: [1, 2]}]", "timeline: [{speed: 2}]",
	} {
		if validate([]byte(text)) == nil {
			t.Errorf("the schema accepts %s", text)
		}
	}
}

func readPage(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile("../docs/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func referenceExamples(t *testing.T) (examples []string) {
	t.Helper()
	for _, match := range regexp.MustCompile("(?s)```yaml\n(.*?)```").FindAllStringSubmatch(readPage(t, "scene.md"), -1) {
		examples = append(examples, match[1])
	}
	if len(examples) == 0 {
		t.Fatal("the reference has no examples")
	}
	return examples
}

func TestEveryKeyIsInTheReference(t *testing.T) {
	_, types := makeSchema(t)
	for _, keys := range types {
		// Ours must have a row of a table. The screen's may also be written under their section's name.
		name, pattern := "scene.md", "(?m)^\\|[^|]*`(\\w+\\.)?KEY`"
		if keys.PkgPath() != reflect.TypeFor[Scene]().PkgPath() {
			name, pattern = "layouts.md", "`([\\w\\[\\]]+\\.)?KEY[`:]"
		}
		page := readPage(t, name)
		for _, f := range keysOf(keys).fields {
			if !regexp.MustCompile(strings.Replace(pattern, "KEY", regexp.QuoteMeta(f.name), 1)).MatchString(page) {
				t.Errorf("docs/%s lacks %s, of %s", name, f.name, keys.Name())
			}
		}
	}
}

func TestExamplesInTheReferenceLoad(t *testing.T) {
	picture := string(pngOf(4, 4, 255))
	files := testFiles("knight.gltf", string(walkerGLTF()), "map.png", picture, "hero.png", picture, "logo.png", picture)
	files["ada.csv"] = &fstest.MapFile{Data: []byte("time,x,y,z\n0,0,0,0\n9,9,0,0\n")}
	files["bob.csv"] = files["ada.csv"]
	for _, text := range referenceExamples(t) {
		// Many show one section, so the players come from outside unless it has its own.
		options := Options{FS: files}
		if !strings.Contains(text, "group: player") {
			options.Players = []string{"ada", "bob"}
		}
		if s, err := Parse("example.yaml", []byte(text), options); err != nil || len(s.Warnings) > 0 {
			t.Errorf("%s\n%v %+v", text, err, s)
		}
	}
}
