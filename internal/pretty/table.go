package pretty

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// Table sets rows in columns. The first so many are aligned left, and the
// others right.
func Table(rows [][]string, leftColumns int) string {
	widths := map[int]int{}
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], utf8.RuneCountInString(cell))
		}
	}
	var text strings.Builder
	for _, row := range rows {
		var line string
		for i, cell := range row {
			if i < leftColumns {
				line += fmt.Sprintf("%-*s  ", widths[i], cell)
			} else {
				line += fmt.Sprintf("%*s  ", widths[i], cell)
			}
		}
		text.WriteString(strings.TrimRight(line, " ") + "\n")
	}
	return text.String()
}
