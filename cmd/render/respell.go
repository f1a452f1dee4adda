package main

import (
	"os"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
)

// respell turns what people type into what kong reads: flags before the name of a command, one dash
// for two, -o=FILE, a value that starts with a dash, and the words help and version.
func respell(model *kong.Application, args []string) []string {
	flags := flagsByName(model)
	var command, rest []string
	for i := 0; i < len(args); i++ {
		word := args[i]
		name, value, hasValue := strings.Cut(word, "=")
		if flags["-"+name] != nil && len(name) > 2 {
			name = "-" + name
		}
		flag := flags[name]
		if flag != nil && !flag.IsBool() && !hasValue && i+1 < len(args) && !isFlag(flags, args[i+1]) {
			i, value, hasValue = i+1, args[i+1], true
		}
		switch {
		case word == "--":
			return slices.Concat(command, rest, args[i:])
		case flag != nil && !hasValue:
			rest = append(rest, name)
		case flag != nil && len(name) > 2:
			rest = append(rest, name+"="+value)
		case flag != nil && strings.HasPrefix(value, "-") && value != "-":
			rest = append(rest, name+value)
		case flag != nil:
			rest = append(rest, name, value)
		case command == nil && slices.ContainsFunc(model.Children, func(c *kong.Node) bool { return c.Name == word }):
			command = []string{word}
		case i == 0 && (word == "help" || word == "version") && !exists(word):
			rest = append(rest, "--"+word)
		default:
			rest = append(rest, word)
		}
	}
	return append(command, rest...)
}

// flagsByName returns the flags of all commands, under keys such as "--output" and "-o".
func flagsByName(model *kong.Application) map[string]*kong.Flag {
	flags := map[string]*kong.Flag{}
	for _, command := range model.Children {
		for _, flag := range slices.Concat(command.AllFlags(false)...) {
			flags["--"+flag.Name] = flag
			if flag.Short != 0 {
				flags["-"+string(flag.Short)] = flag
			}
		}
	}
	return flags
}

// isFlag tells a flag from a value, so that "-o --resume" is a mistake and not a folder.
func isFlag(flags map[string]*kong.Flag, word string) bool {
	return strings.HasPrefix(word, "--") || flags[word] != nil
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
