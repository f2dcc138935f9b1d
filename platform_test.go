package gamechain_test

import (
	"bytes"
	"encoding/json"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// The library is pure Go, so what its types allow on a platform builds there.
// Checking them is far quicker than compiling that platform's standard library,
// which .ci/release does.
func TestLibraryTypeChecksOnOtherPlatforms(t *testing.T) {
	if testing.Short() {
		t.Skip("reads the standard library once for each platform")
	}
	for _, platform := range []string{"windows/amd64", "darwin/arm64", "linux/386", "js/wasm"} {
		t.Run(platform, func(t *testing.T) {
			t.Parallel()
			system, processor, _ := strings.Cut(platform, "/")
			checked := map[string]*types.Package{"unsafe": types.Unsafe}
			for _, p := range libraryOn(t, system, processor) {
				if checked[p.ImportPath] == nil {
					checked[p.ImportPath] = p.check(t, processor, checked)
				}
			}
			if checked[module+"chain/inspect"] == nil {
				t.Error("chain/inspect was not checked")
			}
		})
	}
}

// listed is a package as go list describes it.
type listed struct {
	ImportPath, Dir string
	GoFiles         []string
	ImportMap       map[string]string
}

// libraryOn lists the library and its dependencies, each after all that it imports.
func libraryOn(t *testing.T, system, processor string) []listed {
	cmd := exec.CommandContext(t.Context(), "go", "list", "-deps", "-json=ImportPath,Dir,GoFiles,ImportMap", "./chain/...", "./crypto/...", "./games/...")
	cmd.Env, cmd.Stderr = append(os.Environ(), "GOOS="+system, "GOARCH="+processor, "CGO_ENABLED=0"), t.Output()
	out, err := cmd.Output()
	if err != nil {
		t.Fatal(err)
	}
	var packages []listed
	for decoder := json.NewDecoder(bytes.NewReader(out)); decoder.More(); {
		var p listed
		if err := decoder.Decode(&p); err != nil {
			t.Fatal(err)
		}
		packages = append(packages, p)
	}
	return packages
}

// check type-checks one of the library's packages whole, and of any other the declarations.
func (p listed) check(t *testing.T, processor string, checked map[string]*types.Package) *types.Package {
	positions := token.NewFileSet()
	var files []*ast.File
	for _, name := range p.GoFiles {
		file, err := parser.ParseFile(positions, filepath.Join(p.Dir, name), nil, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		files = append(files, file)
	}
	config := types.Config{
		IgnoreFuncBodies: !strings.HasPrefix(p.ImportPath, module),
		Sizes:            types.SizesFor("gc", processor),
		Importer:         importer{checked, p.ImportMap},
	}
	result, err := config.Check(p.ImportPath, positions, files, nil)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

type importer struct {
	checked  map[string]*types.Package
	vendored map[string]string
}

func (i importer) Import(path string) (*types.Package, error) {
	if vendored, ok := i.vendored[path]; ok {
		path = vendored
	}
	return i.checked[path], nil
}
