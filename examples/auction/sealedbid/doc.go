// Package sealedbid is a sealed-bid auction with deposits and a closing timer.
// The guide, docs/guide.md, builds it step by step.
//
// The seller deploys the program with the [Terms], and one deployment sells one
// item. There are three steps:
//
//  1. While bidding is open, each bidder sends [Bid] with a [Seal] of an amount,
//     and the deposit. The deposit is the same for all, so it gives nothing away.
//  2. Then each bidder sends [Reveal] with that amount, and gets the deposit
//     back. The highest bid stays in the program, and every other goes back.
//  3. A timer closes the auction. The highest bidder wins at their own bid, and
//     of equal bids the one sealed first. The seller gets the price, and the
//     deposit of each bid that was not revealed.
package sealedbid
