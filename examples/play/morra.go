package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/examples/internal/catalog"
	"github.com/gamechain-go/gamechain/examples/internal/demo"
	"github.com/gamechain-go/gamechain/games/morra"
	"github.com/gamechain-go/gamechain/internal/pretty"
)

var tableLimit = chain.Ether(50)

type morraTable struct {
	*session
	table   morra.Client
	bob     chain.Address
	bot     catalog.MorraBot // how Bob plays
	order   []chain.Address  // by seat, in this round or else the next
	secrets map[chain.Address]string
	game    morra.Game // as it stands
}

func startMorra(s *session, chosen map[string]string) (_ game, err error) {
	m := &morraTable{session: s, bob: s.NewAccount("bob", funds), secrets: map[chain.Address]string{}}
	m.bot, _ = catalog.MorraBots.Named(chosen["bot"])
	m.order = []chain.Address{m.you, m.bob}
	if m.table, err = morra.Deploy(s.Chain, s.host, morra.Config{}); err != nil {
		return nil, err
	}
	if m.game, err = m.table.Game(); err != nil {
		return nil, err
	}
	s.welcome(m, "Morra against Bob, a "+chosen["bot"]+" loser", m.bob)
	return m, nil
}

func (m *morraTable) help() (string, []command) {
	return fmt.Sprintf(`One player shows 0 to 5 fingers, and the other guesses how many. A right guess
wins both bets and a wrong one loses them, so you swap sides after each round.
Both commit to a hidden move, and then reveal it. A player who falls a step
behind for %d blocks forfeits.`, m.game.Config.Timeout),
		[]command{
			{"an amount", "bet it, in ether unless you give a unit; Bob bets the same"},
			{"0 to 5", "commit to that move"},
			{"reveal", "reveal your move"},
			{"claim", "take both bets, once Bob has stalled past the timeout"},
		}
}

func (m *morraTable) seat(player chain.Address) morra.Seat {
	return m.game.Seats[slices.Index(m.order, player)]
}

func (m *morraTable) prompt() string {
	showing := m.order[0] == m.you
	switch mine := m.seat(m.you); {
	case !mine.Taken() && showing:
		return "You show, Bob guesses. Your bet in ether (Enter for 1)"
	case !mine.Taken():
		return "Bob shows, you guess. Your bet in ether (Enter for 1)"
	case !mine.Committed() && showing:
		return fmt.Sprintf("Your fingers, 0 to 5 (%s)", m.timeLeft())
	case !mine.Committed():
		return fmt.Sprintf("Your guess, 0 to 5 (%s)", m.timeLeft())
	case !mine.Revealed:
		return fmt.Sprintf("Enter to reveal (%s)", m.timeLeft())
	case m.Height() < m.due():
		return fmt.Sprintf("Bob is stalling. Type wait (%s)", m.timeLeft())
	}
	return "Bob's time is up. Enter to claim both bets"
}

func (m *morraTable) timeLeft() string { return pretty.Plural(m.due()-m.Height(), "block") + " left" }

func (m *morraTable) do(input string) error {
	switch mine := m.seat(m.you); {
	case !mine.Taken():
		return m.bet(input)
	case !mine.Committed():
		return m.commit(input)
	case !mine.Revealed && agrees(input, "reveal"):
		return m.reveal()
	case !mine.Revealed:
		return hint("Your move is committed, and cannot change. Press Enter to reveal it.")
	case m.Height() < m.due():
		return hintf("Bob may still reveal for %s. Type wait, and then claim.", pretty.Plural(m.due()-m.Height(), "block"))
	case agrees(input, "claim"):
		return m.claim(m.you)
	}
	return hint("Type claim to take both bets.")
}

