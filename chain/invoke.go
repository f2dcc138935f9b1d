package chain

import (
	"fmt"
	"io"
	"path"
	"runtime"
	"strconv"
	"strings"
)

// PanicError is the error of a handler that panicked. It wraps [ErrPanic], and
// the panic's value if that is an error. The verb %+v prints it with its stack.
type PanicError struct {
	Value any    // what was passed to panic
	Stack string // the calls from the panic back to the handler, each with its file and line
}

// Error returns the panic's value, without the stack.
func (e *PanicError) Error() string { return fmt.Sprintf("%v: %v", ErrPanic, e.Value) }

// Unwrap returns ErrPanic, and the value if it is an error.
func (e *PanicError) Unwrap() []error {
	if err, ok := e.Value.(error); ok {
		return []error{ErrPanic, err}
	}
	return []error{ErrPanic}
}

// Format prints the error as a string, followed by its stack for %+v.
func (e *PanicError) Format(f fmt.State, verb rune) {
	if verb == 'v' && f.Flag('+') {
		_, _ = io.WriteString(f, e.Error()+"\n"+e.Stack)
		return
	}
	_, _ = fmt.Fprintf(f, fmt.FormatString(f, verb), e.Error())
}

// invoke runs the handler of a message or a query, and contains whatever it does.
func (m *machine) invoke(f *frame, program *account, route *endpoint) {
	ctx := m.contexts.next()
	ctx.m, m.current, m.self = m, f, program
	returned := false
	defer func() {
		ctx.m, m.current, m.self = nil, nil, nil
		if !returned {
			m.interrupted(f, recover())
		}
	}()
	if route.query != nil {
		f.reply, f.err = route.query(&ctx.View, clone(f.plan, f.msg))
	} else {
		f.reply, f.err = route.handle(ctx, clone(f.plan, f.msg))
	}
	if f.err != nil {
		f.reply = nil
	}
	returned = true
	if m.fault != nil { // the handler recovered from an abort
		f.reply, f.err, m.fault = nil, m.fault, nil
	}
}

// interrupted deals with a handler that did not return.
func (m *machine) interrupted(f *frame, panicked any) {
	f.reply, f.err, m.fault = nil, m.fault, nil
	// Nothing stops runtime.Goexit, not even a deferred call that panics meanwhile.
	stack, exiting := handlerStack()
	switch {
	case exiting && m.querying:
		m.querying = false
	case exiting:
		m.abandon()
	case f.err == nil:
		f.err = &PanicError{Value: panicked, Stack: stack}
	}
}

// abort stops the handler, and fails its message whatever it does next.
func (m *machine) abort(err error) {
	if m.fault == nil {
		m.fault = err
	}
	panic(err)
}

// mostCalls is how many calls a panic's stack lists.
const mostCalls = 100

// handlerStack lists the calls between the panic under way and the engine's
// call of the handler, and says whether one is runtime.Goexit. The list has no
// addresses in it, so it is the same each time.
func handlerStack() (stack string, exiting bool) {
	counters := make([]uintptr, 64)
	n := runtime.Callers(1, counters)
	for ; n == len(counters); n = runtime.Callers(1, counters) {
		counters = make([]uintptr, 8*n)
	}
	frames := runtime.CallersFrames(counters[:n])
	here, more := frames.Next()
	var calls []string
	unwinding, keep := false, 0
	for more {
		var frame runtime.Frame
		frame, more = frames.Next()
		switch {
		case strings.HasPrefix(frame.Function, "runtime."):
			unwinding, exiting = true, exiting || frame.Function == "runtime.Goexit"
		case unwinding && frame.File == here.File && strings.HasSuffix(frame.Function, ".invoke"):
			more = false
		case unwinding && len(calls) < mostCalls:
			calls = append(calls, frame.Function+"\n\t"+frame.File+":"+strconv.Itoa(frame.Line))
			if path.Dir(frame.File) != path.Dir(here.File) || strings.HasSuffix(frame.File, "_test.go") {
				keep = len(calls) // the engine's own calls above the handler are left out
			}
		}
	}
	return strings.Join(calls[:keep], "\n"), exiting
}

// contextRing gives each handler a Context that was not used lately, so that
// one kept from an earlier handler is caught, and yet allocates none once it
// has grown. Rings that it outgrew are never used again.
type contextRing struct {
	ring []Context
	used int
}

const maxContexts = 1023

func (r *contextRing) next() *Context {
	if r.used == len(r.ring) {
		r.turn()
	}
	r.used++
	return &r.ring[r.used-1]
}

func (r *contextRing) turn() {
	if r.used = 0; len(r.ring) < maxContexts {
		r.ring = make([]Context, max(2*len(r.ring)+1, 7))
	}
}
