package chain

import "errors"

// The engine's errors wrap these, for [errors.Is].
var (
	// ErrInsufficientFunds: an account or program cannot pay a value or for gas.
	ErrInsufficientFunds = errors.New("chain: insufficient funds")
	// ErrNoProgram: a message or query is for an address that has no program.
	ErrNoProgram = errors.New("chain: no program")
	// ErrProgramSender: a transaction is from a program.
	ErrProgramSender = errors.New("chain: a program cannot send a transaction")
	// ErrNotData: a value or type is not plain data.
	ErrNotData = errors.New("chain: not plain data")
	// ErrOutOfGas: a transaction or timer needed more than its gas limit, or a
	// query passed its limit on reads.
	ErrOutOfGas = errors.New("chain: out of gas")
	// ErrPanic: a handler panicked. The error is a [*PanicError].
	ErrPanic = errors.New("chain: handler panicked")
	// ErrOverflow: an amount, height or time is out of range.
	ErrOverflow = errors.New("chain: overflow")
	// ErrUnknownMessage: the program has no route for a message or query.
	ErrUnknownMessage = errors.New("chain: unknown message")
	// ErrNotPayable: a message came with value, and its route is not payable.
	ErrNotPayable = errors.New("chain: not payable")
	// ErrSelfOnly: only the program itself may send that message.
	ErrSelfOnly = errors.New("chain: self-only message")
	// ErrGasLimit: a [Message] has a gas limit that does not suit its delay.
	ErrGasLimit = errors.New("chain: bad gas limit")
	// ErrBadCall: [Invoke] was given a [Message] with a field that only Send takes.
	ErrBadCall = errors.New("chain: bad call")
	// ErrReplyType: [Call], [Ask], [Invoke] or [Read] was given another type than the reply's.
	ErrReplyType = errors.New("chain: wrong reply type")
	// ErrLimit: a value is too large, there are too many messages, or calls nest too deep.
	ErrLimit = errors.New("chain: limit exceeded")
)
