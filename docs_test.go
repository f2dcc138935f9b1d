package gamechain_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func readText(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

func TestReadmeQuotesTheJarWhole(t *testing.T) {
	if !strings.Contains(readText(t, "README.md"), "```go\n"+readText(t, "examples/jar/main.go")+"```") {
		t.Error("README.md does not quote examples/jar/main.go as it stands")
	}
}

func TestReadmeListsEveryPage(t *testing.T) {
	for _, page := range must(filepath.Glob("docs/*.md")) {
		if !strings.Contains(readText(t, "README.md"), "("+filepath.ToSlash(page)+")") {
			t.Errorf("README.md has no link to %s", page)
		}
	}
}

func TestLinksLeadSomewhere(t *testing.T) {
	code := regexp.MustCompile("(?s)```.*?```|`[^`\n]*`")
	link := regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]+))?\)`)
	for _, pattern := range []string{"*.md", "docs/*.md", "examples/*/*.md"} {
		for _, page := range must(filepath.Glob(pattern)) {
			for _, found := range link.FindAllStringSubmatch(code.ReplaceAllString(readText(t, page), ""), -1) {
				target := page
				if found[1] != "" {
					target = filepath.Join(filepath.Dir(page), found[1])
				}
				if _, err := os.Stat(target); err != nil {
					t.Errorf("%s: %v", page, err)
				} else if found[2] != "" && !hasHeading(readText(t, target), found[2]) {
					t.Errorf("%s: %s has no heading for #%s", page, target, found[2])
				}
			}
		}
	}
}

func hasHeading(page, anchor string) bool {
	punctuation := regexp.MustCompile(`[^\w\- ]`)
	for line := range strings.Lines(page) {
		title := strings.TrimSpace(punctuation.ReplaceAllString(strings.ToLower(line), ""))
		if strings.HasPrefix(line, "#") && strings.ReplaceAll(title, " ", "-") == anchor {
			return true
		}
	}
	return false
}
