// Type-checks a project's Go packages with go/types. It reads a job as JSON, and writes what it found as JSON.
// The job says where each package lies, so no go.mod is obeyed, nothing is fetched, and no other program starts.
package main

import (
	"encoding/json"
	"go/ast"
	"go/build"
	"go/build/constraint"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path"
	"path/filepath"
	"reflect"
	"sort"
	"strings"
)

// Source is one package that is not the standard library's.
type Source struct {
	Folder string
	// Own marks a package of the project, and Moves one of a module that is upgraded.
	Own, Moves bool
	// Bodies asks for the errors of a dependency. Otherwise the bodies of its functions are skipped.
	Bodies bool
}

type Job struct {
	Root    string
	Sources map[string]Source
	// Check lists the project's packages to check.
	Check []string
	// Ask gives places, by file, whose names are wanted although they have no error.
	Ask map[string][]int
}

// Name is a declaration of a dependency that the code at an error uses.
type Name struct {
	Package, Name, Text, File string
	Line                      int
	// Role is "at" for the name at the error, "callee", "used" for another of its statement, or "type" for a type of those.
	Role string
}

type Problem struct {
	Package, File string
	Offset, Line  int
	// Code is empty for a place that was only asked about.
	Code, Message string
	// Import is the path, for a problem at an import.
	Import string
	Names  []Name
}

type Answer struct {
	Problems []Problem
	Checked  map[string]bool
	// Doubtful are the dependencies whose errors prove nothing, because they use C or lack an import.
	Doubtful map[string]bool
}

var (
	job        Job
	answer     = Answer{Problems: []Problem{}, Checked: map[string]bool{}, Doubtful: map[string]bool{}}
	fileSet    = token.NewFileSet()
	parsed     = map[string]*ast.File{}
	deprecated = map[token.Pos]bool{}
	codeNames  map[string]string
)

// A target is a system with build tags. Each has its own view of every package.
type target struct {
	context  build.Context
	packages map[string]*types.Package
}

func newTarget(system string, tags []string) *target {
	context := build.Default
	context.GOROOT, context.GOOS, context.GOARCH, context.BuildTags = job.Root, system, "amd64", tags
	return &target{context, map[string]*types.Package{"unsafe": types.Unsafe}}
}

func markDeprecated(file *ast.File) {
	mark := func(doc *ast.CommentGroup, names ...*ast.Ident) {
		if strings.Contains("\n\n"+doc.Text(), "\n\nDeprecated: ") {
			for _, name := range names {
				deprecated[name.Pos()] = true
			}
		}
	}
	var group *ast.CommentGroup
	ast.Inspect(file, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.FuncDecl:
			mark(node.Doc, node.Name)
			return false
		case *ast.GenDecl:
			group = node.Doc
		case *ast.TypeSpec:
			mark(group, node.Name)
			mark(node.Doc, node.Name)
		case *ast.ValueSpec:
			mark(group, node.Names...)
			mark(node.Doc, node.Names...)
		case *ast.Field:
			mark(node.Doc, node.Names...)
		}
		return true
	})
}

func parse(name, importPath string) *ast.File {
	if parsed[name] == nil {
		source, mode := job.Sources[importPath], parser.SkipObjectResolution
		if source.Moves {
			mode |= parser.ParseComments
		}
		file, err := parser.ParseFile(fileSet, name, nil, mode)
		if file == nil {
			file = &ast.File{Name: ast.NewIdent("_")}
		}
		if err != nil && source.Folder != "" {
			answer.Problems = append(answer.Problems, Problem{Package: importPath, File: name, Code: "Syntax"})
		}
		if source.Moves {
			markDeprecated(file)
		}
		parsed[name] = file
	}
	return parsed[name]
}

