// SPDX-License-Identifier: MIT
pragma solidity 0.8.30;

/// One step of a plan. Package calltree has the Go twin, and explains the fields.
struct Step {
    Op op;
    Target target;
    address to;
    uint64 key;
    uint64 value;
    uint64 end;
    bool tolerant;
}

enum Op { Store, Load, Emit, Look, Hash, Refuse, Panic, Invoke, InvokeUnpaid, InvokeUnknown, Pay, Read, Deploy }

enum Target { Fixed, Self, Sender, Origin, Child }

interface Source {
    function actorCode() external view returns (bytes memory);
}

/// @title A contract that carries out whatever plan it is sent
contract Actor {
    error Refused(uint64 step);

    event Born(uint64 id);
    event Seen(uint64 step, uint64 sum, address sender, address origin, uint256 value, uint256 balance);

    Source private immutable source;
    bool private immutable open; // whether it takes value alone, and unknown messages
    uint64[4] private cells;
    address private child;

    constructor(Source from, uint64 id, Step[] memory plan, uint64 first, uint64 end) payable {
        source = from;
        open = id % 3 != 0;
        emit Born(id);
        perform(from, plan, first, end);
    }

    function run(Step[] memory plan, uint64 first, uint64 end) external payable returns (uint64) {
        return perform(source, plan, first, end);
    }

    function runUnpaid(Step[] memory plan, uint64 first, uint64 end) external returns (uint64) {
        return perform(source, plan, first, end);
    }

    function ask(Step[] memory plan, uint64 first, uint64 end) external view returns (uint64 sum) {
        for (uint64 i = first; i < end; i = plan[i].end) sum = observe(plan, i, resolve(plan[i]), sum);
    }

    function bump() external {
        cells[1] = mix(cells[1], 1);
    }

    /// Calls itself until that fails, and returns how many calls succeeded.
    function dive() external returns (uint64) {
        try this.dive() returns (uint64 below) {
            return below + 1;
        } catch {
            return 0;
        }
    }

    function state() external view returns (uint64[4] memory, address) {
        return (cells, child);
    }

    receive() external payable {
        other(1);
    }

    fallback() external payable {
        other(2);
    }

    /// Depending on the value, it accepts, refuses, or re-enters a sender that is a contract.
    function other(uint64 kind) private {
        if (!open) revert();
        cells[0] = mix(cells[0], kind);
        if (msg.value % 4 == 2) revert Refused(type(uint64).max);
        if (msg.value % 4 == 1 && msg.sender.code.length > 0) Actor(payable(msg.sender)).bump();
    }

    function perform(Source from, Step[] memory plan, uint64 first, uint64 end) private returns (uint64 sum) {
        for (uint64 i = first; i < end; i = plan[i].end) {
            Step memory s = plan[i];
            if (s.op == Op.Store) cells[s.key % 4] = s.value == 0 ? 0 : mix(sum, s.value);
            else if (s.op == Op.Emit) emit Seen(i, sum, msg.sender, tx.origin, msg.value, address(this).balance);
            else if (s.op == Op.Hash) sum = uint64(bytes8(keccak256(abi.encodePacked(sum))));
            else if (s.op == Op.Deploy) sum = deploy(from, plan, i, sum);
            else if (s.op >= Op.Invoke && s.op <= Op.Pay) sum = invoke(plan, i, sum);
            else sum = observe(plan, i, resolve(s), sum);
        }
    }

    /// Carries out one of the steps that change nothing.
    function observe(Step[] memory plan, uint64 i, address to, uint64 sum) private view returns (uint64) {
        Step memory s = plan[i];
        if (s.op == Op.Refuse) revert Refused(i);
        assert(s.op != Op.Panic);
        if (s.op == Op.Load) return mix(sum, cells[s.key % 4]);
        if (s.op == Op.Look) {
            sum = mix(mix(sum, uint64(to.balance)), to.code.length > 0 ? 1 : 0);
            return mix(sum, blockhash(s.key) != 0 ? 1 : 0);
        }
        if (to.code.length == 0) return settle(s, false, "", sum);
        (bool ok, bytes memory out) = to.staticcall(abi.encodeCall(this.ask, (plan, i + 1, s.end)));
        return settle(s, ok, out, sum);
    }

    function invoke(Step[] memory plan, uint64 i, uint64 sum) private returns (uint64) {
        Step memory s = plan[i];
        address to = resolve(s);
        bytes memory data;
        if (s.op == Op.Invoke) data = abi.encodeCall(this.run, (plan, i + 1, s.end));
        if (s.op == Op.InvokeUnpaid) data = abi.encodeCall(this.runUnpaid, (plan, i + 1, s.end));
        if (s.op == Op.InvokeUnknown) data = abi.encodeWithSignature("unknown()");
        // Solidity makes this check itself in a call by name, where it cannot be caught.
        if (data.length > 0 && to.code.length == 0) return settle(s, false, "", sum);
        (bool ok, bytes memory out) = to.call{value: s.value}(data);
        return settle(s, ok, out, sum);
    }

    function deploy(Source from, Step[] memory plan, uint64 i, uint64 sum) private returns (uint64) {
        Step memory s = plan[i];
        bytes memory code = bytes.concat(from.actorCode(), abi.encode(from, s.key, plan, i + 1, s.end));
        uint256 value = s.value;
        address made;
        bytes memory out;
        assembly {
            made := create(value, add(code, 32), mload(code))
            out := mload(0x40)
            mstore(out, returndatasize())
            returndatacopy(add(out, 32), 0, returndatasize())
            mstore(0x40, add(add(out, 64), returndatasize()))
        }
        if (made != address(0)) child = made;
        return settle(s, made != address(0), out, sum);
    }

    /// Adds a call's reply or the cause of its failure to the sum, or passes the failure up.
    function settle(Step memory s, bool ok, bytes memory out, uint64 sum) private pure returns (uint64) {
        if (ok) return mix(mix(sum, 1), out.length > 0 ? abi.decode(out, (uint64)) : 0);
        if (!s.tolerant) {
            assembly {
                revert(add(out, 32), mload(out))
            }
        }
        if (out.length == 0) return mix(sum, 2);
        if (bytes4(out) != Refused.selector) return mix(sum, 3);
        uint64 step;
        assembly {
            step := mload(add(out, 36))
        }
        return mix(mix(sum, 4), step);
    }

    function resolve(Step memory s) private view returns (address) {
        if (s.target == Target.Self) return address(this);
        if (s.target == Target.Sender) return msg.sender;
        if (s.target == Target.Origin) return tx.origin;
        if (s.target == Target.Child) return child;
        return s.to;
    }

    function mix(uint64 sum, uint64 n) private pure returns (uint64) {
        unchecked {
            return sum * 1_000_003 + n + 1;
        }
    }
}
