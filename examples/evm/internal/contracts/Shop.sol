// SPDX-License-Identifier: MIT
pragma solidity 0.8.30;

import {Token} from "./Token.sol";

/// @title Sells items for a token, each in one atomic step
contract Shop {
    struct Offer {
        address seller;
        uint64 price;
    }

    error Refused();

    event Sold(uint64 item, address buyer, uint64 price);

    Token private currency;
    mapping(uint64 => Offer) private offers;
    mapping(uint64 => address) public ownerOf;

    constructor(Token paidIn) {
        currency = paidIn;
    }

    function sell(uint64 item, uint64 price) public {
        offers[item] = Offer(msg.sender, price);
    }

    function buy(uint64 item) public {
        Offer memory offer = offers[item];
        if (offer.seller == address(0)) revert Refused();
        delete offers[item];
        ownerOf[item] = msg.sender;
        emit Sold(item, msg.sender, offer.price);
        if (!currency.transferFrom(msg.sender, offer.seller, offer.price)) revert Refused();
    }
}
