package main

import (
	"errors"
	"io"
	"os"
	"path/filepath"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/chain/record"
	"github.com/gamechain-go/gamechain/examples/market/bazaar"
)

func load(path string) (bazaar.Client, error) {
	file, err := os.Open(path)
	if err != nil {
		return bazaar.Client{}, err
	}
	defer file.Close() //nolint:errcheck // It is only read.
	c, err := record.Load(file, bazaar.Programs()...)
	if err != nil {
		return bazaar.Client{}, err
	}
	return bazaar.Find(c)
}

func save(path string, c *chain.Chain) error {
	return replaceFile(path, func(w io.Writer) error { return record.Save(w, c) })
}

// replaceFile writes a temporary file beside path, and renames it only once it
// is complete and on the disk. After a crash at any moment, path holds either
// all of the old contents or all of the new.
func replaceFile(path string, write func(io.Writer) error) error {
	temporary, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".*.tmp")
	if err != nil {
		return err
	}
	if err = errors.Join(write(temporary), temporary.Sync(), temporary.Close()); err == nil {
		err = os.Rename(temporary.Name(), path)
	}
	if err != nil {
		return errors.Join(err, os.Remove(temporary.Name()))
	}
	return nil
}
