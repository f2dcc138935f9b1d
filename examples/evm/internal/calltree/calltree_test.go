package calltree

import (
	"errors"
	"flag"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gamechain-go/gamechain/chain"
)

var seeds = flag.Uint64("seeds", 40, "how many random histories to play")

const treesPerSeed = 30

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestRandomCallTreesAgreeWithTheEVM(t *testing.T) {
	seen := map[string]int{}
	for seed := range *seeds {
		engine := newEngineSide()
		evm, err := newEVMSide()
		check(t, err)
		g := &generator{Rand: rand.New(rand.NewPCG(seed, 0))}
		for n := range treesPerSeed {
			tx := g.next(engine.actors)
			got, receipt, err := engine.run(tx)
			check(t, err)
			want, err := evm.run(tx, got.Born)
			check(t, err)
			if !reflect.DeepEqual(want, got) {
				t.Fatalf("seed %d, transaction %d: %+v\nthe engine's error: %v\n(-EVM +engine)\n%s", seed, n, tx, receipt.Err, cmp.Diff(want, got))
			}
			tally(seen, receipt, nil)
		}
	}

	// Agreement means little unless the trees reached every kind of case.
	t.Logf("%d trees: %v", *seeds*treesPerSeed, seen)
	for name := range cases(chain.Receipt{}, nil) {
		if seen[name] == 0 {
			t.Errorf("never seen: %s", name)
		}
	}
}

// tally counts the cases in a receipt, which ran below the given callers.
func tally(seen map[string]int, r chain.Receipt, callers []chain.Receipt) {
	for name, is := range cases(r, callers) {
		if is {
			seen[name]++
		}
	}
	for _, child := range r.Children {
		tally(seen, child, append(slices.Clip(callers), r))
	}
}

func cases(r chain.Receipt, callers []chain.Receipt) map[string]bool {
	var caller chain.Receipt
	if len(callers) > 0 {
		caller = callers[len(callers)-1]
	}
	invoked, deployed, held := r.Kind == chain.ChildInvoked, r.Kind == chain.ChildDeployed, r.Err == nil && !r.Undone
	_, isUnknown := r.Msg.(unknown)
	_, isBump := r.Msg.(bump)
	return map[string]bool{
		"a call":                       invoked && held,
		"a call with value":            invoked && held && !r.Value.IsZero(),
		"a call 5 deep":                invoked && held && len(callers) >= 5,
		"an undone call":               invoked && r.Undone,
		"a failure that is passed up":  invoked && r.Err != nil && caller.Err != nil,
		"a failure that is lived with": invoked && r.Err != nil && caller.Err == nil,
		"a panic that is lived with":   errors.Is(r.Err, chain.ErrPanic) && invoked && caller.Err == nil,
		"a panic in a read":            r.Kind == chain.ChildRead,
		"value that is refused":        errors.Is(r.Err, chain.ErrNotPayable),
		"a message with no route":      errors.Is(r.Err, chain.ErrUnknownMessage),
		"too little money":             errors.Is(r.Err, chain.ErrInsufficientFunds),
		"a call to no program":         errors.Is(r.Err, chain.ErrNoProgram),
		"value alone":                  invoked && held && r.Msg == nil && !r.Value.IsZero(),
		"a message for OnOther":        isUnknown && held,
		"re-entry from OnOther":        isBump && held,
		"re-entry":                     held && r.From != r.To && slices.ContainsFunc(callers, func(c chain.Receipt) bool { return c.To == r.To }),
		"a deployment":                 deployed && held,
		"a deployment by an init":      deployed && held && caller.Kind == chain.ChildDeployed,
		"a failed deployment":          deployed && r.Err != nil,
		"an undone deployment":         deployed && r.Undone,
	}
}

// A transaction cannot buy enough gas to get this deep on Ethereum, since each
// call keeps back a 64th. So the EVM is called directly, with far more.
func TestCallsNestAsDeepAsOnTheEVM(t *testing.T) {
	engine := newEngineSide()
	evm, err := newEVMSide()
	check(t, err)
	deploy := transaction{From: senders[0], DeployID: 1}
	deployed, _, err := engine.run(deploy)
	check(t, err)
	_, err = evm.run(deploy, deployed.Born)
	check(t, err)

	want, err := evm.call(evm.toEVM[engine.actors[0]], evm.actor.Methods["dive"], 1<<60)
	check(t, err)
	got, err := chain.Call[uint64](engine.chain, chain.Tx{From: senders[0], To: engine.actors[0], Msg: dive{}})
	check(t, err)
	if want[0] != got || got != 1024 {
		t.Errorf("calls nest %d deep on the EVM and %d on the engine, want 1024", want[0], got)
	}
}
