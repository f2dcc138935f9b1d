package inspect

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"slices"
)

// keyHeader names a POST, so that it runs at most once and its sender can find
// out what came of it.
const keyHeader = "Idempotency-Key"

// An outcome is what came of the request with some key.
type outcome struct {
	key       string
	request   [sha256.Size]byte
	withdrawn bool // its sender asked about it before it came, and was told that it did not run
	reply     any
	err       error
}

// outcomes are those of the latest requests that had a key, oldest first.
type outcomes []outcome

func (list outcomes) find(key string) (outcome, bool) {
	if i := slices.IndexFunc(list, func(o outcome) bool { return o.key == key }); i >= 0 {
		return list[i], true
	}
	return outcome{}, false
}

func (list *outcomes) add(o outcome) { *list = appendWithin(*list, o, maxOutcomes) }

func checkKey(field, key string) error {
	if len(key) > maxKey {
		return within(field, fmt.Errorf("may have at most %d bytes", maxKey))
	}
	return nil
}

// once runs a request, unless its key has come before. In that case it gives the
// first reply again. Browsers repeat a POST by themselves if a connection drops.
func (list *outcomes) once(key, request string, run func() (any, error)) (any, error) {
	if err := checkKey(keyHeader, key); err != nil {
		return nil, err
	}
	digest := sha256.Sum256([]byte(request))
	o, known := list.find(key)
	switch {
	case !known:
		o = outcome{key: key, request: digest}
		o.reply, o.err = run()
		list.add(o)
	case o.withdrawn:
		return nil, &refusal{http.StatusConflict, keyHeader, "this request was reported as not run, so it may not run now"}
	case o.request != digest:
		return nil, &refusal{http.StatusConflict, keyHeader, "another request had this key"}
	}
	return o.reply, o.err
}

// outcome tells a client whose reply was lost whether its request ran. So that
// "no" stays true, it also withdraws a request that may still be on its way.
func (in *Inspector) outcome(r *request) (any, error) {
	key := required[string](r, "key")
	if r.err != nil {
		return nil, r.err
	}
	if err := checkKey("key", key); err != nil {
		return nil, err
	}
	o, known := in.outcomes.find(key)
	if !known {
		o = outcome{key: key, withdrawn: true}
		in.outcomes.add(o)
	}
	return struct {
		Instance string `json:"instance"`
		Ran      bool   `json:"ran"`
		Reply    any    `json:"reply,omitempty"`
	}{in.instance, !o.withdrawn, o.reply}, o.err
}
