package main

import (
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/examples/internal/catalog"
	"github.com/gamechain-go/gamechain/games/morra"
)

const (
	morraTimeout = 60 // blocks
	maxSecrets   = 10_000
)

// A morraRoom is the one table, and the wallet of all who play at it.
type morraRoom struct {
	table morra.Client
	bot   chain.Address
	// secrets outlive their round, which a snapshot may bring back, and the
	// page, which may be reloaded.
	secrets []secret
	last    *morraResult
}

type secret struct {
	player chain.Address
	hash   chain.Hash
	text   string
}

// A morraResult is how a round ended.
type morraResult struct {
	Winner  string       `json:"winner"` // none if the bets went back
	Prize   chain.Amount `json:"prize"`
	Moves   []int        `json:"moves"` // none after a timeout
	Players [2]string    `json:"players"`
}

func openMorra(c *chain.Chain, house, bot chain.Address) (*morraRoom, error) {
	table, err := morra.Deploy(c, house, morra.Config{Timeout: morraTimeout})
	room := &morraRoom{table: table, bot: bot}
	// The table is cleared as a round ends, so its result is in the events alone.
	var seated [2]string
	c.Observe(func(op chain.Op) {
		if op.Kind == chain.OpRevert {
			room.last = nil
		}
		for _, e := range chain.Events[morra.Won](op.Receipts...) {
			room.last = &morraResult{Winner: c.Name(e.Winner), Prize: e.Prize, Moves: e.Moves[:], Players: seated}
		}
		for _, e := range chain.Events[morra.Forfeited](op.Receipts...) {
			room.last = &morraResult{Winner: c.Name(e.Winner), Prize: e.Prize}
		}
		if chain.Events[morra.Refunded](op.Receipts...) != nil {
			room.last = &morraResult{}
		}
		if game, err := table.Game(); err == nil {
			seated = [2]string{c.Name(game.Seats[0].Player), c.Name(game.Seats[1].Player)}
		}
	})
	return room, err
}

func (room *morraRoom) bet(player chain.Address, amount string) error {
	bet, err := parseAmount(amount)
	if err == nil {
		_, err = room.table.Initialize(player, bet)
	}
	return err
}

func (room *morraRoom) commit(player chain.Address, move int) error {
	text, err := morra.NewSecret(move)
	if err != nil {
		return &fieldError{"move", err}
	}
	s := secret{player, morra.Commitment(text), text}
	if _, err := room.table.CommitMove(player, s.hash); err != nil {
		return err
	}
	room.secrets = append(room.secrets[max(0, len(room.secrets)+1-maxSecrets):], s)
	return nil
}

func (room *morraRoom) reveal(player chain.Address) error {
	mine, _ := room.seatsOf(player)
	text := room.secretOf(mine)
	if text == "" {
		return errors.New("the arcade holds no secret of yours for this round")
	}
	_, err := room.table.RevealMove(player, text)
	return err
}

// seatsOf returns empty seats for a stranger.
func (room *morraRoom) seatsOf(player chain.Address) (mine, other morra.Seat) {
	game, _ := room.table.Game() // an error leaves the seats empty
	for i, seat := range game.Seats {
		if seat.Taken() && seat.Player == player {
			return seat, game.Seats[1-i]
		}
	}
	return mine, other
}

// secretOf returns the secret behind a seat's commitment, if it was made here.
func (room *morraRoom) secretOf(seat morra.Seat) string {
	for _, s := range slices.Backward(room.secrets) {
		if s.hash == seat.Hash && s.player == seat.Player {
			return s.text
		}
	}
	return ""
}

// moveBot commits as soon as it can, and reveals last.
func (room *morraRoom) moveBot() {
	// The moves are in turn, so they can fail only for want of money, which is free.
	switch mine, other := room.seatsOf(room.bot); {
	case other.Taken() && !mine.Committed():
		_ = room.commit(room.bot, rand.IntN(catalog.MorraMoves))
	case other.Revealed:
		_ = room.reveal(room.bot)
	}
}

type morraView struct {
	Seats      [2]*morraSeat `json:"seats"`
	Escrow     chain.Amount  `json:"escrow"`
	Timeout    uint64        `json:"timeout"`
	BlocksLeft uint64        `json:"blocksLeft"`
	Secret     string        `json:"secret"` // the player's own
	Bot        string        `json:"bot"`
	Last       *morraResult  `json:"last"`
}

type morraSeat struct {
	Name string       `json:"name"`
	Bet  chain.Amount `json:"bet"`
	Hash *chain.Hash  `json:"hash"`
	Move *uint8       `json:"move"`
}

func (room *morraRoom) view(player chain.Address) (morraView, error) {
	c := room.table.Chain
	game, err := room.table.Game()
	v := morraView{
		Escrow: c.Balance(room.table.Address), Timeout: game.Config.Timeout,
		BlocksLeft: game.Deadline - min(game.Deadline, c.Height()), Bot: c.Name(room.bot), Last: room.last,
	}
	for i, seat := range game.Seats {
		if !seat.Taken() {
			continue
		}
		v.Seats[i] = &morraSeat{Name: c.Name(seat.Player), Bet: seat.Bet}
		if seat.Committed() {
			v.Seats[i].Hash = &seat.Hash
		}
		if seat.Revealed {
			v.Seats[i].Move = &seat.Move
		}
		if seat.Player == player {
			v.Secret = room.secretOf(seat)
		}
	}
	return v, err
}
