package flaws_test

import (
	"fmt"
	"testing"

	"github.com/gamechain-go/gamechain/internal/flaws"
)

func TestHonestGamesPlay(t *testing.T) {
	for _, build := range flaws.Published {
		for _, fixed := range []bool{false, true} {
			k := build(fixed)
			t.Run(fmt.Sprintf("%s/fixed=%t", k.Name, fixed), func(t *testing.T) {
				if err := k.Honest(k.Start.Fork()); err != nil {
					t.Error(err)
				}
				if fixed != (len(k.Kinds) == 0) {
					t.Errorf("the kinds are %v", k.Kinds)
				}
			})
		}
	}
}
