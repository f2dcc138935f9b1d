package bazaar

import (
	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/games/token"
)

var (
	arenaConfig = chain.NewVar[ArenaConfig]("config")
	duels       = chain.NewMap[chain.Address, bool]("duels")

	arenaProgram = chain.NewProgram("arena",
		chain.Stores(arenaConfig, duels),
		chain.OnInit(func(ctx *chain.Context, cfg ArenaConfig) error { arenaConfig.Set(ctx, cfg); return nil }),
		chain.OnCall(challenge),
		chain.OnQuery(isDuel),
	)
)

func challenge(ctx *chain.Context, m Challenge) (chain.Address, error) {
	if m.Stake == 0 || m.Opponent == ctx.Sender() {
		return chain.Address{}, ErrBadChallenge
	}
	cfg := arenaConfig.Get(ctx)
	t := Terms{Gold: cfg.Gold, Players: [2]chain.Address{ctx.Sender(), m.Opponent}, Stake: m.Stake}
	// The odds are fixed now, so the opponent knows them before accepting.
	for i, player := range t.Players {
		count, err := chain.Read[int](ctx, cfg.Shop, CountItems{Owner: player})
		if err != nil {
			return chain.Address{}, err
		}
		t.Strength[i] = 1 + count
	}
	duel, err := ctx.Deploy(duelProgram, t, chain.Amount{})
	if err != nil {
		return chain.Address{}, err
	}
	duels.Set(ctx, duel, true)
	// If the challenger cannot pay, the deployment is undone too.
	return duel, token.At(cfg.Gold).TransferFrom(ctx, ctx.Sender(), duel, m.Stake)
}

func isDuel(v *chain.View, q IsDuel) (bool, error) {
	_, deployed := duels.Get(v, q.Program)
	return deployed, nil
}
