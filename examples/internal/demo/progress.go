package demo

import (
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/term"
)

// IsTerminal reports whether f is a terminal.
func IsTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) }

// Terminal returns f if it is a terminal, and otherwise a writer that discards.
// It keeps a [Progress] out of pipes and log files.
func Terminal(f *os.File) io.Writer {
	if IsTerminal(f) {
		return f
	}
	return io.Discard
}

// Progress is one line of a terminal that is redrawn as work goes on. It uses no
// escape codes, which some consoles lack. One goroutine at a time may use it.
type Progress struct {
	w     io.Writer
	width int // of the text now on the line
}

// NewProgress returns a line on w, which is usually Terminal(os.Stderr).
func NewProgress(w io.Writer) *Progress { return &Progress{w: w} }

// Printf replaces the line's text. It cuts the text to fit the terminal, since
// a line that has wrapped cannot be redrawn.
func (p *Progress) Printf(format string, args ...any) {
	text := []rune(fmt.Sprintf(format, args...))
	if f, ok := p.w.(*os.File); ok {
		if columns, _, err := term.GetSize(int(f.Fd())); err == nil && columns > 0 {
			text = text[:min(len(text), columns-1)]
		}
	}
	fmt.Fprint(p.w, "\r", string(text), strings.Repeat(" ", max(0, p.width-len(text))))
	p.width = len(text)
}

// Bar shows how much of a known total is done. The unit is a plural, such as "games".
func (p *Progress) Bar(done, total uint64, unit string) {
	const cells = 30
	percent, full := uint64(100), cells
	if done < total {
		percent, full = done*100/total, int(done*cells/total)
	}
	p.Printf("%s%s %3d%%  %d of %d %s", strings.Repeat("█", full), strings.Repeat("░", cells-full), percent, done, total, unit)
}

// Erase clears the line. Call it before printing anything else.
func (p *Progress) Erase() {
	if p.width > 0 {
		fmt.Fprint(p.w, "\r", strings.Repeat(" ", p.width), "\r")
		p.width = 0
	}
}
