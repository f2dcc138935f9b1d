// Package repotest tests the repository itself: which package may import
// which, and that the manual's links and quotations are right.
package repotest