func (t *target) list(importPath string) (*build.Package, bool) {
	context := t.context
	source, isGiven := job.Sources[importPath]
	context.CgoEnabled = isGiven
	folder := source.Folder
	if !isGiven {
		if path.Clean("/"+importPath) != "/"+importPath || strings.ContainsAny(importPath, `\:`) {
			return nil, false
		}
		folder = filepath.Join(job.Root, "src", importPath)
	}
	listed, _ := context.ImportDir(folder, 0)
	return listed, len(listed.GoFiles)+len(listed.CgoFiles) > 0
}

type importer func(string) (*types.Package, error)

func (load importer) Import(importPath string) (*types.Package, error) { return load(importPath) }

func (t *target) load(importPath string) *types.Package {
	if found, isKnown := t.packages[importPath]; isKnown {
		return found
	}
	// A cycle of imports finds this, and fails.
	t.packages[importPath] = nil
	if listed, hasFiles := t.list(importPath); hasFiles {
		names := append(listed.GoFiles, listed.CgoFiles...)
		t.packages[importPath] = t.check(importPath, listed.Dir, names, job.Sources[importPath].Bodies, nil)
		answer.Doubtful[importPath] = answer.Doubtful[importPath] || len(listed.CgoFiles) > 0
	}
	return t.packages[importPath]
}

// check gives an external test its package as `tested`, with the files of the internal tests in it.
func (t *target) check(importPath, folder string, names []string, reports bool, tested *types.Package) *types.Package {
	source := job.Sources[importPath]
	var files []*ast.File
	for _, name := range names {
		files = append(files, parse(filepath.Join(folder, name), importPath))
	}
	var errors []types.Error
	config := types.Config{IgnoreFuncBodies: !reports, FakeImportC: true, Sizes: types.SizesFor("gc", "amd64")}
	config.Error = func(err error) { errors = append(errors, err.(types.Error)) }
	missing := map[string]bool{}
	config.Importer = importer(func(imported string) (*types.Package, error) {
		if tested != nil && imported == importPath {
			return tested, nil
		}
		if first, _, _ := strings.Cut(imported, "/"); source.Folder == "" && strings.Contains(first, ".") {
			imported = "vendor/" + imported
		}
		if found := t.load(imported); found != nil {
			return found, nil
		}
		answer.Doubtful[importPath], missing[imported] = true, true
		return nil, os.ErrNotExist
	})
	var info *types.Info
	if reports {
		info = &types.Info{Uses: map[*ast.Ident]types.Object{}, Defs: map[*ast.Ident]types.Object{}}
	}
	name := importPath
	if tested != nil {
		name += "_test"
	}
	checked, _ := config.Check(name, fileSet, files, info)
	if reports {
		for _, file := range files {
			report(importPath, file, info, errors, missing)
		}
	}
	return checked
}

// codeOf reads the code that go/types keeps to itself, and finds its name in the standard library's source.
func codeOf(err types.Error) string {
	if codeNames == nil {
		codeNames = map[string]string{}
		if codes := newTarget("linux", nil).load("internal/types/errors"); codes != nil {
			for _, name := range codes.Scope().Names() {
				if code, is := codes.Scope().Lookup(name).(*types.Const); is && code.Exported() {
					codeNames[code.Val().String()] = name
				}
			}
		}
	}
	if field := reflect.ValueOf(err).FieldByName("go116code"); field.IsValid() {
		number, _ := json.Marshal(field.Int())
		if name := codeNames[string(number)]; name != "" {
			return name
		}
	}
	return "TypeError"
}

func pathOf(spec *ast.ImportSpec) string { return strings.Trim(spec.Path.Value, "\"`") }

