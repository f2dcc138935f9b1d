package poker

import (
	cryptorand "crypto/rand"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/crypto/commutative"
)

// A Player is the off-chain side of one seat: it keeps the secret key and works
// out the seat's messages. It serves one game, since its key ends up public.
//
// A Player never changes and holds no chain, so it can follow its game on any
// fork or after a revert, from any number of goroutines.
type Player struct {
	account, program chain.Address
	gameID           string
	layer            layer
	order            []int // its shuffle: the block that goes to each place
}

// NewPlayer returns a player for account in one game of g's program, which need
// not have been created yet. The cipher must be the program's.
//
// It reads 64 bytes from random, or from crypto/rand if that is nil: the key,
// and then the seed of a uniform shuffle. Give a reader only for repeatable
// runs, as whoever can predict it knows both.
func NewPlayer(g Client, gameID string, account chain.Address, cipher commutative.Cipher, random io.Reader) (*Player, error) {
	if cipher == nil {
		return nil, fmt.Errorf("%w: it is nil", ErrBadCipher)
	}
	if random == nil {
		random = cryptorand.Reader
	}
	var secret [64]byte
	if _, err := io.ReadFull(random, secret[:]); err != nil {
		return nil, fmt.Errorf("poker: reading %d random bytes for a player: %w", len(secret), err)
	}
	return &Player{
		account: account,
		program: g.Address,
		gameID:  gameID,
		layer:   layer{cipher, commutative.Key(secret[:32])},
		order:   rand.New(rand.NewChaCha8([32]byte(secret[32:]))).Perm(DeckSize),
	}, nil
}

// Account returns the account that the player sends from.
func (p *Player) Account() chain.Address { return p.account }

// Next returns the transaction that the player would send in the given state,
// from Join to Settle, or false if the game is finished or waits for others.
// It sends nothing, and the same game always gives the same answer.
//
// A player uploads its key even when its hand is no card, since that is what
// lets the audit blame the cheat. It never claims a timeout.
func (p *Player) Next(game Game) (tx chain.Tx, ok bool, err error) {
	seat, seated := game.Seat(p.account)
	switch err := p.check(game); {
	case err != nil:
		return chain.Tx{}, false, err
	case !seated:
		join := Join{GameID: p.gameID, KeyHash: KeyHash(p.layer.key)}
		return chain.Tx{From: p.account, To: p.program, Msg: join, Value: Stake(game.Seats, game.Ante)}, true, nil
	}
	msg, err := p.message(game, seat)
	if msg == nil || err != nil {
		return chain.Tx{}, false, err
	}
	return chain.Tx{From: p.account, To: p.program, Msg: msg}, true, nil
}

// message returns what a seated player has to say, or nil.
func (p *Player) message(game Game, seat int) (any, error) {
	myTurn := game.Turn == seat
	switch {
	case game.Phase == Shuffling && myTurn:
		deck, err := p.shuffle(game.Deck)
		return Shuffle{GameID: p.gameID, Deck: deck}, err
	case game.Phase == Dealing && myTurn:
		return Deal{GameID: p.gameID}, nil
	case game.Phase == Decrypting && myTurn:
		hands, err := p.layer.decryptOthers(seat, game.Hands)
		return Decrypt{GameID: p.gameID, Hands: hands}, err
	case game.Phase == Revealing && game.Keys[seat] == nil:
		return UploadKey{GameID: p.gameID, Key: p.layer.key}, nil
	case game.Phase == Settling:
		return Settle{GameID: p.gameID}, nil
	}
	return nil, nil
}

func (p *Player) shuffle(deck []commutative.Block) ([]commutative.Block, error) {
	encrypted, err := p.layer.encrypt(deck)
	if err != nil {
		return nil, err
	}
	shuffled := make([]commutative.Block, DeckSize)
	for place, i := range p.order {
		shuffled[place] = encrypted[i]
	}
	return shuffled, nil
}

// check refuses a game in which the player's messages would be refused, or
// would put it at fault.
func (p *Player) check(game Game) error {
	seat, seated := game.Seat(p.account)
	switch {
	case game.GameID != p.gameID:
		return fmt.Errorf("%w: %q, not %q", ErrWrongGame, p.gameID, game.GameID)
	case game.Cipher != p.layer.cipher.Name():
		return fmt.Errorf("%w: one under %s, not %s", ErrWrongGame, p.layer.cipher.Name(), game.Cipher)
	case !seated && game.Phase != Joining:
		return fmt.Errorf("%w: %v", ErrNotPlayer, p.account)
	case seated && game.KeyHashes[seat] != KeyHash(p.layer.key):
		return fmt.Errorf("%w: seat %d joined with another key than this player's", ErrWrongKey, seat)
	}
	return nil
}

// Step sends what [Player.Next] returns for the game as it stands, and reports
// whether a message was accepted.
func (p *Player) Step(g Client) (moved bool, err error) {
	if g.Address != p.program {
		return false, fmt.Errorf("%w: one at %v, not %v", ErrWrongGame, p.program, g.Address)
	}
	game, err := g.Game(p.gameID)
	if err != nil {
		return false, err
	}
	tx, ok, err := p.Next(game)
	if !ok {
		return false, err
	}
	_, err = g.Chain.Send(tx)
	return err == nil, err
}

// Hand returns the player's own cards, in the order dealt. They can be read
// once every other seat has decrypted, and after an honest finish. At other
// times, or if a cheat has spoilt them, the error is [ErrNoHand].
func (p *Player) Hand(game Game) ([]Card, error) {
	if err := p.check(game); err != nil {
		return nil, err
	}
	seat, _ := game.Seat(p.account)
	needed := game.Seats
	if seat == game.Seats-1 {
		needed-- // the last seat need not wait for its own turn
	}
	switch {
	case game.Ending == Showdown:
		return slices.Clone(game.Cards[seat]), nil
	case game.Phase == Finished || game.turnsTaken(Decrypting) < needed:
		return nil, fmt.Errorf("%w: the game is %v", ErrNoHand, game.Phase)
	}
	return p.layer.open(game.Hands[seat])
}
