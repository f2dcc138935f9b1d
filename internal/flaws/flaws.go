// Package flaws holds the small games on which the audit is measured: games
// with one known flaw, each with a mended twin, and sound games that tempt a
// false alarm.
package flaws

import (
	"slices"

	"github.com/gamechain-go/gamechain/internal/flaws/fair"
	"github.com/gamechain-go/gamechain/internal/flaws/first"
	"github.com/gamechain-go/gamechain/internal/flaws/fourth"
	"github.com/gamechain-go/gamechain/internal/flaws/kit"
	"github.com/gamechain-go/gamechain/internal/flaws/published"
	"github.com/gamechain-go/gamechain/internal/flaws/second"
	"github.com/gamechain-go/gamechain/internal/flaws/third"
)

// Case is a started game, with one honest way to play it and the kinds of
// finding that rightly show its flaw.
type Case = kit.Case

// Published lists fourteen games whose flaws come from published sources.
var Published = published.All

// FirstSet lists eighteen games that were written without sight of the audit.
var FirstSet = first.All

// SecondSet lists eighteen more, with other flaws and other shapes.
var SecondSet = second.All

// ThirdSet lists sixteen more, several of them played for tokens.
var ThirdSet = third.All

// FourthSet lists fourteen more, two for each kind of finding.
var FourthSet = fourth.All

// Fair lists twenty-two sound games that tempt a false alarm.
var Fair = slices.Concat(fair.All, fourth.Sound)
