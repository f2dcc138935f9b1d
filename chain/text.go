package chain

import (
	"fmt"
	"strconv"
)

// parseError says why text is not a what, quoting no more of it than is useful.
func parseError(what, text string, cause error) error {
	const most = 100
	quoted := strconv.Quote(text[:min(len(text), most)])
	if len(text) > most {
		quoted += "..."
	}
	return fmt.Errorf("chain: bad %s %s: %w", what, quoted, cause)
}

// parseInto is UnmarshalText for a type that has a parser.
func parseInto[T any](into *T, parse func(string) (T, error), text []byte) error {
	parsed, err := parse(string(text))
	if err == nil {
		*into = parsed
	}
	return err
}

// format prints a value's text, or for a numeric verb the number or bytes in it.
func format[N any](f fmt.State, verb rune, value fmt.Stringer, number N) {
	if verb == 'd' || verb == 'x' || verb == 'X' {
		fmt.Fprintf(f, fmt.FormatString(f, verb), number)
	} else {
		fmt.Fprintf(f, fmt.FormatString(f, verb), value.String())
	}
}
