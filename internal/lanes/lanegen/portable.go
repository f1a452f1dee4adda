package main

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"maps"
	"slices"
	"strings"
)

const lanesImport = `"github.com/splitframe/splitframe/internal/lanes"`

// edit replaces the source between two positions.
type edit struct {
	from, to token.Pos
	text     string
}

// portable returns the kernels as they are written, but with every product rounded, which stops
// the Go compiler from fusing it with a sum. Ordinary files of the package may call what is in it.
func (s *source) portable() string {
	imports := map[string]bool{}
	var body strings.Builder
	for _, file := range s.files {
		for _, spec := range file.Imports {
			imports[s.print(spec)] = true
		}
		for _, decl := range file.Decls {
			if general, ok := decl.(*ast.GenDecl); !ok || general.Tok != token.IMPORT {
				body.WriteString(s.rewrite(decl) + "\n\n")
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(s.borrowed)) {
		fmt.Fprintf(&body, "var %s = %s\n", name, s.borrowed[name])
	}
	return fmt.Sprintf("//go:build !lanes\n\npackage %s\n\nimport (\n%s\n)\n\n%s",
		s.pkg.Name(), strings.Join(slices.Sorted(maps.Keys(imports)), "\n"), &body)
}

func (s *source) rewrite(decl ast.Decl) string {
	var edits []edit
	insert := func(at token.Pos, text string) { edits = append(edits, edit{at, at, text}) }
	ast.Inspect(decl, func(node ast.Node) bool {
		switch n := node.(type) {
		case *ast.FuncDecl:
			if slices.Contains(s.kernels, n) {
				insert(n.Name.End(), "Source")
			}
		case *ast.BinaryExpr:
			if t := s.info.Types[n]; n.Op == token.MUL && t.Value == nil && isFloat(t.Type) {
				insert(n.Pos(), "float32(")
				insert(n.End(), ")")
			}
		case *ast.AssignStmt:
			if n.Tok == token.MUL_ASSIGN && isFloat(s.info.TypeOf(n.Lhs[0])) {
				edits = append(edits, edit{n.TokPos, n.TokPos + 2, "= float32(" + s.print(n.Lhs[0]) + " * ("})
				insert(n.End(), "))")
			}
		case *ast.RangeStmt:
			if call, ok := n.X.(*ast.CallExpr); ok && s.intrinsic(call) != "" {
				edits = append(edits, edit{call.Fun.Pos(), call.Fun.End(), "lanes.Index"})
			}
		}
		return true
	})
	slices.SortStableFunc(edits, func(a, b edit) int { return cmp.Compare(a.from, b.from) })
	text, at := s.print(decl), decl.Pos()
	var out strings.Builder
	for _, e := range edits {
		out.WriteString(text[at-decl.Pos():e.from-decl.Pos()] + e.text)
		at = e.to
	}
	return out.String() + text[at-decl.Pos():]
}

func (s *source) dispatchAMD64() string {
	var out strings.Builder
	fmt.Fprintf(&out, "//go:build !lanes\n\npackage %s\n\nimport %s\n", s.pkg.Name(), lanesImport)
	for _, k := range s.kernels {
		fmt.Fprintf(&out, "\nfunc %s {\nswitch lanes.Active {\n", s.heading(k, ""))
		for _, set := range instructionSets {
			fmt.Fprintf(&out, "case lanes.%s:\n%s\n", set.name, s.forward(k, set.name))
		}
		fmt.Fprintf(&out, "default:\n%s\n}\n}\n", s.forward(k, oneLane.name))
		for _, set := range instructionSets {
			fmt.Fprintf(&out, "\n//go:noescape\nfunc %s\n", s.heading(k, set.name))
		}
	}
	return out.String()
}

// dispatchOther runs the source itself on 32-bit CPUs, since flat Go has the offsets of 64-bit ones.
func (s *source) dispatchOther() string {
	var out strings.Builder
	fmt.Fprintf(&out, "//go:build !amd64 && !lanes\n\npackage %s\n\nimport (\n\"math/bits\"\n\n%s\n)\n\nconst _ = lanes.Most\n", s.pkg.Name(), lanesImport)
	for _, k := range s.kernels {
		fmt.Fprintf(&out, "\nfunc %s {\nif bits.UintSize == 64 {\n%s\n} else {\n%s\n}\n}\n", s.heading(k, ""), s.forward(k, oneLane.name), s.forward(k, "Source"))
	}
	return out.String()
}

func (s *source) flatFile() (string, error) {
	out := fmt.Sprintf("//go:build !lanes\n\npackage %s\n\nimport (\n\"unsafe\"\n\n%s\n)\n\nconst _ = lanes.Most\n\n", s.pkg.Name(), lanesImport)
	for _, k := range s.kernels {
		function, err := s.flat(k)
		if err != nil {
			return "", err
		}
		out += function
	}
	return out, nil
}

func (s *source) heading(k *ast.FuncDecl, suffix string) string {
	heading := k.Name.Name + suffix + s.print(k.Type.Params)
	if k.Type.Results != nil {
		heading += " " + s.print(k.Type.Results.List[0].Type)
	}
	return heading
}

func (s *source) forward(k *ast.FuncDecl, suffix string) string {
	var names []string
	for param := range s.signature(k).Params().Variables() {
		names = append(names, param.Name())
	}
	call := k.Name.Name + suffix + "(" + strings.Join(names, ", ") + ")"
	if k.Type.Results != nil {
		return "return " + call
	}
	return call
}
