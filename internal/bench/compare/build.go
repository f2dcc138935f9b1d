//go:build unix

package main

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
)

const release = "cf1d282299903e011ddbbced4d8f7422b3d904f9"

// tree is a version of the module.
type tree string

const (
	released tree = "released" // with the working tree's model of two-phase commit
	mixed    tree = "mixed"    // the release's benchmarks and examples, on the working tree's library
	working  tree = "working"
)

// target is a package's program, or its tests, in one tree.
type target struct {
	tree tree
	pkg  string
	test bool
}

// builder builds each target once, into a temporary folder.
type builder struct {
	folder string
	built  map[target]string
}

// newBuilder writes the trees into the folder.
func newBuilder(ctx context.Context, folder string) (*builder, error) {
	const model = "chain/explore/twophase_test.go"
	if _, err := os.Stat(model); err != nil {
		return nil, fmt.Errorf("run this from the module's root: %w", err)
	}
	packed, err := output(command(ctx, "", "git", "archive", "--format=zip", release))
	if err != nil {
		return nil, fmt.Errorf("the release must be in the repository's history: %w", err)
	}
	files, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	if err != nil {
		return nil, err
	}
	b := &builder{folder, map[target]string{}}
	old, mix := b.root(released), b.root(mixed)
	err = errors.Join(os.CopyFS(old, files), os.CopyFS(mix, files), copyFile(old, model), copyFile(mix, "go.mod"), copyFile(mix, "go.sum"))
	for _, library := range []string{"chain", "crypto", "games", "internal/pretty"} {
		to := filepath.Join(mix, library)
		err = errors.Join(err, os.RemoveAll(to), os.CopyFS(to, os.DirFS(library)))
	}
	return b, err
}

// copyFile copies a file of the working tree to the same place under another root.
func copyFile(root, name string) error {
	data, err := os.ReadFile(name)
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(root, name), data, 0o666)
}

func (b *builder) root(t tree) string {
	if t == working {
		return "."
	}
	return filepath.Join(b.folder, string(t))
}

// build returns the path of a target's program.
func (b *builder) build(ctx context.Context, t target) (string, error) {
	if program, ok := b.built[t]; ok {
		return program, nil
	}
	program, args := filepath.Join(b.folder, "program"+strconv.Itoa(len(b.built))), []string{"build"}
	if t.test {
		args = []string{"test", "-c", "-vet=off"}
	}
	// With -trimpath, Go's build cache serves the next run, whose folder has another name.
	if _, err := output(command(ctx, b.root(t.tree), "go", append(args, "-trimpath", "-o", program, t.pkg)...)); err != nil {
		return "", err
	}
	b.built[t] = program
	return program, nil
}

func command(ctx context.Context, dir, name string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.Dir = dir
	return cmd
}

// output runs a command. If that fails, the error holds all that it printed.
func output(cmd *exec.Cmd) ([]byte, error) {
	var problems bytes.Buffer
	cmd.Stderr = &problems
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("%v: %w\n%s%s", cmd, err, out, &problems)
	}
	return out, nil
}
