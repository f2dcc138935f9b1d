// Package flaws holds the small games on which the audit is measured: games
// with one known flaw, each with a mended twin, and sound games that tempt a
// false alarm.
package flaws

import (
	"github.com/gamechain-go/gamechain/internal/flaws/kit"
	"github.com/gamechain-go/gamechain/internal/flaws/published"
)

// Case is a started game, with one honest way to play it and the kinds of
// finding that rightly show its flaw.
type Case = kit.Case

// Published lists fourteen games whose flaws come from published sources.
var Published = published.All
