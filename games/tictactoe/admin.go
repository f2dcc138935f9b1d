package tictactoe

import (
	"slices"

	"github.com/gamechain-go/gamechain/chain"
)

// forAdmins routes a message that only admins may send.
func forAdmins[M any](handle func(*chain.Context, M) error) chain.Route {
	return chain.OnMessage(func(ctx *chain.Context, m M) error {
		if !slices.Contains(admins.Get(ctx), ctx.Sender()) {
			return ErrNotAdmin
		}
		return handle(ctx, m)
	})
}

func addAdmin(ctx *chain.Context, m AddAdmin) error {
	if list := admins.Get(ctx); !slices.Contains(list, m.Admin) {
		admins.Set(ctx, append(list, m.Admin))
	}
	return nil
}

func removeAdmin(ctx *chain.Context, m RemoveAdmin) error {
	rest := slices.DeleteFunc(admins.Get(ctx), func(a chain.Address) bool { return a == m.Admin })
	if len(rest) == 0 {
		return ErrLastAdmin
	}
	admins.Set(ctx, rest)
	return nil
}

func removeGameInstances(ctx *chain.Context, m RemoveGameInstances) error {
	for _, player := range m.Accounts {
		if _, exists := games.Get(ctx, player); exists {
			removeNow(ctx, player)
		}
	}
	if !m.Idle {
		return nil
	}
	cfg, now := config.Get(ctx), ctx.Now()
	for player, g := range games.All(ctx) {
		if !now.Before(cfg.idleFrom(g)) {
			removeNow(ctx, player)
		}
	}
	return nil
}

// removeNow removes a game ahead of its timer, if it has one.
func removeNow(ctx *chain.Context, player chain.Address) {
	ctx.Cancel(timerKey(player))
	remove(ctx, player)
}

func updateConfig(ctx *chain.Context, m UpdateConfig) error {
	cfg := config.Get(ctx)
	update(&cfg.SecondsPerBlock, m.SecondsPerBlock)
	update(&cfg.GasToRemoveGame, m.GasToRemoveGame)
	update(&cfg.TimeInterval, m.TimeInterval)
	update(&cfg.TurnDeadlineMS, m.TurnDeadlineMS)
	return setConfig(ctx, cfg)
}

func update[T any](field, value *T) {
	if value != nil {
		*field = *value
	}
}

func setConfig(ctx *chain.Context, cfg Config) error {
	if err := cfg.check(); err != nil {
		return err
	}
	config.Set(ctx, cfg)
	return nil
}

func allowMessages(ctx *chain.Context, m AllowMessages) error {
	paused.Set(ctx, !m.Allow)
	return nil
}
