package morra

import (
	"cmp"
	"fmt"
	"unicode/utf8"

	"github.com/gamechain-go/gamechain/chain"
)

const (
	defaultTimeout = 100
	maxTimeout     = 1_000_000
)

var (
	minBet = chain.Gwei(1_000_000) // 0.001 ether

	config = chain.NewVar[Config]("config")
	game   = chain.NewVar[table]("game")

	program = chain.NewProgram("morra",
		chain.Stores(config, game),
		chain.OnInit(configure),
		chain.OnCall(initialize).Payable(),
		chain.OnCall(commit),
		chain.OnCall(reveal),
		chain.OnMessage(claimTimeout),
		chain.OnCall(join).Payable(),
		chain.OnQuery(getBalance),
		chain.OnQuery(getPlayerID),
		chain.OnQuery(getGame),
	)
)

// Program returns the game's program. Its init message is a [Config].
func Program() chain.Program { return program }

func configure(ctx *chain.Context, cfg Config) error {
	if cfg.Timeout > maxTimeout {
		return fmt.Errorf("%w: the timeout is %d blocks, and may be at most %d", ErrBadConfig, cfg.Timeout, maxTimeout)
	}
	cfg.Timeout = cmp.Or(cfg.Timeout, defaultTimeout)
	config.Set(ctx, cfg)
	return nil
}

func initialize(ctx *chain.Context, _ Initialize) (int, error) {
	t := game.Get(ctx)
	return takeSeat(ctx, &t)
}

func join(ctx *chain.Context, m Join) (int, error) {
	t := game.Get(ctx)
	switch {
	case m.Seat != 1 && m.Seat != 2:
		return 0, fmt.Errorf("%w, not %d", ErrBadSeat, m.Seat)
	case t[1].Taken():
		return 0, ErrTableFull
	case m.Seat != t.nextSeat():
		return 0, fmt.Errorf("%w: the sender would be player %d, and wants to be player %d", ErrWrongSeat, t.nextSeat(), m.Seat)
	case t[0].Taken() && t[0].Bet.Cmp(m.Least) < 0:
		return 0, fmt.Errorf("%w: %v, the sender wants at least %v", ErrFirstBetTooLow, t[0].Bet, m.Least)
	}
	return takeSeat(ctx, &t)
}

// takeSeat gives the sender the next free seat, with the value sent as the bet.
func takeSeat(ctx *chain.Context, t *table) (int, error) {
	id, player, bet := t.nextSeat(), ctx.Sender(), ctx.Value()
	switch {
	case t[1].Taken():
		return 0, ErrTableFull
	case t.idOf(player) != 0:
		return 0, ErrAlreadyJoined
	case id == 1 && bet.Cmp(minBet) <= 0:
		return 0, fmt.Errorf("%w: %v, the first bet must exceed %v", ErrBetTooLow, bet, minBet)
	case bet.Cmp(t[0].Bet) < 0:
		return 0, fmt.Errorf("%w: %v, the first player bet %v", ErrBetTooLow, bet, t[0].Bet)
	}
	t[id-1] = Seat{Player: player, Bet: bet, ActedAt: ctx.Height()}
	game.Set(ctx, *t)
	return id, nil
}

func commit(ctx *chain.Context, m CommitMove) (bool, error) {
	t := game.Get(ctx)
	me, other, err := t.seatsOf(ctx.Sender())
	switch {
	case err != nil:
		return false, err
	case !other.Taken():
		return false, ErrNoOpponent
	case me.Committed():
		return false, ErrAlreadyCommitted
	case m.Hash == chain.Hash{}:
		return false, ErrZeroHash
	case m.Hash == other.Hash && guarded(ctx):
		// Repeating the other hash, and later the other secret, would always win.
		return false, ErrCopiedCommitment
	}
	me.Hash, me.ActedAt = m.Hash, ctx.Height()
	game.Set(ctx, t)
	return true, nil
}

func reveal(ctx *chain.Context, m RevealMove) (int, error) {
	t := game.Get(ctx)
	me, other, err := t.seatsOf(ctx.Sender())
	switch {
	case err != nil:
		return 0, err
	case !me.Committed() || !other.Committed():
		return 0, ErrNotCommitted
	case me.Revealed:
		return 0, ErrAlreadyRevealed
	case ctx.SHA256([]byte(m.Secret)) != me.Hash:
		return 0, ErrWrongSecret
	case !utf8.ValidString(m.Secret) && guarded(ctx):
		// SHA-256 length extension copies a move under another hash, but its
		// secret has a stray byte 0x80.
		return 0, ErrNotUTF8
	}
	if me.Move, err = moveIn(m.Secret); err != nil {
		return 0, err
	}
	me.Revealed, me.ActedAt = true, ctx.Height()
	if !other.Revealed {
		game.Set(ctx, t)
		return int(me.Move), nil
	}
	won := Won{Winner: t.winner(), Prize: t.pot(), Moves: [2]int{int(t[0].Move), int(t[1].Move)}}
	game.Set(ctx, table{})
	ctx.Emit(won)
	return int(me.Move), ctx.Transfer(won.Winner, won.Prize)
}

func claimTimeout(ctx *chain.Context, _ ClaimTimeout) error {
	cfg, t := config.Get(ctx), game.Get(ctx)
	switch idle := ctx.Height() - t.idleSince(); {
	case cfg.Unguarded:
		return ErrNoTimeout
	case !t[0].Taken():
		return ErrEmptyTable
	case idle < cfg.Timeout:
		return fmt.Errorf("%w: %d of %d blocks", ErrTooEarly, idle, cfg.Timeout)
	}
	game.Set(ctx, table{})
	for i, seat := range t {
		if seat.aheadOf(t[1-i]) {
			ctx.Emit(Forfeited{Winner: seat.Player, Prize: t.pot()})
			return ctx.Transfer(seat.Player, t.pot())
		}
	}
	for _, seat := range t {
		if !seat.Taken() {
			break
		}
		ctx.Emit(Refunded{Player: seat.Player, Bet: seat.Bet})
		if err := ctx.Transfer(seat.Player, seat.Bet); err != nil {
			return err
		}
	}
	return nil
}

func guarded(r chain.Reader) bool { return !config.Get(r).Unguarded }

func getBalance(v *chain.View, _ GetBalance) (chain.Amount, error) { return v.Balance(), nil }

func getPlayerID(v *chain.View, q GetPlayerID) (int, error) {
	t := game.Get(v)
	return t.idOf(q.Player), nil
}

func getGame(v *chain.View, _ GetGame) (Game, error) {
	t := game.Get(v)
	g := Game{Config: config.Get(v), Seats: t}
	if t[0].Taken() && guarded(v) {
		g.Deadline = t.deadline(g.Config.Timeout)
	}
	return g, nil
}
