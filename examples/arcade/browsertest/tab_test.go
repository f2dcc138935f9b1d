package browsertest

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
)

// patience is how long a page gets to reach a state, on a busy machine.
const patience = 30 * time.Second

// A tab drives one page with real clicks and keys. Every step waits for the
// state it needs, so no test sleeps.
type tab struct {
	t        *testing.T
	ctx      context.Context
	document string // the script's way to the page, or to the frame in it
	// refusals is how many requests the test expects a 400 for, which Chromium logs.
	refusals *int
}

// open opens a tab, and fails the test if anything shows up in its console.
func open(t *testing.T, url string) tab {
	t.Helper()
	ctx, closeTab := chromedp.NewContext(browser, chromedp.WithNewWindow(true))
	b := tab{t, ctx, "document", new(int)}
	b.check(chromedp.Do(ctx))

	var logged []string
	var reading sync.WaitGroup
	messages := chromedp.Console(ctx)
	const last = "the test is over"
	reading.Go(func() {
		for m, err := range messages {
			if err != nil || m.Text == last {
				return
			}
			logged = append(logged, m.Text+" at "+m.URL)
		}
	})
	t.Cleanup(func() {
		if chromedp.Do(ctx, chromedp.Evaluate[chromedp.Void](script("console.log(%s)", last))) != nil {
			closeTab()
		}
		reading.Wait()
		closeTab()
		for _, text := range logged {
			if *b.refusals == 0 || !strings.Contains(text, "status of 400") {
				t.Errorf("console: %s", text)
			} else {
				*b.refusals--
			}
		}
		if *b.refusals != 0 {
			t.Errorf("the console lacks %d of the expected refusals", *b.refusals)
		}
	})

	// Tabs run side by side, and each must act as if it were in front.
	_, err := chromedp.Call(ctx, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
	b.check(err)
	b.do(chromedp.EmulateViewport(desktop.width, desktop.height), chromedp.Navigate(url))
	return b
}

// inspector returns the frame beside the arcade's games.
func (b tab) inspector() tab {
	b.document = `document.querySelector("iframe").contentDocument`
	return b
}

// script fills in a script's blanks with string literals.
func script(format string, values ...string) string {
	var literals []any
	for _, v := range values {
		literal, _ := json.Marshal(v)
		literals = append(literals, literal)
	}
	return fmt.Sprintf(format, literals...)
}

func (b tab) check(err error) {
	b.t.Helper()
	if err != nil {
		b.t.Fatal(err)
	}
}

func (b tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	b.check(chromedp.Do(ctx, steps...))
}

// await returns the first value of an expression that is not false, null or
// undefined. In it, doc is the document and e is the selected element.
func await[T any](b tab, selector, expression string) T {
	b.t.Helper()
	code := `(() => { const doc = ` + b.document + script(`, e = doc.querySelector(%s);`, selector) +
		`const value = e && (` + expression + `); return value === false ? null : value ?? null; })()`
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	var problem error // a page that is loading may give any
	for again := time.Tick(20 * time.Millisecond); ctx.Err() == nil; <-again {
		value, err := chromedp.Run(ctx, chromedp.Evaluate[*T](code))
		if err == nil && value != nil {
			return *value
		}
		if ctx.Err() == nil {
			problem = err
		}
	}
	text, _ := chromedp.Run(b.ctx, chromedp.Evaluate[string](b.document+".body.innerText"))
	b.t.Fatalf("gave up on %s: %s (%v)\nThe page says:\n%s", selector, expression, problem, text)
	panic("unreachable")
}

func (b tab) wait(selector, condition string) {
	b.t.Helper()
	await[any](b, selector, condition)
}

// see waits for an element to show some text.
func (b tab) see(selector, text string) {
	b.t.Helper()
	b.wait(selector, script("e.checkVisibility() && e.innerText.includes(%s)", text))
}

// count waits until so many elements match.
func (b tab) count(selector string, n int) {
	b.t.Helper()
	b.wait("body", script("doc.querySelectorAll(%s).length", selector)+fmt.Sprint(" === ", n))
}

func (b tab) text(selector string) string {
	b.t.Helper()
	return await[string](b, selector, "e.innerText")
}

// settle waits until what the page has sent is answered and drawn.
func (b tab) settle() {
	b.t.Helper()
	b.count(`[aria-busy="true"]`, 0)
}

// press sends keys to whatever has the focus.
func (b tab) press(keys string) {
	b.t.Helper()
	b.do(chromedp.KeyEvent(keys))
	b.settle()
}

// fill types over what an input holds.
func (b tab) fill(selector, text string) {
	b.t.Helper()
	b.wait(selector, "(e.focus(), e.select(), doc.activeElement === e)")
	b.press(text)
}

// pick chooses an option by its label. A select's own menu takes no simulated clicks.
func (b tab) pick(selector, label string) {
	b.t.Helper()
	b.wait(selector, script(`[...e.options].some((o) => o.text === %s && (o.selected = true)) && e.dispatchEvent(new Event("change"))`, label))
}

func (b tab) focused(selector string) {
	b.t.Helper()
	b.wait(selector, "doc.activeElement === e")
}

// openForm shows one of the inspector's forms, such as "send Create" or "ask GetGame".
func (b tab) openForm(program, form string) {
	b.t.Helper()
	_, name, _ := strings.Cut(form, " ")
	b.pick("#send-program", program)
	b.pick("#send-form", name)
	b.wait("#form", script("e.dataset.form === %s", form))
}

// field returns a selector for the nth input with a label in the inspector's form.
func (b tab) field(label string, n int) string {
	b.t.Helper()
	id := await[string](b, "#form", script(`[...e.querySelectorAll("label")].filter((l) => l.innerText.trim().split(/\s/)[0] === %s)`, label)+
		fmt.Sprintf(`.map((l) => l.control.id ||= "field-" + crypto.randomUUID())[%d]`, n))
	return "#" + id
}
