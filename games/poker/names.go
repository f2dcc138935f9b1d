package poker

import (
	"fmt"
	"slices"
	"strings"
)

// names is the text form of constants that count up from 0.
type names[T ~uint8] struct {
	typeName string
	list     []string
}

func (n names[T]) of(v T) string {
	if int(v) >= len(n.list) {
		return fmt.Sprintf("%s(%d)", n.typeName, uint8(v))
	}
	return n.list[v]
}

func (n names[T]) marshal(v T) ([]byte, error) {
	if int(v) >= len(n.list) {
		return nil, fmt.Errorf("poker: %s has no name", n.of(v))
	}
	return []byte(n.list[v]), nil
}

func (n names[T]) unmarshal(v *T, text []byte) error {
	i := slices.Index(n.list, strings.ToLower(strings.TrimSpace(string(text))))
	if i < 0 {
		return fmt.Errorf("poker: unknown %s %.20q, want one of %s", strings.ToLower(n.typeName), text, strings.Join(n.list, ", "))
	}
	*v = T(i)
	return nil
}