func (m *morraTable) bet(input string) error {
	input = strings.TrimSpace(strings.TrimPrefix(input, "bet"))
	bet, err := demo.ParseBet(cmp.Or(input, "1"))
	if err != nil {
		return hint("Type a bet such as 2, 0.5 or 5000000 gwei, or help.")
	}
	if bet.Cmp(chain.Gwei(1_000_000)) <= 0 || bet.Cmp(tableLimit) > 0 {
		return hintf("A bet is more than 0.001 ether, and here at most %v.", tableLimit)
	}
	m.topUp(bet, m.order...)
	for i, player := range m.order {
		if err := m.act(chain.Tx{From: player, Msg: morra.Join{Seat: i + 1, Least: bet}, Value: bet}, "bet %v", bet); err != nil {
			return err
		}
	}
	return m.commitTo(m.bob, catalog.MorraMove(m.dice.Rand))
}

func (m *morraTable) commit(input string) error {
	move, ok := digit(input, catalog.MorraMoves-1)
	if !ok {
		return hint("Type a number from 0 to 5, or help.")
	}
	if err := m.commitTo(m.you, move); err != nil || !m.bobReveals() {
		return err
	}
	return m.open(m.bob)
}

func (m *morraTable) reveal() error {
	if err := m.open(m.you); err != nil || !m.bot.Sore {
		return err
	}
	if m.bobReveals() {
		return m.open(m.bob)
	}
	m.say("  Bob sees that he has lost, and keeps his secret.")
	return nil
}

func (m *morraTable) bobReveals() bool {
	seat, move := slices.Index(m.order, m.bob)+1, int(m.secrets[m.bob][0]-'0')
	return m.bot.Reveals(seat, move, m.seat(m.you))
}

func (m *morraTable) commitTo(player chain.Address, move int) error {
	m.secrets[player] = m.dice.Secret(move)
	hash := morra.Commitment(m.secrets[player])
	return m.act(chain.Tx{From: player, Msg: morra.CommitMove{Hash: hash}}, "commit to the hash %s", demo.Short(hash))
}

func (m *morraTable) open(player chain.Address) error {
	secret := m.secrets[player]
	return m.act(chain.Tx{From: player, Msg: morra.RevealMove{Secret: secret}}, "reveal %c, by %q", secret[0], secret)
}

func (m *morraTable) claim(player chain.Address) error {
	return m.act(chain.Tx{From: player, Msg: morra.ClaimTimeout{}}, "claim the timeout")
}

// act sends a transaction to the table, and prints the result if that ended the round.
func (m *morraTable) act(tx chain.Tx, phrase string, args ...any) error {
	tx.To = m.table.Address
	receipt, sendErr := m.send(tx, phrase, args...)
	game, err := m.table.Game()
	if m.game = game; len(receipt.Events) == 0 {
		return errors.Join(sendErr, err)
	}
	switch end := receipt.Events[0].(type) {
	case morra.Won:
		m.say("\n%s", m.hands(end.Moves))
		m.verdict(m.sentence(end.Winner, "win the pot of %v.", end.Prize))
	case morra.Forfeited:
		m.verdict(m.sentence(end.Winner, "win the pot of %v, for being a step ahead.", end.Prize))
	case morra.Refunded:
		m.verdict("Neither of you was a step ahead, so the bets go back.")
	}
	m.showBooks()
	slices.Reverse(m.order)
	return err
}

// hands draws both moves as raised fingers.
func (m *morraTable) hands(moves [2]int) string {
	var lines []string
	for i, side := range []string{"shown", "guessed"} {
		fingers := m.colour.Paint(demo.Cyan, strings.Repeat("┃ ", moves[i])) + m.colour.Paint(demo.Faint, strings.Repeat("╻ ", 5-moves[i]))
		lines = append(lines, fmt.Sprintf("        %s  %d %s by %s", fingers, moves[i], side, m.Name(m.order[i])))
	}
	return strings.Join(lines, "\n\n")
}

func (m *morraTable) due() uint64 { return m.game.Deadline }

// waited has Bob claim a timeout, unless that would pay the person.
func (m *morraTable) waited([]chain.Receipt) error {
	if mine := m.seat(m.you); mine.Taken() && !mine.Revealed && m.Height() >= m.due() {
		return m.claim(m.bob)
	}
	return nil
}
