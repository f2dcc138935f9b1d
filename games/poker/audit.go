package poker

import "github.com/gamechain-go/gamechain/chain"

// judge sets the result of a game whose keys are all in.
func (h *house) judge(ctx *chain.Context, g *Game) {
	if g.AtFault = h.audit(ctx, g); len(g.AtFault) > 0 {
		g.Ending = Cheated
		return
	}
	ctx.UseGas(chain.Gas(g.Seats*g.HandSize) * (gasPerCipherBlock + gasPerJudgedCard))
	cards := make([][]Card, g.Seats)
	for seat, hand := range h.handsAfter(ctx, g, g.Seats) {
		var err error
		if cards[seat], err = (layer{h.cipher, *g.Keys[seat]}).open(hand); err != nil {
			// Refusing would lock the stakes for ever.
			g.Ending = Misdeal
			return
		}
	}
	g.Ending, g.Cards, g.Winners = Showdown, cards, h.rules.winners(cards)
}

// audit returns the seats whose key is missing or does not explain their
// messages. Each seat is held only to the blocks that it was given, so nothing
// that the others sent can put an honest one at fault.
func (h *house) audit(ctx *chain.Context, g *Game) (atFault []int) {
	deck, hands := h.deckAfter(ctx, g, 0), h.handsAfter(ctx, g, 0)
	for seat, key := range g.Keys {
		sentDeck, sentHands := h.deckAfter(ctx, g, seat+1), h.handsAfter(ctx, g, seat+1)
		honest := false
		if key != nil {
			ctx.UseGas(chain.Gas(DeckSize+(g.Seats-1)*g.HandSize) * gasPerCipherBlock)
			l := layer{h.cipher, *key}
			honest = l.madeDeck(deck, sentDeck) && l.madeHands(seat, hands, sentHands)
		}
		if !honest {
			atFault = append(atFault, seat)
		}
		deck, hands = sentDeck, sentHands
	}
	return atFault
}
