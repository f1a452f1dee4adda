package scene

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

// document is a scene's YAML with its aliases, merges and overrides resolved.
type document struct {
	name      string
	root      *yaml.Node
	overrides []string
}

// readDocument always returns a document, with which to locate the error.
func readDocument(name string, data []byte, overrides []string) (*document, error) {
	d := &document{name: name, overrides: overrides, root: &yaml.Node{Kind: yaml.MappingNode, Line: 1}}
	if len(data) > mostSceneBytes {
		return d, fmt.Errorf("the file is over the limit of %d MB; use repeat, scatter or a track to shorten it", mostSceneBytes>>20)
	}
	if countValues(data) > mostValues {
		return d, fmt.Errorf("the file has more values than the limit of %d; use repeat, scatter or a track to shorten it", mostValues)
	}
	decoder := yaml.NewDecoder(bytes.NewReader(unescapeJSON(data)))
	for found := false; ; {
		var next yaml.Node
		if err := decoder.Decode(&next); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return d, syntaxError(name, err)
		}
		if len(next.Content) == 0 || isNull(next.Content[0]) {
			continue
		}
		if found {
			return d, faultAt(&next, "a second YAML document starts here; remove the ---")
		}
		d.root, found = next.Content[0], true
	}
	if err := resolveAliases(d.root); err != nil {
		return d, err
	}
	for i := range overrides {
		if err := d.override(i); err != nil {
			return d, err
		}
	}
	return d, countListed(valueOf(d.root, "objects"), new(int))
}

// countValues estimates, from the signs that start them, how many keys, values, anchors, tags and
// comments a text holds. Parsing takes about 200 bytes for each.
func countValues(data []byte) (n int) {
	inList, pairCounted := false, false
	for i, c := range data {
		switch {
		case c == '[', c == ',' && inList:
			n, inList, pairCounted = n+1, true, false
		case c == '{', c == ',', c == '?':
			n, inList, pairCounted = n+2, false, true
		case c == ':':
			if !pairCounted {
				n += 2
			}
			pairCounted = false
		case c == '#', c == '&', c == '*', c == '!', c == '-' && (i+1 == len(data) || mayBeBlank(data[i+1])):
			n++
		case c == ']', c == '"', c == '\'', c < ' ': // The bracket may have been part of a string or a comment.
			inList = false
		}
	}
	return n
}

// mayBeBlank is true beyond ASCII too, where YAML has three more line breaks.
func mayBeBlank(c byte) bool { return c <= ' ' || c > '~' }

// countListed adds a list of objects and their children to a count, before each is decoded into a kilobyte.
func countListed(list *yaml.Node, count *int) error {
	for _, object := range itemsOf(list) {
		if *count++; *count > mostListed {
			return faultAt(object, "the file lists more objects than the limit of %d; use repeat or scatter", mostListed)
		}
		if err := countListed(valueOf(object, "children"), count); err != nil {
			return err
		}
	}
	return nil
}

// itemsOf takes one item for a list of one.
func itemsOf(list *yaml.Node) []*yaml.Node {
	switch {
	case list == nil || isNull(list):
		return nil
	case list.Kind == yaml.SequenceNode:
		return list.Content
	}
	return []*yaml.Node{list}
}

// unescapeJSON undoes the escapes of JSON that the YAML parser lacks: \/, and a character in two halves.
func unescapeJSON(data []byte) []byte {
	if !json.Valid(data) {
		return data
	}
	return regexp.MustCompile(`\\[\\/]|\\u[dD][89abAB]\w\w\\u\w{4}`).ReplaceAllFunc(data, func(escape []byte) []byte {
		var character string
		if escape[1] == '\\' || json.Unmarshal(fmt.Appendf(nil, `"%s"`, escape), &character) != nil {
			return escape
		}
		return []byte(character)
	})
}

func syntaxError(name string, err error) error {
	parts := regexp.MustCompile(`(?s)^(?:yaml: )?(?:line (\d+): )?(.*)$`).FindStringSubmatch(err.Error())
	line, _ := strconv.Atoi(parts[1])
	hint := "check the indentation, brackets and quotes from here on"
	switch {
	case strings.Contains(parts[2], "cannot start any token"), strings.Contains(parts[2], "tab character"):
		hint = "indent with spaces, not tabs, and put quotes around text that starts with a symbol"
	case strings.Contains(parts[2], "UTF-"), strings.Contains(parts[2], "control characters"):
		return &Error{File: name, Err: errors.New("not a scene or a model; save a scene as UTF-8 text, or export a model as .glb")}
	case strings.Contains(parts[2], "escape"), strings.Contains(parts[2], "hexdecimal"):
		hint = "write paths with / or in single quotes"
	case strings.Contains(parts[2], "',' or"):
		hint += `; a colour needs quotes, as in "#e0483c"`
	}
	return &Error{File: name, Line: line, Err: fmt.Errorf("not valid YAML: %s; %s", parts[2], hint)}
}

