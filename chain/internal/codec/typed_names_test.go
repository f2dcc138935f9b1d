package codec

import (
	"fmt"
	"reflect"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/gamechain-go/gamechain/chain/internal/plain"
)

type (
	indexed  uint8 // panics for a value with no name
	fallback int8
	numbered uint16
	flags    uint32
)

func (n indexed) String() string { return [...]string{"low", "high"}[n] }

func (n fallback) String() string {
	if n == -1 {
		return "none"
	}
	return "unknown"
}

func (n numbered) String() string {
	if n == 404 {
		return "missing"
	}
	return fmt.Sprint("unknown code ", uint16(n))
}

func (n flags) String() string {
	if n == 1<<15 {
		return "loud"
	}
	return fmt.Sprintf("flags(%d)", uint32(n))
}

func TestNamedValuesLeaveOutWhatIsPrintedForTheRest(t *testing.T) {
	for value, want := range map[any][]NamedValue{
		indexed(0):       {{"low", 0}, {"high", 1}},
		fallback(0):      {{"none", -1}},
		numbered(0):      {{"missing", 404}},
		flags(0):         {{"loud", 1 << 15}},
		0:                nil,
		time.Duration(0): nil,
	} {
		if diff := cmp.Diff(want, NamedValues(plain.Describe(reflect.TypeOf(value)))); diff != "" {
			t.Errorf("%T (-want +got):\n%s", value, diff)
		}
	}
}
