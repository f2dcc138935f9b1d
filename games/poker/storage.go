package poker

import (
	"fmt"
	"slices"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/crypto/commutative"
)

// A move names one seat's message in one game.
type move struct {
	GameID string
	Seat   int
}

// Storage is paid by the word on every read, so a stored Game has no Deck or
// Hands. The audit needs each seat's blocks, and they are entries of their own.
var (
	games       = chain.NewMap[string, Game]("games")
	shuffles    = chain.NewMap[move, []commutative.Block]("shuffles")
	decryptions = chain.NewMap[move, []commutative.Block]("decryptions") // the hands, end to end
)

// save stores a game after an accepted message, which restarts its timeout.
func save(ctx *chain.Context, g *Game) {
	g.LastMove = ctx.Height()
	games.Set(ctx, g.GameID, *g)
}

func load(r chain.Reader, gameID string) (*Game, error) {
	g, ok := games.Get(r, gameID)
	if !ok {
		return nil, fmt.Errorf("%w: %.*q", ErrUnknownGame, maxGameID, gameID)
	}
	return &g, nil
}

// loadIn loads a game that must be in the given phase.
func loadIn(ctx *chain.Context, gameID string, phase Phase) (*Game, error) {
	g, err := load(ctx, gameID)
	switch {
	case err != nil:
		return nil, err
	case g.Phase != phase:
		return nil, fmt.Errorf("%w: game %q is %v, not %v", ErrWrongPhase, gameID, g.Phase, phase)
	}
	return g, nil
}

// loadSeat is loadIn for a sender who must have a seat.
func loadSeat(ctx *chain.Context, gameID string, phase Phase) (*Game, int, error) {
	g, err := loadIn(ctx, gameID, phase)
	if err != nil {
		return nil, 0, err
	}
	seat, seated := g.Seat(ctx.Sender())
	if !seated {
		return nil, 0, fmt.Errorf("%w: %v", ErrNotPlayer, ctx.Sender())
	}
	return g, seat, nil
}

// loadTurn is loadIn for a sender whose turn it must be.
func loadTurn(ctx *chain.Context, gameID string, phase Phase) (*Game, error) {
	g, seat, err := loadSeat(ctx, gameID, phase)
	switch {
	case err != nil:
		return nil, err
	case seat != g.Turn:
		return nil, fmt.Errorf("%w: seat %d is to act, not seat %d", ErrWrongTurn, g.Turn, seat)
	}
	return g, nil
}

// deckAfter returns the deck as the first n seats left it.
func (h *house) deckAfter(r chain.Reader, g *Game, n int) []commutative.Block {
	if n == 0 {
		return slices.Clone(h.plain)
	}
	deck, _ := shuffles.Get(r, move{g.GameID, n - 1})
	return deck
}

// handsAfter returns the hands as the first n seats' decryptions left them.
func (h *house) handsAfter(r chain.Reader, g *Game, n int) [][]commutative.Block {
	var blocks []commutative.Block
	if n == 0 {
		blocks = h.deckAfter(r, g, g.Seats)[:g.Seats*g.HandSize]
	} else {
		blocks, _ = decryptions.Get(r, move{g.GameID, n - 1})
	}
	return slices.Collect(slices.Chunk(blocks, g.HandSize))
}

func dropBlocks(ctx *chain.Context, g *Game) {
	for seat := range g.turnsTaken(Shuffling) {
		shuffles.Delete(ctx, move{g.GameID, seat})
	}
	for seat := range g.turnsTaken(Decrypting) {
		decryptions.Delete(ctx, move{g.GameID, seat})
	}
}
