// SPDX-License-Identifier: MIT
pragma solidity 0.8.30;

/// @title The Solidity half of the gas calibration
/// @notice Each function has a Go twin of the same name in package calibration.
contract Pairs {
    struct Seat {
        address owner;
        uint64 score;
        uint16 level;
        bool active;
    }

    event Scored(uint64 points);
    event Won(address winner, uint256 pot, uint64 round, bool last);
    event Dealt(uint64[8] cards);

    Pairs private other;
    uint256[32] private words;
    Seat[32] private seats;
    string private text;
    uint64[] private list;
    mapping(uint256 => uint256) private scores;
    mapping(string => mapping(uint256 => uint256)) private named;
    mapping(uint256 => uint256) private members;
    uint256[] private memberKeys;

    constructor(Pairs notified) {
        other = notified;
    }

    function idle() public payable {}

    function ignore(bytes calldata) public {}

    function ignoreFlags(bool[] calldata) public {}

    function ignoreNumbers(uint16[] calldata) public {}

    function compute(uint64 steps) public pure returns (uint64) {
        uint256 s;
        for (uint256 i; i < steps; i++) s += i;
        return uint64(s);
    }

    function fill(uint64 first, uint64 times) public {
        for (uint256 n; n < times; n++) {
            uint256 value = first + n;
            for (uint256 i; i < 32; i++) words[i] = value;
        }
    }

    function wipe() public {
        delete words;
    }

    /// Written out and unchecked, since a loop's step or a checked addition
    /// costs about as much as the warm read that is being measured.
    function sum(uint64 times) public view returns (uint64) {
        uint256 s;
        for (uint256 n; n < times; n++) {
            unchecked {
                s += words[0] + words[1] + words[2] + words[3] + words[4] + words[5] + words[6] + words[7];
                s += words[8] + words[9] + words[10] + words[11] + words[12] + words[13] + words[14] + words[15];
                s += words[16] + words[17] + words[18] + words[19] + words[20] + words[21] + words[22] + words[23];
                s += words[24] + words[25] + words[26] + words[27] + words[28] + words[29] + words[30] + words[31];
            }
        }
        return uint64(s);
    }

    function peek(uint64 index) public view returns (uint64) {
        return uint64(words[index]);
    }

    function seatAll(uint64 score) public {
        for (uint256 i; i < 32; i++) seats[i] = Seat(msg.sender, score, 1, true);
    }

    function rescore(uint64 score) public {
        for (uint256 i; i < 32; i++) seats[i].score = score;
    }

    function setText(string calldata value) public {
        text = value;
    }

    function setList(uint64[] calldata values) public {
        list = values;
    }

    function push(uint64 value) public {
        list.push(value);
    }

    function put(uint64 keys, uint64 value) public {
        for (uint256 k; k < keys; k++) scores[k] = value;
    }

    function lookUp(uint64 keys) public view returns (uint64) {
        uint256 s;
        for (uint256 k; k < keys; k++) s += scores[k];
        return uint64(s);
    }

    function lookUpAgain(uint64 key, uint64 times) public view returns (uint64) {
        uint256 s;
        for (uint256 n; n < times; n++) s += scores[key];
        return uint64(s);
    }

    function remove(uint64 keys) public {
        for (uint256 k; k < keys; k++) delete scores[k];
    }

    function move(uint64 keys) public {
        for (uint256 k; k < keys; k++) {
            scores[keys + k] = scores[k];
            delete scores[k];
        }
    }

    function putNamed(string calldata name, uint64 keys) public {
        for (uint256 k; k < keys; k++) named[name][k] = 1;
    }

    function enrol(uint64 keys) public {
        for (uint256 k; k < keys; k++) {
            members[k] = 1;
            memberKeys.push(k);
        }
    }

    function walk() public view returns (uint64) {
        uint256 s;
        uint256 count = memberKeys.length;
        for (uint256 i; i < count; i++) s += members[memberKeys[i]];
        return uint64(s);
    }

    function pay(address[] calldata payees) public {
        for (uint256 i; i < payees.length; i++) {
            (bool paid, ) = payees[i].call{value: 1 gwei}("");
            require(paid);
        }
    }

    function notify(uint64 times) public {
        Pairs to = other;
        for (uint256 n; n < times; n++) to.idle();
    }

    function digest(bytes memory data, uint64 times) public pure returns (bytes32 hash) {
        for (uint256 n; n < times; n++) hash = sha256(data);
    }

    function emitScored(uint64 times) public {
        for (uint256 n; n < times; n++) emit Scored(uint64(n));
    }

    function emitWon(uint64 times) public {
        for (uint256 n; n < times; n++) emit Won(msg.sender, 1 ether, uint64(n), false);
    }

    function emitDealt(uint64 times) public {
        uint64[8] memory cards = [uint64(1), 2, 3, 4, 5, 6, 7, 8];
        for (uint256 n; n < times; n++) emit Dealt(cards);
    }

    /// @return The highest throw. The twins' dice differ, but enough throws reach 5.
    function roll(uint64 times) public view returns (uint64) {
        uint256 highest;
        for (uint256 n; n < times; n++) {
            uint256 die = uint256(keccak256(abi.encode(block.prevrandao, n))) % 6;
            if (die > highest) highest = die;
        }
        return uint64(highest);
    }

    /// Folds the storage into one number, to show that the twins did the same.
    function checksum() public view returns (uint64) {
        uint256 s;
        unchecked {
            for (uint256 i; i < 32; i++) s = s * 31 + words[i] + seats[i].score + seats[i].level;
            for (uint256 i; i < bytes(text).length; i++) s = s * 31 + uint8(bytes(text)[i]);
            for (uint256 i; i < list.length; i++) s = s * 31 + list[i];
            for (uint256 k; k < 64; k++) s = s * 31 + scores[k];
        }
        return uint64(s);
    }
}
