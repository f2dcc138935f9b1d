package record

import (
	"errors"
	"fmt"
	"reflect"
	"time"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/chain/internal/codec"
)

// readHeader returns a new chain with the options in the first line.
func readHeader(in *reader) (c *chain.Chain, err error) {
	l, err := in.next()
	switch {
	case errors.Is(err, ErrCutOff): // with nothing to replay, that is no partial success
		return nil, lineError(max(in.number, 1), errors.New("the recording is empty, or cut off in its first line"))
	case err != nil:
		return nil, err
	case !l.object.Get("format").Is(formatName):
		return nil, lineError(l.number, fmt.Errorf(`not a recording: the first line must have "format":%q`, formatName))
	}
	var v uint64
	switch l.require("version", &v); {
	case v > version:
		l.fail(fmt.Errorf("the recording has version %d, which is newer than this release's %d; update gamechain", v, version))
	case v == 0:
		l.fail(errors.New("there is no version 0"))
	}

	var s chain.Settings
	var blockTime string
	l.require("seed", &s.Seed)
	l.require("gasPrice", &s.GasPrice)
	l.require("blockTime", &blockTime)
	l.require("genesisTime", &s.GenesisTime)
	if s.BlockTime, err = time.ParseDuration(blockTime); err != nil {
		l.fail(codec.Within("blockTime", codec.Want(`a duration such as "3s"`, l.object.Get("blockTime"))))
	}
	// A price that is absent stays zero: a release that did not know it did not charge it.
	l.fail(codec.Within("gasSchedule", decode(codec.Extended, l.object.Get("gasSchedule"), reflect.ValueOf(&s.GasSchedule).Elem())))
	if l.err != nil {
		return nil, l.err
	}

	defer func() {
		if refusal := recover(); refusal != nil {
			err = lineError(l.number, fmt.Errorf("%v", refusal))
		}
	}()
	return chain.New(chain.WithSeed(s.Seed), chain.WithGasPrice(s.GasPrice), chain.WithBlockTime(s.BlockTime),
		chain.WithGenesisTime(s.GenesisTime), chain.WithGasSchedule(s.GasSchedule)), nil
}
