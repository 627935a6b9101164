// Prints the types, functions and methods that go/ast finds in a sample of the standard library, one file a line.
package main

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"sort"
	"strconv"
	"strings"
)

func receiver(fn *ast.FuncDecl) (name string) {
	if fn.Recv == nil || len(fn.Recv.List) == 0 {
		return ""
	}
	ast.Inspect(fn.Recv.List[0].Type, func(node ast.Node) bool {
		if ident, ok := node.(*ast.Ident); ok && name == "" {
			name = ident.Name + "."
		}
		return true
	})
	return name
}

func definitions(set *token.FileSet, root ast.Node, path string) (found []string) {
	entry := func(name string, at *ast.Ident) string {
		return fmt.Sprintf("%s%s:%d", path, name, set.PositionFor(at.Pos(), false).Line)
	}
	ast.Inspect(root, func(node ast.Node) bool {
		if node == root {
			return true
		}
		switch node := node.(type) {
		case *ast.FuncDecl:
			name := receiver(node) + node.Name.Name
			found = append(append(found, entry(name, node.Name)), definitions(set, node, path+name+"/")...)
			return false
		case *ast.TypeSpec:
			found = append(found, entry(node.Name.Name, node.Name))
			if shape, ok := node.Type.(*ast.InterfaceType); ok {
				for _, method := range shape.Methods.List {
					for _, name := range method.Names {
						found = append(found, entry(node.Name.Name+"/"+name.Name, name))
					}
				}
			}
			return false
		}
		return true
	})
	return found
}

func main() {
	wanted, _ := strconv.Atoi(os.Args[1])
	root := filepath.Join(os.Args[2], "src") + string(filepath.Separator)
	var files []string
	order := map[string]string{}
	filepath.WalkDir(root, func(file string, _ fs.DirEntry, _ error) error {
		name := filepath.ToSlash(strings.TrimPrefix(file, root))
		if strings.HasSuffix(name, ".go") && !strings.Contains(name, "testdata/") && !strings.HasPrefix(name, "cmd/") {
			files = append(files, file)
			order[file] = fmt.Sprintf("%x", sha256.Sum256([]byte(name)))
		}
		return nil
	})
	sort.Slice(files, func(a, b int) bool { return order[files[a]] < order[files[b]] })
	for _, file := range files {
		set := token.NewFileSet()
		tree, err := parser.ParseFile(set, file, nil, 0)
		if err != nil {
			continue
		}
		if found := definitions(set, tree, ""); len(found) > 0 {
			json.NewEncoder(os.Stdout).Encode(map[string]any{"file": file, "definitions": found})
			if wanted--; wanted == 0 {
				return
			}
		}
	}
}
