package shutdown

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"
)

// A panic that nothing recovers would leave the terminal raw. What Exit does is tested on a terminal, in ui/cli.
func TestEveryGoroutineRecovers(t *testing.T) {
	positions := token.NewFileSet()
	err := filepath.WalkDir("../..", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(positions, path, nil, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		for node := range ast.Preorder(file) {
			if statement, isGo := node.(*ast.GoStmt); isGo && !recovers(statement) {
				t.Errorf("%s: use shutdown.Go or package parallel, or recover", positions.Position(statement.Pos()))
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

func recovers(statement *ast.GoStmt) bool {
	for node := range ast.Preorder(statement) {
		if name, isName := node.(*ast.Ident); isName && name.Name == "recover" {
			return true
		}
	}
	return false
}
