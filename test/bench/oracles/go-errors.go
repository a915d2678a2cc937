// Prints the place of each error in a module's packages and their tests, as the go command resolves their imports.
package main

import (
	"fmt"
	"strings"

	"golang.org/x/tools/go/packages"
)

func load(mode packages.LoadMode) []*packages.Package {
	loaded, err := packages.Load(&packages.Config{Mode: mode, Tests: true}, "./...")
	if err != nil {
		panic(err)
	}
	return loaded
}

func main() {
	present := map[string]bool{"C": true, "unsafe": true}
	packages.Visit(load(packages.NeedName|packages.NeedFiles|packages.NeedImports|packages.NeedDeps), nil, func(each *packages.Package) {
		present[each.PkgPath] = present[each.PkgPath] || len(each.GoFiles) > 0
	})
	for _, each := range load(packages.LoadAllSyntax) {
		isWhole := true
		for _, file := range each.Syntax {
			for _, spec := range file.Imports {
				if path := strings.Trim(spec.Path.Value, `"`); !present[path] {
					isWhole = false
					fmt.Printf("%s: could not import %s\n", each.Fset.Position(spec.Path.Pos()), path)
				}
			}
		}
		// Like go build, it says no more of a package that lacks an import.
		for _, problem := range each.TypeErrors {
			if isWhole {
				fmt.Printf("%s: %s\n", problem.Fset.Position(problem.Pos), problem.Msg)
			}
		}
	}
}
