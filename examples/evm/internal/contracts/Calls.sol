// SPDX-License-Identifier: MIT
pragma solidity 0.8.30;

/// The smallest contract that solc makes.
contract Empty {}

/// A contract whose constructor takes money and stores a word.
contract Funded {
    uint256 private seed;

    constructor(uint64 first) payable {
        seed = first;
    }
}

/// @title The Solidity half of the gas calibration for calls
/// @notice Each function has a Go twin of the same name in package calibration.
contract Calls {
    error Refused();

    Calls private other;
    uint256 private total;
    mapping(uint256 => uint256) private scores;

    constructor(Calls called) {
        other = called;
    }

    // What the other contract calls.

    function idle() public payable {}

    function take(uint64, uint64, uint64, uint64, address, address, uint256, bool) public {}

    function add(uint64 key, uint64 points) public returns (uint64) {
        return uint64(scores[key] += points);
    }

    function refuse() public {
        total = 1;
        revert Refused();
    }

    function giveOne() public payable returns (uint64) {
        return 1;
    }

    function one() public pure returns (uint64) {
        return 1;
    }

    function scoreOf(uint64 key) public view returns (uint64) {
        return uint64(scores[key]);
    }

    // What is measured.

    function invokeIdle(uint64 times) public {
        Calls to = other;
        for (uint256 n; n < times; n++) to.idle();
    }

    function invokePaying(uint64 times) public {
        Calls to = other;
        for (uint256 n; n < times; n++) to.idle{value: 1 gwei}();
    }

    function invokeWide(uint64 times) public {
        Calls to = other;
        for (uint256 n; n < times; n++) to.take(1, 2, 3, 4, msg.sender, msg.sender, 1 ether, true);
    }

    function invokeAdd(uint64 keys) public returns (uint64) {
        Calls to = other;
        uint256 s;
        for (uint64 k; k < keys; k++) s += to.add(k, 5);
        return uint64(s);
    }

    function invokeOne(uint64 times) public returns (uint64) {
        Calls to = other;
        uint256 s;
        for (uint256 n; n < times; n++) s += to.giveOne();
        return uint64(s);
    }

    function invokeRefused(uint64 times) public returns (uint64 refusals) {
        Calls to = other;
        for (uint256 n; n < times; n++) {
            try to.refuse() {} catch {
                refusals++;
            }
        }
    }

    function bounce(uint64 depth) public {
        if (depth == 0) total += 1;
        else Calls(msg.sender == tx.origin ? address(other) : msg.sender).bounce(depth - 1);
    }

    function readOne(uint64 times) public view returns (uint64) {
        Calls to = other;
        uint256 s;
        for (uint256 n; n < times; n++) s += to.one();
        return uint64(s);
    }

    function readScores(uint64 keys) public view returns (uint64) {
        Calls to = other;
        uint256 s;
        for (uint64 k; k < keys; k++) s += to.scoreOf(k);
        return uint64(s);
    }

    function deployEmpty(uint64 times) public {
        for (uint256 n; n < times; n++) new Empty();
    }

    function deployFunded(uint64 times) public {
        for (uint256 n; n < times; n++) new Funded{value: 1 gwei}(7);
    }

    function keccak(bytes memory data, uint64 times) public pure returns (bytes32 hash) {
        for (uint256 n; n < times; n++) hash = keccak256(data);
    }

    function balances(address[] calldata accounts) public view returns (uint64) {
        uint256 s;
        for (uint256 i; i < accounts.length; i++) s += accounts[i].balance;
        return uint64(s / 1 ether);
    }

    /// The addresses start at 0x1000, clear of the precompiles, which are always warm.
    function balancesOfRange(uint64 addresses) public view returns (uint64) {
        uint256 s;
        for (uint256 i; i < addresses; i++) s |= address(uint160(0x1000 | i)).balance;
        return uint64(s);
    }

    function programsInRange(uint64 addresses) public view returns (uint64 count) {
        for (uint256 i; i < addresses; i++) {
            if (address(uint160(0x1000 | i)).code.length > 0) count++;
        }
    }

    function countIfDirect() public {
        if (msg.sender != tx.origin) revert Refused();
        total += 1;
    }

    function countIfRecent(uint64 height) public {
        if (blockhash(height) == 0) revert Refused();
        total += 1;
    }

    /// Folds the storage into one number, to show that the twins did the same.
    function checksum() public view returns (uint64) {
        uint256 s = total;
        unchecked {
            for (uint256 k; k < 32; k++) s = s * 31 + scores[k];
        }
        return uint64(s);
    }
}
