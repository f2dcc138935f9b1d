package main

import (
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/gamechain-go/gamechain/examples/internal/demo"
)

// terminal returns f if it is a terminal, and otherwise a writer that discards.
func terminal(f *os.File) io.Writer {
	if demo.IsTerminal(f) {
		return f
	}
	return io.Discard
}

// progressBar redraws one line, with no escape codes, which some consoles lack.
type progressBar struct {
	w     io.Writer
	total uint64
	width int // of the line last drawn
}

func (p *progressBar) draw(done uint64) {
	const cells = 30
	full := int(done * cells / p.total)
	figures := fmt.Sprintf(" %3d%%  %d of %d games", done*100/p.total, done, p.total)
	fmt.Fprint(p.w, "\r", strings.Repeat("█", full), strings.Repeat("░", cells-full), figures)
	p.width = cells + len(figures)
}

func (p *progressBar) erase() {
	if p.width > 0 {
		fmt.Fprint(p.w, "\r", strings.Repeat(" ", p.width), "\r")
	}
}
