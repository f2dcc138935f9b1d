// Package inspect serves a web page for any chain. The page lists and searches the
// accounts, storage, timers and receipts, has a form for every message and query,
// and can advance blocks, take a snapshot, go back, and download the world. It
// knows no game, and builds the forms from each program's Metadata.
//
//	err := inspect.Serve(ctx, "127.0.0.1:8080", inspect.New(c), os.Stdout)
//
// [NewStory] makes a page that steps through what an audit or a search found.
//
// The page's files are embedded, and it fetches nothing from the network.
//
// There are no accounts or passwords: whoever can open the page can send from
// any account. Requests from another origin, or with a foreign Host, are
// refused. The manual, docs/inspect.md, lists the routes and the limits.
package inspect
