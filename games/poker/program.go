package poker

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/crypto/commutative"
)

// The limits and defaults of Create.
const (
	maxGameID                              = 64
	minSeats, defaultSeats, maxSeats       = 2, 3, 10
	minTimeout, defaultTimeout, maxTimeout = 20, 100, 1_000_000
)

// The prices of computation, the same under every cipher.
const (
	gasPerCipherBlock  chain.Gas = 6_000 // Ethereum's price for multiplying a curve point (EIP-1108)
	gasPerCheckedBlock chain.Gas = 600
	gasPerJudgedCard   chain.Gas = 200
)

// Program returns mental poker under a cipher and rules, named as in
// "poker/ristretto/five-card". It has no init message. Deploying it fails with
// [ErrBadRules] or [ErrBadCipher] if no game could be played with them.
func Program(cipher commutative.Cipher, rules Rules) chain.Program {
	if cipher == nil {
		return refused{chain.NewProgram("poker"), fmt.Errorf("%w: it is nil", ErrBadCipher)}
	}
	h := &house{cipher: cipher, rules: rules, plain: plainDeck(cipher)}
	program := chain.NewProgram("poker/"+cipher.Name()+"/"+rules.Name,
		chain.Stores(games, shuffles, decryptions),
		chain.OnMessage(h.create),
		chain.OnMessage(join).Payable(),
		chain.OnMessage(h.shuffle),
		chain.OnMessage(deal),
		chain.OnMessage(h.decrypt),
		chain.OnMessage(uploadKey),
		chain.OnMessage(h.settle),
		chain.OnMessage(h.claimTimeout),
		chain.OnQuery(h.getGame),
	)
	if err := rules.check(); err != nil {
		return refused{program, err}
	}
	if err := checkDeck(cipher, h.plain); err != nil {
		return refused{program, fmt.Errorf("%w: its plain deck is no deck: %w", ErrBadCipher, err)}
	}
	return program
}

// refused is a program that cannot be deployed.
type refused struct {
	chain.Program
	reason error
}

func (r refused) Init(*chain.Context, any) error { return r.reason }

// A house is what all of a program's games share. It never changes.
type house struct {
	cipher commutative.Cipher
	rules  Rules
	plain  []commutative.Block
}

func (h *house) create(ctx *chain.Context, m Create) error {
	seats, timeout := cmp.Or(m.Seats, defaultSeats), cmp.Or(m.Timeout, defaultTimeout)
	mostSeats := min(maxSeats, DeckSize/h.rules.HandSize)
	switch {
	case m.GameID == "" || len(m.GameID) > maxGameID:
		return fmt.Errorf("%w: %d bytes, want 1 to %d", ErrBadGameID, len(m.GameID), maxGameID)
	case seats < minSeats || seats > mostSeats:
		return fmt.Errorf("%w: %d, want %d to %d", ErrBadSeats, seats, minSeats, mostSeats)
	case m.Ante.Cmp(maxAnte(seats)) > 0:
		return fmt.Errorf("%w: %v would overflow the pot of %d seats", ErrAnteTooHigh, m.Ante, seats)
	case timeout < minTimeout || timeout > maxTimeout:
		return fmt.Errorf("%w: %d blocks, want %d to %d", ErrBadTimeout, timeout, minTimeout, maxTimeout)
	}
	if _, used := games.Get(ctx, m.GameID); used {
		return fmt.Errorf("%w: %q", ErrGameExists, m.GameID)
	}
	save(ctx, &Game{
		GameID: m.GameID, Cipher: h.cipher.Name(), Rules: h.rules.Name, HandSize: h.rules.HandSize,
		Seats: seats, Ante: m.Ante, Timeout: timeout,
	})
	ctx.Emit(Created{GameID: m.GameID, Seats: seats, Ante: m.Ante, Timeout: timeout})
	return nil
}

func join(ctx *chain.Context, m Join) error {
	g, err := loadIn(ctx, m.GameID, Joining)
	if err != nil {
		return err
	}
	seat, seated := g.Seat(ctx.Sender())
	stake := Stake(g.Seats, g.Ante)
	switch {
	case len(g.Players) > 0 && g.BlocksLeft(ctx.Height()) == 0:
		// Those waiting may have left, and starting the game would cost them their stakes.
		return fmt.Errorf("%w: nobody joined for %d blocks", ErrTimedOut, g.Timeout)
	case seated:
		return fmt.Errorf("%w: %v has seat %d", ErrAlreadyJoined, ctx.Sender(), seat)
	case slices.Contains(g.KeyHashes, m.KeyHash):
		return fmt.Errorf("%w: %v", ErrCopiedKeyHash, m.KeyHash)
	case ctx.Value() != stake:
		return fmt.Errorf("%w: %v, want exactly %v", ErrWrongStake, ctx.Value(), stake)
	}
	g.Players = append(g.Players, ctx.Sender())
	g.KeyHashes = append(g.KeyHashes, m.KeyHash)
	g.Keys = append(g.Keys, nil)
	announce(ctx, g, len(g.Players)-1)
	if len(g.Players) == g.Seats {
		g.Phase = Shuffling
	}
	save(ctx, g)
	return nil
}

