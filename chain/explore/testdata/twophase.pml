/* The model of twophase_test.go with seven managers, for the Spin model checker. */
#define MANAGERS 7
#define WORKING 0
#define PREPARED 1
#define COMMITTED 2
#define ABORTED 3

byte managers[MANAGERS], sent, heard, decision;

#define ANY(now) (managers[0] == now || managers[1] == now || managers[2] == now || managers[3] == now || \
	managers[4] == now || managers[5] == now || managers[6] == now)

/* Each step is atomic, and checks the state that it leads to. */
#define STEP(enabled, change) :: d_step { enabled -> change; assert(!(ANY(COMMITTED) && ANY(ABORTED))) }

#define MANAGER(m) \
	STEP(decision == WORKING && (sent & (1 << m)), heard = heard | (1 << m)) \
	STEP(managers[m] == WORKING, managers[m] = PREPARED; sent = sent | (1 << m)) \
	STEP(managers[m] == WORKING, managers[m] = ABORTED) \
	STEP(decision == COMMITTED, managers[m] = COMMITTED) \
	STEP(decision == ABORTED, managers[m] = ABORTED)

active proctype protocol() {
	do
	STEP(decision == WORKING && heard == (1 << MANAGERS) - 1, decision = COMMITTED)
	STEP(decision == WORKING, decision = ABORTED)
	MANAGER(0) MANAGER(1) MANAGER(2) MANAGER(3) MANAGER(4) MANAGER(5) MANAGER(6)
	od
}
