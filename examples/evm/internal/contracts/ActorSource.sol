// SPDX-License-Identifier: MIT
pragma solidity 0.8.30;

import {Actor, Source} from "./Actor.sol";

/// @title Hands an Actor the code to deploy another
/// @notice A contract cannot hold its own creation code.
contract ActorSource is Source {
    function actorCode() external pure returns (bytes memory) {
        return type(Actor).creationCode;
    }
}
