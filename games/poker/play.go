package poker

import (
	"fmt"

	"github.com/gamechain-go/gamechain/chain"
)

// Play plays a whole game among players who were all made for it, and returns
// it finished. They sit in the order given, and the first pays for Create and
// Settle.
//
// If a transaction fails, as when a player cannot pay, Play stops with its
// error. The game then stands as it is, for [Player.Step] to carry on or
// [Client.ClaimTimeout] to end.
func (g Client) Play(ante chain.Amount, players ...*Player) (Game, error) {
	if err := g.checkPlayers(players); err != nil {
		return Game{}, err
	}
	first := players[0]
	if err := g.Create(first.account, Create{GameID: first.gameID, Seats: len(players), Ante: ante}); err != nil {
		return Game{}, err
	}
	for phase := Joining; phase < Settling; phase++ {
		for seat, p := range players {
			if _, err := p.Step(g); err != nil {
				return Game{}, fmt.Errorf("seat %d, %v: %w", seat, phase, err)
			}
		}
	}
	if err := g.Settle(first.account, first.gameID); err != nil {
		return Game{}, err
	}
	return g.Game(first.gameID)
}

// checkPlayers finds, before any stake is paid, players who cannot share a table.
func (g Client) checkPlayers(players []*Player) error {
	if len(players) < minSeats {
		return fmt.Errorf("%w: %d players, want at least %d", ErrBadSeats, len(players), minSeats)
	}
	for seat, p := range players {
		if p == nil || p.program != g.Address || p.gameID != players[0].gameID {
			return fmt.Errorf("%w: player %d was not made for this one", ErrWrongGame, seat)
		}
		for other, q := range players[:seat] {
			switch {
			case p.layer.cipher.Name() != q.layer.cipher.Name():
				return fmt.Errorf("%w: players %d and %d have different ciphers", ErrWrongGame, other, seat)
			case p.account == q.account:
				return fmt.Errorf("%w: players %d and %d have one account", ErrAlreadyJoined, other, seat)
			case p.layer.key == q.layer.key:
				return fmt.Errorf("%w: players %d and %d have one key", ErrCopiedKeyHash, other, seat)
			}
		}
	}
	return nil
}