func report(importPath string, file *ast.File, info *types.Info, errors []types.Error, missing map[string]bool) {
	lines := fileSet.File(file.Package)
	if lines == nil || answer.Checked[lines.Name()] {
		return
	}
	answer.Checked[lines.Name()] = true
	add := func(at token.Pos, code, message string) {
		// A `//line` comment could name any other place.
		place := lines.PositionFor(at, false)
		problem := Problem{importPath, place.Filename, place.Offset, place.Line, code, message, "", namesAt(file, at, info)}
		for _, spec := range file.Imports {
			if spec.Pos() <= at && at < spec.End() {
				problem.Import = pathOf(spec)
			}
		}
		answer.Problems = append(answer.Problems, problem)
	}
	// go/types reports an import that fails only in the first file that has it.
	for _, spec := range file.Imports {
		if missing[pathOf(spec)] {
			add(spec.Path.Pos(), "BrokenImport", "no required module provides package "+pathOf(spec))
		}
	}
	for _, err := range errors {
		// A message that starts with a tab continues the one before it, and an invalid type comes of another error.
		isEcho := strings.HasPrefix(err.Msg, "\t") || strings.Contains(err.Msg, "invalid type")
		if fileSet.File(err.Pos) == lines && !isEcho && codeOf(err) != "BrokenImport" {
			add(err.Pos, codeOf(err), err.Msg)
		}
	}
	for _, offset := range job.Ask[lines.Name()] {
		add(lines.Pos(offset), "", "")
	}
	if job.Sources[importPath].Own {
		ast.Inspect(file, func(node ast.Node) bool {
			if name, is := node.(*ast.Ident); is && info.Uses[name] != nil && deprecated[info.Uses[name].Pos()] {
				add(name.Pos(), "Deprecated", name.Name+" is deprecated")
			}
			return true
		})
	}
}

// namedIn gives the named types that a type is made of.
func namedIn(typ types.Type, depth int) (found []types.Object) {
	if depth > 4 {
		return nil
	}
	switch typ := typ.(type) {
	case interface{ Obj() *types.TypeName }:
		found = append(found, typ.Obj())
	case interface{ Elem() types.Type }:
		found = namedIn(typ.Elem(), depth+1)
	case *types.Signature:
		for _, tuple := range []*types.Tuple{typ.Params(), typ.Results()} {
			for at := 0; at < tuple.Len(); at++ {
				found = append(found, namedIn(tuple.At(at).Type(), depth+1)...)
			}
		}
	}
	return found
}

// holderOf gives the name of the type that declares a method or a field.
func holderOf(object types.Object) string {
	if signature, is := object.Type().(*types.Signature); is && signature.Recv() != nil {
		for _, receiver := range namedIn(signature.Recv().Type(), 0) {
			return receiver.Name() + "."
		}
	}
	if field, is := object.(*types.Var); is && field.IsField() {
		scope := object.Pkg().Scope()
		for _, name := range scope.Names() {
			holder, isType := scope.Lookup(name).(*types.TypeName)
			if !isType || holder.IsAlias() {
				continue
			}
			if fields, is := holder.Type().Underlying().(*types.Struct); is {
				for at := 0; at < fields.NumFields(); at++ {
					if fields.Field(at).Pos() == field.Pos() {
						return name + "."
					}
				}
			}
		}
	}
	return ""
}

func describe(object types.Object, role string) Name {
	qualifier := types.RelativeTo(object.Pkg())
	text := types.ObjectString(object, qualifier)
	if named, is := object.Type().(*types.Named); is && role == "type" {
		for at := 0; at < named.NumMethods(); at++ {
			if method := named.Method(at); method.Exported() {
				text += "\n" + types.ObjectString(method, qualifier)
			}
		}
	}
	place := fileSet.PositionFor(object.Pos(), false)
	name := object.Pkg().Name() + "." + holderOf(object) + object.Name()
	return Name{object.Pkg().Path(), name, text, place.Filename, place.Line, role}
}

func lastName(expression ast.Expr) *ast.Ident {
	switch expression := expression.(type) {
	case *ast.Ident:
		return expression
	case *ast.SelectorExpr:
		return expression.Sel
	case *ast.IndexExpr:
		return lastName(expression.X)
	}
	return nil
}

