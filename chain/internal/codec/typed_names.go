package codec

import (
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/gamechain-go/gamechain/chain/internal/plain"
	"github.com/gamechain-go/gamechain/internal/pretty"
)

// A NamedValue is a value of an integer type, with the name that its String
// method gives it.
type NamedValue struct {
	Name  string `json:"name"`
	Value int    `json:"value"`
}

// Go cannot list a type's constants, so these are the values whose names we ask
// for: a run of small ones, and then powers of two for flags. Larger values are
// left alone, since a String method may repeat something that many times.
const (
	leastProbed = -128
	probedRun   = 1 << 10
	mostProbed  = 1 << 16
	longestName = 64
)

var namedValues sync.Map // reflect.Type to []NamedValue

// NamedValues returns the values of an integer type that have a name of their
// own, in order. It returns nothing for other types. The list is read-only.
func NamedValues(t *plain.Description) []NamedValue {
	if !printsItself(t) {
		return nil
	}
	if known, ok := namedValues.Load(t.Type()); ok {
		return known.([]NamedValue)
	}
	var named []NamedValue
	uses := map[string]int{}
	v := reflect.New(t.Type()).Elem()
	for n := leastProbed; n <= mostProbed; n++ {
		if digits := strconv.Itoa(n); (n < probedRun || n&(n-1) == 0) && setInteger(v, digits) {
			if name := printed(v); isName(name, digits) {
				named = append(named, NamedValue{name, n})
				uses[name]++
			}
		}
	}
	// A name that many values share, such as "unknown", stands for none of them.
	named = slices.DeleteFunc(named, func(value NamedValue) bool { return uses[value.Name] > 1 })
	namedValues.Store(t.Type(), named)
	return named
}

func printsItself(t *plain.Description) bool {
	return (t.Kind() == plain.Int || t.Kind() == plain.Uint) && InputOf(t) != InputDuration &&
		t.Type().Implements(reflect.TypeFor[fmt.Stringer]())
}

// printed returns a value as the inspector shows it. Package fmt recovers if
// String panics, and says so in the text.
func printed(v reflect.Value) string { return pretty.Escape(fmt.Sprint(v.Interface())) }

var decimal = regexp.MustCompile(`-?\d+`)

// isName tells a name from what String methods print for a value that has none,
// such as "7", "Phase(7)" or "unknown phase 7".
func isName(text, digits string) bool {
	spellsItsNumber := strings.Contains(text, "("+digits+")") || strings.HasSuffix(text, " "+digits)
	return text != "" && len(text) <= longestName && !strings.Contains(text, "PANIC=") &&
		decimal.FindString(text) != text && !spellsItsNumber
}

// setByName reports whether some value of an integer type prints as the text, and
// if so sets v to it. Letter case matters only if two names differ in nothing else.
func setByName(v reflect.Value, t *plain.Description, text string) bool {
	if !printsItself(t) {
		return false
	}
	var alike []int
	for _, value := range NamedValues(t) {
		if value.Name == text {
			return setInteger(v, strconv.Itoa(value.Value))
		}
		if strings.EqualFold(value.Name, text) {
			alike = append(alike, value.Value)
		}
	}
	if len(alike) == 1 {
		return setInteger(v, strconv.Itoa(alike[0]))
	}
	// The text may spell out its number, as "Phase(7)" or "5000 coins" does.
	return setInteger(v, decimal.FindString(text)) && printed(v) == text
}
