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
	"strconv"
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
	borrowed  map[string]string // other packages' variables, by the names of their copies
}

var sizes = types.SizesFor("gc", "amd64")

func isKernelFile(name string) bool { return strings.HasSuffix(name, "_lanes.go") }

func load(dir string) (*source, error) {
	s := &source{
		fset: token.NewFileSet(), text: map[*ast.File][]byte{},
		functions: map[types.Object]*ast.FuncDecl{}, borrowed: map[string]string{},
		info: &types.Info{
			Types: map[ast.Expr]types.TypeAndValue{}, Selections: map[*ast.SelectorExpr]*types.Selection{},
			Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
		},
	}
	var err error
	if s.pkg, s.files, err = s.read(dir); err != nil {
		return nil, err
	}
	if len(s.files) == 0 {
		return nil, fmt.Errorf("%s has no *_lanes.go file", dir)
	}
	for _, file := range s.files {
		for _, decl := range file.Decls {
			if f, ok := decl.(*ast.FuncDecl); ok && isKernel(f) {
				s.kernels = append(s.kernels, f)
			}
		}
	}
	return s, nil
}

func isKernel(f *ast.FuncDecl) bool {
	return f.Doc != nil && slices.ContainsFunc(f.Doc.List, func(c *ast.Comment) bool { return c.Text == "//lanes:kernel" })
}

// read checks a package, and learns the functions of its kernel files. It reports errors in those
// files only, since the compiler will report the rest.
func (s *source) read(dir string) (pkg *types.Package, kernelFiles []*ast.File, err error) {
	context := build.Default
	context.BuildTags = []string{"lanes"}
	listing, err := context.ImportDir(dir, 0)
	if err != nil {
		return nil, nil, err
	}
	var all []*ast.File
	for _, name := range listing.GoFiles {
		path := filepath.Join(dir, name)
		text, err := os.ReadFile(path)
		if err != nil {
			return nil, nil, err
		}
		file, err := parser.ParseFile(s.fset, path, text, parser.ParseComments)
		if err != nil {
			return nil, nil, err
		}
		if all = append(all, file); isKernelFile(name) {
			kernelFiles, s.text[file] = append(kernelFiles, file), text
		}
	}
	imports, err := s.importer(listing, kernelFiles)
	if err != nil {
		return nil, nil, err
	}
	var errs []error
	config := types.Config{Sizes: sizes, Importer: imports, Error: func(err error) {
		if located := (types.Error{}); errors.As(err, &located) && isKernelFile(s.fset.Position(located.Pos).Filename) {
			errs = append(errs, err)
		}
	}}
	pkg, _ = config.Check(listing.Name, s.fset, all, s.info)
	for _, file := range kernelFiles {
		for _, decl := range file.Decls {
			if f, ok := decl.(*ast.FuncDecl); ok {
				s.functions[s.info.Defs[f.Name]] = f
			}
		}
	}
	return pkg, kernelFiles, errors.Join(errs...)
}

// imports finds packages: first among those that were read from source.
type imports struct {
	read     map[string]*types.Package
	compiled types.Importer
}

func (i imports) Import(path string) (*types.Package, error) {
	if pkg := i.read[path]; pkg != nil {
		return pkg, nil
	}
	return i.compiled.Import(path)
}

// importer reads from source the packages whose functions kernels may inline.
func (s *source) importer(listing *build.Package, kernelFiles []*ast.File) (types.Importer, error) {
	list := exec.Command("go", append([]string{"list", "-e", "-export", "-f", "{{.ImportPath}}\t{{.Export}}\t{{.Dir}}"}, listing.Imports...)...)
	list.Stderr = os.Stderr
	out, err := list.Output()
	if err != nil {
		return nil, err
	}
	exports, read := map[string]string{}, map[string]*types.Package{}
	for line := range strings.Lines(string(out)) {
		fields := strings.Split(strings.TrimSuffix(line, "\n"), "\t")
		path, dir := fields[0], fields[2]
		exports[path] = fields[1]
		imported := slices.ContainsFunc(kernelFiles, func(file *ast.File) bool {
			return slices.ContainsFunc(file.Imports, func(spec *ast.ImportSpec) bool { return spec.Path.Value == strconv.Quote(path) })
		})
		if names, _ := filepath.Glob(filepath.Join(dir, "*_lanes.go")); imported && len(names) > 0 {
			if read[path], _, err = s.read(dir); err != nil {
				return nil, err
			}
		}
	}
	return imports{read, importer.ForCompiler(s.fset, "gc", func(path string) (io.ReadCloser, error) { return os.Open(exports[path]) })}, nil
}

// nameOf returns the name by which generated code reaches a variable. Another package's is copied
// into this one, since assembly cannot spell every import path.
func (s *source) nameOf(v *types.Var) string {
	if v.Pkg() == s.pkg {
		return v.Name()
	}
	name := v.Pkg().Name() + v.Name()
	s.borrowed[name] = v.Pkg().Name() + "." + v.Name()
	return name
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
