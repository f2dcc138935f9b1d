package bazaar

import (
	"fmt"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/games/token"
)

var (
	currency = chain.NewVar[chain.Address]("currency")
	items    = chain.NewMap[string, Item]("items")
	owned    = chain.NewMap[chain.Address, int]("owned") // how many items each account has

	shopProgram = chain.NewProgram("shop",
		chain.Stores(currency, items, owned),
		chain.OnInit(stock),
		chain.OnMessage(offer),
		chain.OnMessage(buy),
		chain.OnQuery(getItems),
		chain.OnQuery(countItems),
	)
)

func stock(ctx *chain.Context, cfg ShopConfig) error {
	currency.Set(ctx, cfg.Gold)
	for _, item := range cfg.Items {
		if _, exists := items.Get(ctx, item.Name); exists {
			return fmt.Errorf("%w: %.40q", ErrDuplicateItem, item.Name)
		}
		items.Set(ctx, item.Name, item)
		addOwned(ctx, item.Owner, 1)
	}
	return nil
}

func offer(ctx *chain.Context, m Offer) error {
	item, exists := items.Get(ctx, m.Item)
	switch {
	case !exists:
		return fmt.Errorf("%w: %.40q", ErrUnknownItem, m.Item)
	case item.Owner != ctx.Sender():
		return ErrNotOwner
	}
	item.Price = m.Price
	items.Set(ctx, item.Name, item)
	return nil
}

func buy(ctx *chain.Context, m Buy) error {
	item, exists := items.Get(ctx, m.Item)
	switch {
	case !exists:
		return fmt.Errorf("%w: %.40q", ErrUnknownItem, m.Item)
	case item.Price == 0:
		return ErrNotForSale
	case item.Price != m.Price:
		return fmt.Errorf("%w: %d, and the item costs %d", ErrWrongPrice, m.Price, item.Price)
	}
	seller, buyer := item.Owner, ctx.Sender()
	items.Set(ctx, item.Name, Item{Name: item.Name, Owner: buyer})
	addOwned(ctx, seller, -1)
	addOwned(ctx, buyer, 1)
	ctx.Emit(Sold{Item: item.Name, Seller: seller, Buyer: buyer, Price: item.Price})
	// If the buyer cannot pay, returning the token's error undoes all of the above.
	return token.At(currency.Get(ctx)).TransferFrom(ctx, buyer, seller, item.Price)
}

func addOwned(ctx *chain.Context, owner chain.Address, change int) {
	count, _ := owned.Get(ctx, owner)
	owned.Set(ctx, owner, count+change)
}

func getItems(v *chain.View, _ GetItems) (all []Item, _ error) {
	for _, item := range items.All(v) {
		all = append(all, item)
	}
	return all, nil
}

func countItems(v *chain.View, q CountItems) (int, error) {
	count, _ := owned.Get(v, q.Owner)
	return count, nil
}
