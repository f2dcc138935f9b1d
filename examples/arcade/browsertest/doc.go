// Package browsertest holds the tests of the arcade and the inspector that run
// in Chromium. It is a module of its own, so that the library's tests need no
// browser.
//
// The tests run the browser named by the environment variable CHROMIUM, or else
// one on PATH. With none they are skipped, unless CI is "true".
package browsertest
