package main

import (
	"go/build"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var goBlock = regexp.MustCompile("(?ms)^[ \t]*```(?i:go|golang)[ \t]*\n(.*?)^[ \t]*```")

func TestGuideQuotesCompiledCode(t *testing.T) {
	sources := compiledSources(t)
	blocks := goBlock.FindAllStringSubmatch(readText(t, "../../docs/guide.md"), -1)
	if len(blocks) == 0 {
		t.Fatal("the guide has no Go blocks")
	}
	for _, block := range blocks {
		if !slices.ContainsFunc(sources, func(source string) bool { return quotes(block[1], source) }) {
			t.Errorf("this block of docs/guide.md is in no compiled file under examples/auction:\n%s", block[1])
		}
	}
}

// quotes reports whether a block is whole lines of a source. Lines from inside a
// function may all stand further left.
func quotes(block, source string) bool {
	for depth := range 4 {
		indented := regexp.MustCompile(`(?m)^.+`).ReplaceAllString(block, strings.Repeat("\t", depth)+"$0")
		if strings.Contains("\n"+source, "\n"+indented) {
			return true
		}
	}
	return false
}

func TestOnlyWholeUnchangedLinesCountAsQuoted(t *testing.T) {
	const source = "func f() {\n\ta()\n\n\tb()\n}\n"
	for block, want := range map[string]bool{
		source:           true,
		"a()\n\nb()\n":   true,
		"a()\nb()\n":     false,
		"a()\n\n\tb()\n": false,
		"f() {\n":        false,
		"c()\n":          false,
	} {
		if got := quotes(block, source); got != want {
			t.Errorf("quotes(%q) = %v, want %v", block, got, want)
		}
	}
}

// compiledSources returns the files here and below that go test ./... compiles.
func compiledSources(t *testing.T) (sources []string) {
	err := filepath.WalkDir(".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || path == ".":
			return err
		case entry.IsDir() && (entry.Name() == "testdata" || strings.ContainsAny(entry.Name()[:1], "._")):
			return filepath.SkipDir
		case entry.IsDir() || filepath.Ext(path) != ".go":
			return nil
		}
		compiled, err := build.Default.MatchFile(filepath.Dir(path), entry.Name())
		if compiled {
			sources = append(sources, readText(t, path))
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return sources
}

func readText(t *testing.T, path string) string {
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}