// namesAt gives what the code at a place uses of dependencies, the nearest first.
func namesAt(file *ast.File, at token.Pos, info *types.Info) []Name {
	var exact, callee *ast.Ident
	var statement ast.Node
	ast.Inspect(file, func(node ast.Node) bool {
		if node == nil || at < node.Pos() || at >= node.End() {
			return false
		}
		switch node := node.(type) {
		case *ast.Ident:
			exact = node
		case *ast.CallExpr:
			if at >= node.Lparen {
				callee = lastName(node.Fun)
			}
		case *ast.KeyValueExpr:
			callee = lastName(node.Key)
		case *ast.BlockStmt:
		case ast.Stmt, ast.Spec, *ast.FuncDecl, *ast.Field:
			statement, callee = node, nil
		}
		return true
	})
	names := []Name{}
	seen := map[types.Object]bool{nil: true}
	var used []types.Object
	add := func(object types.Object, role string) {
		if seen[object] {
			return
		}
		seen[object] = true
		used = append(used, object)
		if _, isImport := object.(*types.PkgName); object.Pkg() != nil && !isImport {
			if source := job.Sources[object.Pkg().Path()]; source.Folder != "" && !source.Own {
				names = append(names, describe(object, role))
			}
		}
	}
	add(info.ObjectOf(exact), "at")
	add(info.ObjectOf(callee), "callee")
	if statement != nil {
		var others []*ast.Ident
		ast.Inspect(statement, func(node ast.Node) bool {
			if name, is := node.(*ast.Ident); is {
				others = append(others, name)
			}
			_, isBlock := node.(*ast.BlockStmt)
			return !isBlock
		})
		distance := func(name *ast.Ident) token.Pos { return max(name.Pos()-at, 4*(at-name.Pos())) }
		sort.SliceStable(others, func(a, b int) bool { return distance(others[a]) < distance(others[b]) })
		for _, name := range others[:min(len(others), 30)] {
			add(info.ObjectOf(name), "used")
		}
	}
	for _, object := range used {
		for _, named := range namedIn(object.Type(), 0) {
			add(named, "type")
		}
	}
	return names
}

// checkOwn checks the packages that have a file which no earlier target had, and gives the files that are still left.
func (t *target) checkOwn() (left []string) {
	for _, importPath := range job.Check {
		listed, _ := t.list(importPath)
		names := append(append(listed.GoFiles, listed.CgoFiles...), listed.TestGoFiles...)
		isNew := false
		for _, name := range append(names[:len(names):len(names)], listed.XTestGoFiles...) {
			isNew = isNew || !answer.Checked[filepath.Join(listed.Dir, name)]
		}
		if isNew {
			tested := t.check(importPath, listed.Dir, names, true, nil)
			t.check(importPath, listed.Dir, listed.XTestGoFiles, true, tested)
		}
		for _, name := range listed.IgnoredGoFiles {
			if name := filepath.Join(listed.Dir, name); !answer.Checked[name] {
				left = append(left, name)
			}
		}
	}
	return left
}

// tagsOf gives the project's own build tags in these files, such as `integration`.
func tagsOf(files []string) (tags []string) {
	const others = " ignore tools aix android darwin dragonfly freebsd illumos ios js netbsd openbsd plan9 solaris wasip1" +
		" windows zos 386 arm arm64 loong64 mips mips64 mips64le mipsle ppc64 ppc64le riscv64 s390x wasm gccgo appengine "
	for _, name := range files {
		text, _ := os.ReadFile(name)
		for _, line := range strings.Split(string(text), "\n") {
			if expression, err := constraint.Parse(line); err == nil {
				expression.Eval(func(tag string) bool {
					if !strings.Contains(others, " "+tag+" ") && !strings.HasPrefix(tag, "go1.") {
						tags = append(tags, tag)
					}
					return false
				})
			}
		}
	}
	return tags
}

func main() {
	if err := json.NewDecoder(os.Stdin).Decode(&job); err != nil {
		panic(err)
	}
	// The same systems on every machine, so that one project gets one answer.
	var left []string
	for _, system := range []string{"linux", "darwin", "windows"} {
		left = newTarget(system, nil).checkOwn()
	}
	newTarget("linux", tagsOf(left)).checkOwn()
	if err := json.NewEncoder(os.Stdout).Encode(answer); err != nil {
		panic(err)
	}
}
