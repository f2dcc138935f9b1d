package main

import (
	"bufio"
	"context"
	"errors"
	"io"
	"strconv"
	"strings"
)

// maxLine is the most bytes that a line may have, its ending included.
const maxLine = 1024

// line is what the person typed, without the space around it.
type line struct {
	text    string
	tooLong bool
	err     error // io.EOF at the end
}

// readLines reads on a goroutine of its own, so that an interrupt need not
// wait for a line. The last one sent has an error.
func readLines(ctx context.Context, r io.Reader) <-chan line {
	lines, reader := make(chan line), bufio.NewReaderSize(r, maxLine)
	send := func(l line) bool {
		select {
		case lines <- l:
			return true
		case <-ctx.Done():
			return false
		}
	}
	go func() {
		for {
			l, err := readLine(reader)
			if (err == nil || l != line{}) && !send(l) {
				return
			}
			if err != nil {
				send(line{err: err})
				return
			}
		}
	}()
	return lines
}

// readLine may return both the last line and the error that ended it.
func readLine(r *bufio.Reader) (line, error) {
	text, err := r.ReadSlice('\n')
	if !errors.Is(err, bufio.ErrBufferFull) {
		return line{text: strings.TrimSpace(strings.TrimPrefix(string(text), "\ufeff"))}, err
	}
	for errors.Is(err, bufio.ErrBufferFull) {
		_, err = r.ReadSlice('\n')
	}
	return line{tooLong: true}, err
}

// String is the line as it may be shown: short, with control characters escaped.
func (l line) String() string {
	if runes := []rune(l.text); l.tooLong || len(runes) > 40 {
		l.text = string(runes[:min(len(runes), 40)]) + "…"
	}
	quoted := strconv.Quote(l.text)
	return quoted[1 : len(quoted)-1]
}
