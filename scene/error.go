package scene

import (
	"errors"
	"fmt"
	"strings"

	"go.yaml.in/yaml/v3"
)

// Error is a fault in a scene file, or in a file that it names.
type Error struct {
	// File is the scene's path, or "--set KEY=VALUE" for a fault in an override.
	// It is empty if the file could not be read at all, and then Err names it.
	File string
	// Line counts from 1. It is 0 if the fault has no line.
	Line int
	// Key is the path to the value at fault, such as "objects[2].color". It may be empty.
	Key string
	// Err says what is wrong and how to fix it.
	Err error

	node *yaml.Node
}

func (e *Error) Error() string {
	if e.File == "" {
		return e.Err.Error()
	}
	text := e.File
	if e.Line > 0 {
		text += fmt.Sprintf(":%d", e.Line)
	}
	if e.Key != "" {
		text += ": " + e.Key
	}
	return text + ": " + e.Err.Error()
}

// Unwrap returns Err.
func (e *Error) Unwrap() error { return e.Err }

// faultAt makes an error that document.locate completes.
func faultAt(n *yaml.Node, format string, args ...any) error {
	return &Error{node: n, Err: fmt.Errorf(format, args...)}
}

// origin remembers the YAML that a struct of keys came from. It is empty if they are all defaults.
type origin struct{ node *yaml.Node }

func (o *origin) setOrigin(n *yaml.Node) { o.node = n }

func (o origin) has(key string) bool { return valueOf(o.node, key) != nil }

// in narrows the origin to the value of a key, or to an item of a list, as far as they exist.
// The key may be a path such as "grid.dwell" or "players.1".
func (o origin) in(key string) origin {
	for _, step := range splitKey(key) {
		if i := childIndex(o.node, step); i >= 0 {
			o.node = o.node.Content[i]
		}
	}
	return o
}

func (o origin) errorf(key, format string, args ...any) error {
	return faultAt(o.in(key).node, format, args...)
}

// firstOf returns the first of some keys that is given, or "".
func (o origin) firstOf(keys ...string) string {
	for _, key := range keys {
		if o.has(key) {
			return key
		}
	}
	return ""
}

// atMostOne refuses keys that contradict each other.
func (o origin) atMostOne(keys ...string) error {
	for i, key := range keys {
		if !o.has(key) {
			continue
		}
		if other := o.firstOf(keys[i+1:]...); other != "" {
			return o.errorf(other, "cannot be combined with %s; remove one of them", key)
		}
	}
	return nil
}

// locate gives an error its file, line and key.
func (d *document) locate(err error) error {
	fault, ok := errors.AsType[*Error](err)
	if !ok {
		return &Error{File: d.name, Err: err}
	}
	if fault.File == "" {
		fault.File, fault.Line = d.place(fault.node)
		key, _ := pathTo(d.root, fault.node, map[*yaml.Node]bool{})
		fault.Key, fault.node = strings.TrimPrefix(key, "."), nil
	}
	return fault
}

// place returns where a node was written. Override i has the line -1-i.
func (d *document) place(n *yaml.Node) (file string, line int) {
	switch {
	case n == nil:
		return d.name, 0
	case n.Line < 0:
		return "--set " + d.overrides[-1-n.Line], 0
	}
	return d.name, n.Line
}

// pathTo finds a node. Searching only when there is a fault spares every sound value its path.
func pathTo(from, target *yaml.Node, seen map[*yaml.Node]bool) (path string, found bool) {
	if from == target {
		return "", true
	}
	if from == nil || len(from.Content) == 0 || seen[from] {
		return "", false
	}
	seen[from] = true
	for i, child := range from.Content {
		rest, found := pathTo(child, target, seen)
		switch {
		case !found:
		case from.Kind == yaml.SequenceNode:
			return fmt.Sprintf("[%d]%s", i, rest), true
		default:
			return fmt.Sprintf(".%.40s%s", from.Content[i&^1].Value, rest), true
		}
	}
	return "", false
}

// suggest ends a message about a wrong word with the nearest right one, or else with a list of them.
func suggest(word string, choices []string) string {
	const mostListed = 40
	if near := nearest(word, choices); near != "" {
		return fmt.Sprintf("did you mean %q?", near)
	}
	if len(choices) == 0 {
		return "there are none"
	}
	if len(choices) > mostListed {
		return fmt.Sprintf("choose from %s and %d more", strings.Join(choices[:mostListed], ", "), len(choices)-mostListed)
	}
	return "choose from " + strings.Join(choices, ", ")
}

// nearest returns the choice that a word is probably a slip for, or "".
func nearest(word string, choices []string) (best string) {
	word = strings.ToLower(word[:min(len(word), 64)])
	least := len(word)/3 + 2
	for _, choice := range choices {
		lower := strings.ToLower(choice[:min(len(choice), 64)])
		distance := editDistance(word, lower)
		if min(len(word), len(lower)) >= 3 && (strings.Contains(lower, word) || strings.Contains(word, lower)) {
			distance = min(distance, 2)
		}
		if distance < least && distance < len(word) {
			best, least = choice, distance
		}
	}
	return best
}

// editDistance counts the letters added, dropped, changed or swapped between two words.
func editDistance(a, b string) int {
	cost := make([][]int, len(a)+1)
	for i := range cost {
		cost[i] = make([]int, len(b)+1)
		for j := range cost[i] {
			switch {
			case i == 0 || j == 0:
				cost[i][j] = i + j
			case a[i-1] == b[j-1]:
				cost[i][j] = cost[i-1][j-1]
			case i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1]:
				cost[i][j] = 1 + cost[i-2][j-2]
			default:
				cost[i][j] = 1 + min(cost[i-1][j], cost[i][j-1], cost[i-1][j-1])
			}
		}
	}
	return cost[len(a)][len(b)]
}