func (h *house) shuffle(ctx *chain.Context, m Shuffle) error {
	g, err := loadTurn(ctx, m.GameID, Shuffling)
	if err != nil {
		return err
	}
	ctx.UseGas(DeckSize * gasPerCheckedBlock)
	if err := checkDeck(h.cipher, m.Deck); err != nil {
		return err
	}
	shuffles.Set(ctx, move{g.GameID, g.Turn}, m.Deck)
	endTurn(ctx, g)
	return nil
}

// deal only passes the turn: which blocks a seat gets follows from its number.
func deal(ctx *chain.Context, m Deal) error {
	g, err := loadTurn(ctx, m.GameID, Dealing)
	if err != nil {
		return err
	}
	endTurn(ctx, g)
	return nil
}

func (h *house) decrypt(ctx *chain.Context, m Decrypt) error {
	g, err := loadTurn(ctx, m.GameID, Decrypting)
	if err != nil {
		return err
	}
	ctx.UseGas(chain.Gas(g.Seats*g.HandSize) * gasPerCheckedBlock)
	if err := checkHands(h.cipher, g.Turn, h.handsAfter(ctx, g, g.Turn), m.Hands); err != nil {
		return err
	}
	decryptions.Set(ctx, move{g.GameID, g.Turn}, slices.Concat(m.Hands...))
	endTurn(ctx, g)
	return nil
}

func uploadKey(ctx *chain.Context, m UploadKey) error {
	g, seat, err := loadSeat(ctx, m.GameID, Revealing)
	switch {
	case err != nil:
		return err
	case g.Keys[seat] != nil:
		return fmt.Errorf("%w: by seat %d", ErrAlreadyUploaded, seat)
	case ctx.SHA256(m.Key[:]) != g.KeyHashes[seat]:
		return fmt.Errorf("%w: seat %d joined with %v", ErrWrongKey, seat, g.KeyHashes[seat])
	}
	g.Keys[seat] = &m.Key
	announce(ctx, g, seat)
	if !slices.Contains(g.Keys, nil) {
		g.Phase = Settling
	}
	save(ctx, g)
	return nil
}

func (h *house) settle(ctx *chain.Context, m Settle) error {
	g, err := loadIn(ctx, m.GameID, Settling)
	if err != nil {
		return err
	}
	h.judge(ctx, g)
	return finish(ctx, g)
}

func (h *house) claimTimeout(ctx *chain.Context, m ClaimTimeout) error {
	g, err := load(ctx, m.GameID)
	switch {
	case err != nil:
		return err
	case g.Phase == Finished:
		return fmt.Errorf("%w: game %q is finished", ErrWrongPhase, g.GameID)
	case len(g.Players) == 0:
		return fmt.Errorf("%w: game %q", ErrEmptyTable, g.GameID)
	case g.BlocksLeft(ctx.Height()) > 0:
		return fmt.Errorf("%w: %d of %d blocks are left", ErrTooEarly, g.BlocksLeft(ctx.Height()), g.Timeout)
	}
	switch g.Phase {
	case Joining:
		g.Ending = Abandoned
	case Revealing:
		g.Ending, g.AtFault = Stalled, h.audit(ctx, g)
	case Settling:
		h.judge(ctx, g)
	default:
		g.Ending, g.AtFault = Stalled, []int{g.Turn}
	}
	return finish(ctx, g)
}

func (h *house) getGame(v *chain.View, q GetGame) (Game, error) {
	g, err := load(v, q.GameID)
	if err != nil {
		return Game{}, err
	}
	if g.Phase == Finished {
		return *g, nil
	}
	g.Deck = h.deckAfter(v, g, g.turnsTaken(Shuffling))
	if g.Phase >= Dealing {
		g.Hands = h.handsAfter(v, g, g.turnsTaken(Decrypting))
		clear(g.Hands[g.turnsTaken(Dealing):])
	}
	return *g, nil
}

func announce(ctx *chain.Context, g *Game, seat int) {
	ctx.Emit(Moved{GameID: g.GameID, Phase: g.Phase, Seat: seat, Player: g.Players[seat]})
}

// endTurn moves on to the next seat, and after the last one to the next phase.
func endTurn(ctx *chain.Context, g *Game) {
	announce(ctx, g, g.Turn)
	g.Turn++
	if g.Turn == g.Seats {
		g.Phase, g.Turn = g.Phase+1, 0
	}
	save(ctx, g)
}

// finish pays out a game whose result is set, and frees its blocks.
func finish(ctx *chain.Context, g *Game) error {
	g.Payouts = payouts(g)
	for seat, amount := range g.Payouts {
		if err := ctx.Transfer(g.Players[seat], amount); err != nil {
			return err
		}
	}
	dropBlocks(ctx, g)
	g.Phase, g.Turn = Finished, 0
	save(ctx, g)
	ctx.Emit(Ended{GameID: g.GameID, Ending: g.Ending, Winners: g.Winners, AtFault: g.AtFault, Payouts: g.Payouts})
	return nil
}
