package scene

import (
	"reflect"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/splitframe/splitframe/camera"
)

// splitKey turns "objects[2].color" into its steps.
func splitKey(key string) []string {
	return strings.FieldsFunc(key, func(r rune) bool { return r == '.' || r == '[' || r == ']' })
}

// override applies the i'th "key=value" to the document.
func (d *document) override(i int) error {
	value := &yaml.Node{Kind: yaml.ScalarNode, Line: -1 - i}
	key, text, found := strings.Cut(d.overrides[i], "=")
	steps := splitKey(strings.TrimSpace(key))
	if !found || len(steps) == 0 || len(steps) > mostDepth {
		return faultAt(value, "write KEY=VALUE, such as screen.max_separation=12")
	}
	// Only lists, mappings and quotes need parsing. Anything else is text, even "#fff" or "Round 2: fight".
	switch value.Value = strings.TrimSpace(text); {
	case value.Value == "" || value.Value == "null":
		value.Tag = "!!null"
	case strings.ContainsAny(value.Value[:1], `[{"'`):
		var parsed yaml.Node
		if err := yaml.Unmarshal([]byte(value.Value), &parsed); err != nil {
			return faultAt(value, "the value is not valid YAML; check its brackets and quotes")
		}
		setLine(parsed.Content[0], value.Line)
		value = parsed.Content[0]
		if err := resolveAliases(value); err != nil {
			return err
		}
	}
	root, err := replaced(d.root, reflect.TypeFor[sceneKeys](), steps, value)
	if err == nil {
		d.root = root
	}
	return err
}

func setLine(n *yaml.Node, line int) {
	n.Line = line
	for _, child := range n.Content {
		setLine(child, line)
	}
}

// replaced returns a copy of n, which holds a t, with value at the end of some steps.
// It copies because aliases share nodes.
func replaced(n *yaml.Node, t reflect.Type, steps []string, value *yaml.Node) (*yaml.Node, error) {
	if len(steps) == 0 {
		return value, nil
	}
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if t == reflect.TypeFor[screenKeys]() {
		t = reflect.TypeFor[camera.Settings]()
	}
	step, out := steps[0], longForm(n, t, value.Line)
	i := childIndex(out, step)
	switch formOf(t) {
	case mappingForm:
		keys := keysOf(t)
		f := keys.byName[step]
		if f == nil {
			return nil, faultAt(value, "unknown key %q; %s", step, suggest(step, keys.names))
		}
		if out.Kind != yaml.MappingNode {
			return nil, faultAt(n, "expected keys and values, not %s", describe(n))
		}
		if i < 0 {
			out.Content = append(out.Content, &yaml.Node{Kind: yaml.ScalarNode, Value: step, Line: value.Line}, nil)
			i = len(out.Content) - 1
		}
		t = f.Type
	case listForm:
		if step == strconv.Itoa(len(out.Content)) {
			i, out.Content = len(out.Content), append(out.Content, nil)
		}
		if i < 0 {
			return nil, faultAt(value, "the list has no item named or numbered %q; its %d items count from 0", step, len(out.Content))
		}
		t = t.Elem()
	default:
		return nil, faultAt(value, "there is no %q inside this key; set the whole value", step)
	}
	child, err := replaced(out.Content[i], t, steps[1:], value)
	out.Content[i] = child
	return out, err
}

// longForm returns a copy of n as the list or mapping that it is short for.
func longForm(n *yaml.Node, t reflect.Type, line int) *yaml.Node {
	out := &yaml.Node{Kind: yaml.MappingNode, Line: line}
	if formOf(t) == listForm {
		out.Kind = yaml.SequenceNode
	}
	switch {
	case n == nil || isNull(n):
	case n.Kind != out.Kind && out.Kind == yaml.SequenceNode:
		out.Content = []*yaml.Node{n}
	case n.Kind == yaml.ScalarNode && formOf(t) == mappingForm:
		if _, isSwitch := parseBool(n.Value); !isSwitch && keysOf(t).short != nil {
			out.Content = []*yaml.Node{{Kind: yaml.ScalarNode, Value: keysOf(t).short.name, Line: n.Line}, n}
		}
	default:
		*out = *n
		out.Content = slices.Clone(n.Content)
	}
	return out
}
