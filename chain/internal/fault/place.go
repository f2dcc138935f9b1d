package fault

import (
	"path"
	"reflect"
	"runtime"
	"strings"

	"github.com/holiman/uint256"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/chain/internal/show"
	"github.com/gamechain-go/gamechain/internal/pretty"
)

// Place says where a fault lies. Places compare with ==, so that a tool can
// report each one once.
type Place struct {
	// Line is the file and line of a panic, such as "/src/jar/program.go:41".
	// For any other fault it is empty, and the next two fields are set.
	Line    string
	Program chain.Address
	Message reflect.Type // nil for value alone
}

// Describe names the place for people: "program.go:41", or "Expire in jar".
func (p Place) Describe(names show.Namer) string {
	if p.Line != "" {
		return pretty.Escape(path.Base(p.Line))
	}
	return pretty.Escape(show.TypeName(p.Message) + " in " + names.Name(p.Program))
}

// The folders of the code that panics on a program's behalf.
var (
	engineFolder  = path.Dir(fileOf(chain.New))
	uint256Folder = path.Dir(fileOf(uint256.NewInt))
	goFolder      = path.Dir(path.Dir(fileOf(strings.Cut))) // "." in a build with -trimpath
)

func fileOf[F any](function F) string {
	f := runtime.FuncForPC(reflect.ValueOf(function).Pointer())
	file, _ := f.FileLine(f.Entry())
	return file
}

// authorsLine returns the innermost line of a panic's stack that the game's
// author wrote. Without that, all overflows would share the one line in
// Amount.Sub. If no line is the author's, it returns the outermost.
func authorsLine(stack string) (line string) {
	for text := range strings.Lines(stack) {
		if position, ok := strings.CutPrefix(strings.TrimSuffix(text, "\n"), "\t"); ok {
			if line = position; !isLibrary(line) {
				break
			}
		}
	}
	return line
}

func isLibrary(line string) bool {
	folder := path.Dir(line)
	switch {
	case strings.Contains(path.Base(line), "_test.go:"):
		return false
	case folder == engineFolder || folder == uint256Folder || strings.HasPrefix(folder, engineFolder+"/internal/"):
		return true
	case goFolder == ".":
		// Only the standard library has no dot in the first part of its path. So has
		// a module with a bare name, which then gets the line of its handler.
		first, _, _ := strings.Cut(folder, "/")
		return !strings.Contains(first, ".")
	}
	return strings.HasPrefix(folder, goFolder+"/")
}
