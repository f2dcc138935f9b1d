package inspect

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/chain/internal/plain"
	"github.com/gamechain-go/gamechain/chain/internal/show"
	"github.com/gamechain-go/gamechain/internal/pretty"
)

// A form stands for one message or query.
type form struct {
	Name     string `json:"name"`
	Payable  bool   `json:"payable"`
	SelfOnly bool   `json:"selfOnly"`
	Args     shape  `json:"args"`
	in       reflect.Type
}

// formsOf names each form for its type. Two packages may use one name, so a
// repeat gets "#2".
func formsOf(signatures []chain.Signature) []form {
	forms, seen := []form{}, map[string]int{}
	for _, s := range signatures {
		if s.In == reflect.TypeFor[chain.Reply]() {
			continue // only the engine sends one
		}
		name := show.TypeName(s.In)
		if seen[name]++; seen[name] > 1 {
			name = fmt.Sprintf("%s#%d", name, seen[name])
		}
		forms = append(forms, form{name, s.Payable, s.SelfOnly, shapeOf(plain.Describe(s.In)), s.In})
	}
	return forms
}

// program returns the program that a field names.
func (in *Inspector) program(r *request, field string) (chain.Address, chain.Metadata) {
	address := required[chain.Address](r, field)
	metadata, err := in.chain.Metadata(address)
	r.refuse(field, err)
	return address, metadata
}

// message returns the args as a value of the type that a field names.
func (r *request) message(field string, signatures []chain.Signature) any {
	name, forms := required[string](r, field), formsOf(signatures)
	var names []string
	for _, f := range forms {
		names = append(names, f.Name)
	}
	i := slices.Index(names, name)
	if i < 0 {
		r.refuse(field, fmt.Errorf("the program has no %.80q; there are %q", name, names))
		return nil
	}
	return r.value("args", forms[i].in).Interface()
}

func (in *Inspector) forms(r *request) (any, error) {
	_, metadata := in.program(r, "program")
	return struct {
		Messages []form `json:"messages"`
		Queries  []form `json:"queries"`
	}{formsOf(metadata.Messages), formsOf(metadata.Queries)}, r.err
}

func (in *Inspector) send(r *request) (any, error) {
	tx := chain.Tx{
		From:     required[chain.Address](r, "from"),
		To:       required[chain.Address](r, "to"),
		Value:    optional[chain.Amount](r, "value"),
		GasLimit: optional[chain.Gas](r, "gasLimit"),
	}
	if tx.GasLimit > maxGasLimit {
		r.refuse("gasLimit", errors.New("may be at most "+pretty.Count(maxGasLimit)))
	}
	if r.has("message") || r.has("args") {
		_, metadata := in.program(r, "to")
		tx.Msg = r.message("message", metadata.Messages)
	}
	if r.err != nil {
		return nil, r.err
	}
	sent, _ := in.chain.Send(tx) // the receipt holds the error
	return describe(in.chain, sent), nil
}

func (in *Inspector) query(r *request) (any, error) {
	program, metadata := in.program(r, "program")
	query := r.message("query", metadata.Queries)
	if r.err != nil {
		return nil, r.err
	}
	var reply struct {
		Answer string `json:"answer,omitempty"`
		failure
	}
	answer, err := in.chain.Query(program, query)
	if reply.failure = failureOf(in.chain, err); err == nil {
		reply.Answer = cut(show.Whole(in.chain, answer), maxAnswer)
	}
	return reply, nil
}
