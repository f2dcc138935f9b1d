package tictactoe

import (
	"encoding/hex"
	"fmt"

	"github.com/gamechain-go/gamechain/chain"
)

var (
	config = chain.NewVar[Config]("config")
	admins = chain.NewVar[[]chain.Address]("admins")
	paused = chain.NewVar[bool]("paused")
	games  = chain.NewMap[chain.Address, Game]("games")
)

// Program returns the game's program with that bot in it. Its init message is
// a [Config], and the deployer is the first admin.
func Program(bot Bot) chain.Program {
	return chain.NewProgram("tictactoe/"+bot.Name,
		chain.Stores(config, admins, paused, games),
		chain.OnInit(bot.configure),
		chain.OnCall(startGame),
		chain.OnCall(bot.turn),
		chain.OnCall(bot.skip),
		chain.OnMessage(removeGameInstance).SelfOnly(),

		forAdmins(addAdmin),
		forAdmins(removeAdmin),
		forAdmins(removeGameInstances),
		forAdmins(updateConfig),
		forAdmins(allowMessages),

		chain.OnQuery(getGame),
		chain.OnQuery(getAllGames),
		chain.OnQuery(func(v *chain.View, _ GetAdmins) ([]chain.Address, error) { return admins.Get(v), nil }),
		chain.OnQuery(func(v *chain.View, _ GetConfig) (Config, error) { return config.Get(v), nil }),
		chain.OnQuery(func(v *chain.View, _ GetMessagesAllowed) (bool, error) { return !paused.Get(v), nil }),
	)
}

func (bot Bot) configure(ctx *chain.Context, cfg Config) error {
	if bot.Move == nil {
		return fmt.Errorf("%w: %q has no Move function", ErrBadBot, bot.Name)
	}
	admins.Set(ctx, []chain.Address{ctx.Sender()})
	return setConfig(ctx, cfg)
}

func startGame(ctx *chain.Context, _ StartGame) (GameStarted, error) {
	player := ctx.Sender()
	old, exists := games.Get(ctx, player)
	switch {
	case paused.Get(ctx):
		return GameStarted{}, ErrPaused
	case exists && !old.Over:
		return GameStarted{}, ErrGameInProgress
	case exists:
		// The old game's timer would remove this one.
		ctx.Cancel(timerKey(player))
	}
	g := Game{PlayerMark: X + Mark(ctx.Random(2)), LastTime: ctx.Now()}
	if g.BotMark = g.PlayerMark.other(); g.BotMark == X {
		g.Board[centre] = X
	}
	games.Set(ctx, player, g)
	return GameStarted{g}, nil
}

func (bot Bot) turn(ctx *chain.Context, m Turn) (MoveMade, error) {
	g, err := unfinishedGame(ctx)
	cfg := config.Get(ctx)
	switch {
	case err != nil:
		return MoveMade{}, err
	case int(m.Step) >= len(g.Board):
		return MoveMade{}, fmt.Errorf("%w, not %d", ErrBadCell, m.Step)
	case g.Board[m.Step] != Empty:
		return MoveMade{}, fmt.Errorf("%w: %d holds %v", ErrCellTaken, m.Step, g.Board[m.Step])
	case ctx.Now().After(cfg.Deadline(g)):
		return MoveMade{}, fmt.Errorf("%w: it was %v ago", ErrTooLate, ctx.Now().Sub(cfg.Deadline(g)))
	}
	g.Board[m.Step] = g.PlayerMark
	return bot.finishMove(ctx, cfg, g)
}

func (bot Bot) skip(ctx *chain.Context, _ Skip) (MoveMade, error) {
	g, err := unfinishedGame(ctx)
	cfg := config.Get(ctx)
	switch {
	case err != nil:
		return MoveMade{}, err
	case !ctx.Now().After(cfg.Deadline(g)):
		return MoveMade{}, fmt.Errorf("%w: %v is left", ErrTooEarly, cfg.Deadline(g).Sub(ctx.Now()))
	}
	return bot.finishMove(ctx, cfg, g)
}

// unfinishedGame returns the sender's game, if it may be played on.
func unfinishedGame(ctx *chain.Context) (Game, error) {
	g, exists := games.Get(ctx, ctx.Sender())
	switch {
	case paused.Get(ctx):
		return g, ErrPaused
	case !exists:
		return g, ErrNoGame
	case g.Over:
		return g, fmt.Errorf("%w: %v", ErrGameOver, g.Result)
	}
	return g, nil
}

// finishMove has the bot answer, stores the game, and sets its timer if it is over.
func (bot Bot) finishMove(ctx *chain.Context, cfg Config, g Game) (_ MoveMade, err error) {
	if g.Board, g.Result, err = bot.answer(g.Board, g.BotMark); err != nil {
		return MoveMade{}, err
	}
	player := ctx.Sender()
	g.Over, g.LastTime = g.Result != InProgress, ctx.Now()
	games.Set(ctx, player, g)
	if !g.Over {
		return MoveMade{g}, nil
	}
	ctx.Emit(GameEnded{Player: player, Result: g.Result})
	return MoveMade{g}, ctx.Send(chain.Message{
		To:       ctx.Self(),
		Msg:      RemoveGameInstance{Account: player},
		Key:      timerKey(player),
		Delay:    uint64(cfg.TimeInterval),
		GasLimit: cfg.GasToRemoveGame,
	})
}

// removeGameInstance needs no checks: a timer is cancelled whenever its game
// is replaced or removed.
func removeGameInstance(ctx *chain.Context, m RemoveGameInstance) error {
	remove(ctx, m.Account)
	return nil
}

func remove(ctx *chain.Context, player chain.Address) {
	games.Delete(ctx, player)
	ctx.Emit(GameRemoved{Player: player})
}

func timerKey(player chain.Address) string { return hex.EncodeToString(player[:]) }

func getGame(v *chain.View, q GetGame) (*Game, error) {
	if g, exists := games.Get(v, q.Player); exists {
		return &g, nil
	}
	return nil, nil
}

func getAllGames(v *chain.View, _ GetAllGames) ([]Entry, error) {
	entries := make([]Entry, 0, games.Len(v))
	for player, g := range games.All(v) {
		entries = append(entries, Entry{Player: player, Game: g})
	}
	return entries, nil
}
