package main

import (
	"errors"
	"fmt"
	"go/ast"
	"go/build"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// source is a type-checked package with kernels.
type source struct {
	fset      *token.FileSet
	pkg       *types.Package
	info      *types.Info
	files     []*ast.File // the *_lanes.go files
	text      map[*ast.File][]byte
	functions map[types.Object]*ast.FuncDecl
	kernels   []*ast.FuncDecl
}

var sizes = types.SizesFor("gc", "amd64")

func isKernelFile(name string) bool { return strings.HasSuffix(name, "_lanes.go") }

func load(dir string) (*source, error) {
	context := build.Default
	context.BuildTags = []string{"lanes"}
	listing, err := context.ImportDir(dir, 0)
	if err != nil {
		return nil, err
	}
	s := &source{
		fset: token.NewFileSet(), text: map[*ast.File][]byte{},
		functions: map[types.Object]*ast.FuncDecl{},
		info: &types.Info{
			Types: map[ast.Expr]types.TypeAndValue{}, Selections: map[*ast.SelectorExpr]*types.Selection{},
			Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
		},
	}
	var all []*ast.File
	for _, name := range listing.GoFiles {
		path := filepath.Join(dir, name)
		text, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		file, err := parser.ParseFile(s.fset, path, text, parser.ParseComments)
		if err != nil {
			return nil, err
		}
		all = append(all, file)
		if isKernelFile(name) {
			s.files, s.text[file] = append(s.files, file), text
		}
	}
	if err := s.check(dir, listing, all); err != nil {
		return nil, err
	}
	for _, file := range s.files {
		s.index(file)
	}
	if len(s.kernels) == 0 {
		return nil, fmt.Errorf("%s has no //lanes:kernel function in a *_lanes.go file", dir)
	}
	return s, nil
}

// check reports errors in kernel files only, since the compiler will report the rest.
func (s *source) check(dir string, listing *build.Package, files []*ast.File) error {
	list := exec.Command("go", append([]string{"list", "-e", "-export", "-f", "{{.ImportPath}} {{.Export}}"}, listing.Imports...)...)
	list.Dir, list.Stderr = dir, os.Stderr
	out, err := list.Output()
	if err != nil {
		return err
	}
	exports := map[string]string{}
	for line := range strings.Lines(string(out)) {
		path, file, _ := strings.Cut(strings.TrimSpace(line), " ")
		exports[path] = file
	}
	var errs []error
	config := types.Config{
		Sizes:    sizes,
		Importer: importer.ForCompiler(s.fset, "gc", func(path string) (io.ReadCloser, error) { return os.Open(exports[path]) }),
		Error: func(err error) {
			if located := (types.Error{}); errors.As(err, &located) && isKernelFile(s.fset.Position(located.Pos).Filename) {
				errs = append(errs, err)
			}
		},
	}
	s.pkg, _ = config.Check(listing.Name, s.fset, files, s.info)
	return errors.Join(errs...)
}

func (s *source) index(file *ast.File) {
	for _, decl := range file.Decls {
		f, ok := decl.(*ast.FuncDecl)
		if !ok {
			continue
		}
		s.functions[s.info.Defs[f.Name]] = f
		if f.Doc != nil && slices.ContainsFunc(f.Doc.List, func(c *ast.Comment) bool { return c.Text == "//lanes:kernel" }) {
			s.kernels = append(s.kernels, f)
		}
	}
}

// assignedIn returns the variables that a statement changes, in order.
func (s *source) assignedIn(statement ast.Stmt) (variables []types.Object) {
	for node := range ast.Preorder(statement) {
		switch n := node.(type) {
		case *ast.AssignStmt:
			for _, target := range n.Lhs {
				variables = append(variables, s.variableOf(target))
			}
		case *ast.IncDecStmt:
			variables = append(variables, s.variableOf(n.X))
		}
	}
	return variables
}

// variableOf returns the variable that a target is part of, or nil if it is in memory.
func (s *source) variableOf(target ast.Expr) types.Object {
	var whole ast.Expr
	switch e := ast.Unparen(target).(type) {
	case *ast.Ident:
		return s.info.Uses[e]
	case *ast.SelectorExpr:
		whole = e.X
	case *ast.IndexExpr:
		whole = e.X
	default:
		return nil
	}
	switch s.info.TypeOf(whole).Underlying().(type) {
	case *types.Struct, *types.Array:
		return s.variableOf(whole)
	}
	return nil
}

func (s *source) signature(f *ast.FuncDecl) *types.Signature {
	return s.info.Defs[f.Name].Type().(*types.Signature)
}

func (s *source) print(node ast.Node) string {
	for file, text := range s.text {
		if file.FileStart <= node.Pos() && node.Pos() < file.FileEnd {
			return string(text[node.Pos()-file.FileStart : node.End()-file.FileStart])
		}
	}
	return ""
}
