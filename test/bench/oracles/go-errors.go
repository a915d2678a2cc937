// Prints the place of each error in a module's packages and their tests, as the go command resolves their imports.
package main

import (
	"fmt"
	"os/exec"
	"strings"

	"golang.org/x/tools/go/packages"
)

func main() {
	// The library takes another package for one that is missing, so the go command itself says which are there.
	listed, err := exec.Command("go", "list", "-e", "-deps", "-test", "-f", "{{if .Dir}}{{.ImportPath}}{{end}}", "./...").Output()
	if err != nil {
		panic(err)
	}
	present := map[string]bool{"C": true}
	for _, path := range strings.Fields(string(listed)) {
		present[path] = true
	}
	loaded, err := packages.Load(&packages.Config{Mode: packages.LoadAllSyntax, Tests: true}, "./...")
	if err != nil {
		panic(err)
	}
	for _, each := range loaded {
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