func isNull(n *yaml.Node) bool { return n.Kind == yaml.ScalarNode && n.Tag == "!!null" }

// valueOf returns the value of a key of a mapping, or nil.
func valueOf(n *yaml.Node, key string) *yaml.Node {
	if n == nil || n.Kind != yaml.MappingNode {
		return nil
	}
	if i := childIndex(n, key); i >= 0 && !isNull(n.Content[i]) {
		return n.Content[i]
	}
	return nil
}

// childIndex returns the place in n.Content of a mapping's value, or of the list item with a
// number or a name. It is -1 if there is none.
func childIndex(n *yaml.Node, step string) int {
	if n == nil {
		return -1
	}
	if n.Kind == yaml.MappingNode {
		for i := 0; i < len(n.Content); i += 2 {
			if n.Content[i].Value == step {
				return i + 1
			}
		}
		return -1
	}
	if i, err := strconv.Atoi(step); err == nil && i >= 0 && i < len(n.Content) {
		return i
	}
	for i, item := range n.Content {
		if name := valueOf(item, "name"); name != nil && name.Value == step {
			return i
		}
	}
	return -1
}

// extent is the size and the depth that a node would have with its aliases written out.
type extent struct{ size, depth int }

// aliasResolver replaces aliases by the nodes that they name, and counts what that adds.
type aliasResolver struct {
	anchors map[*yaml.Node]extent // only those that have been walked to their end
	added   int
}

func resolveAliases(root *yaml.Node) error {
	_, err := (&aliasResolver{anchors: map[*yaml.Node]extent{}}).walk(root, 0)
	return err
}

func (r *aliasResolver) walk(n *yaml.Node, depth int) (extent, error) {
	whole := extent{size: 1}
	if n.Kind == yaml.MappingNode {
		whole.size = mappingWeight
	}
	for i, child := range n.Content {
		part, err := r.child(child, depth+1)
		if err != nil {
			return whole, err
		}
		if child.Kind == yaml.AliasNode {
			n.Content[i] = child.Alias
		}
		whole = extent{whole.size + part.size, max(whole.depth, part.depth+1)}
	}
	if n.Anchor != "" {
		r.anchors[n] = whole
	}
	if n.Kind == yaml.MappingNode && childIndex(n, "<<") >= 0 {
		return whole, merge(n)
	}
	return whole, nil
}

func (r *aliasResolver) child(n *yaml.Node, depth int) (extent, error) {
	named, whole := r.anchors[n.Alias]
	r.added += named.size
	switch {
	case depth+named.depth > mostDepth:
		return named, &Error{node: &yaml.Node{Line: n.Line}, Err: fmt.Errorf("nested deeper than the limit of %d levels", mostDepth)}
	case n.Kind != yaml.AliasNode:
		return r.walk(n, depth)
	case !whole:
		return named, faultAt(n, "the alias *%s is inside the value that it names", n.Value)
	case r.added > mostAliased:
		return named, faultAt(n, "aliases expand past the limit of %d values; use repeat or scatter", mostAliased)
	}
	return named, nil
}

// merge replaces each << in a mapping by those keys of the mappings it names that are not there yet.
func merge(n *yaml.Node) error {
	var own, sources []*yaml.Node
	taken := map[string]bool{}
	for i := 0; i < len(n.Content); i += 2 {
		switch key, value := n.Content[i], n.Content[i+1]; {
		case key.Value != "<<":
			own, taken[key.Value] = append(own, key, value), true
		case value.Kind == yaml.SequenceNode:
			sources = append(sources, value.Content...)
		default:
			sources = append(sources, value)
		}
	}
	for _, source := range sources {
		if source.Kind != yaml.MappingNode {
			return faultAt(source, "<< takes a mapping, such as the alias of an object")
		}
		for i := 0; i < len(source.Content); i += 2 {
			if key := source.Content[i]; !taken[key.Value] {
				own, taken[key.Value] = append(own, key, source.Content[i+1]), true
			}
		}
	}
	n.Content = own
	return nil
}
