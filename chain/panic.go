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

// maxStackCalls is how many calls a panic's stack lists.
const maxStackCalls = 100

// handlerStack lists the calls between the panic under way and the engine's
// call of the handler, and says whether one of them is runtime.Goexit. The list
// has no addresses in it, so it is the same on each run.
func handlerStack() (stack string, exiting bool) {
	for room := 64; ; room *= 8 {
		counters := make([]uintptr, room)
		n := runtime.Callers(1, counters)
		if stack, exiting, whole := describeCalls(counters[:n]); whole || n < room {
			return stack, exiting
		}
	}
}

// describeCalls is handlerStack for the innermost calls. whole says whether
// those reach back to the engine's call of the handler.
func describeCalls(counters []uintptr) (stack string, exiting, whole bool) {
	frames := runtime.CallersFrames(counters)
	here, more := frames.Next()
	var calls []string
	unwinding, keep := false, 0
	for more && !whole {
		var call runtime.Frame
		call, more = frames.Next()
		inEngine := path.Dir(call.File) == path.Dir(here.File) && !strings.HasSuffix(call.File, "_test.go")
		switch {
		case strings.HasPrefix(call.Function, "runtime."):
			unwinding, exiting = true, exiting || call.Function == "runtime.Goexit"
		case unwinding && inEngine && strings.HasSuffix(call.Function, ".runHandler"):
			whole = true
		case unwinding && len(calls) < maxStackCalls:
			calls = append(calls, call.Function+"\n\t"+call.File+":"+strconv.Itoa(call.Line))
			if !inEngine {
				keep = len(calls) // the engine's own calls on the way to the handler are left out
			}
		}
	}
	return strings.Join(calls[:keep], "\n"), exiting, whole
}
