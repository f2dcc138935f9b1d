package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
)

// reportFile is a file that a flag names.
type reportFile struct {
	flag, path string // the path is empty if the flag was not given
}

// check finds out before a long run whether the file can be written. It leaves
// an existing file as it is, and no new one behind.
func (f reportFile) check() error {
	if f.path == "" {
		return nil
	}
	_, err := os.Lstat(f.path)
	isNew := errors.Is(err, fs.ErrNotExist)
	file, err := os.OpenFile(f.path, os.O_WRONLY|os.O_CREATE, 0o666)
	if err == nil {
		if err = file.Close(); isNew {
			err = errors.Join(err, os.Remove(f.path))
		}
	}
	return f.blame(err)
}

func (f reportFile) write(report func(io.Writer) error) error {
	if f.path == "" {
		return nil
	}
	var text bytes.Buffer
	if err := report(&text); err != nil {
		return f.blame(err)
	}
	return f.blame(os.WriteFile(f.path, text.Bytes(), 0o666))
}

func (f reportFile) blame(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", f.flag, err)
}
