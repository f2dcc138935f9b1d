package browsertest

import (
	"net/http"
	"testing"

	"github.com/chromedp/chromedp"
)

// aim returns the middle of an element that nothing covers. A page that is still
// drawing may move the element before the mouse gets there. So aim also keeps the
// next click from anything else, and notes that it missed.
const aim = `(() => {
	e.scrollIntoView({block: "nearest"});
	const view = doc.defaultView, box = e.getBoundingClientRect(), frame = view.frameElement?.getBoundingClientRect() ?? {x: 0, y: 0};
	const x = box.x + box.width / 2, y = box.y + box.height / 2;
	if (!e.contains(doc.elementFromPoint(x, y))) return false;
	view.aiming?.abort();
	[view.aiming, view.missed] = [new view.AbortController(), false];
	for (const type of ["mousedown", "mouseup", "click"]) {
		view.addEventListener(type, (event) => {
			if (view.missed ||= e.isConnected && !e.contains(event.target)) {
				event.preventDefault();
				event.stopImmediatePropagation();
			}
			if (type === "click") view.aiming.abort();
		}, {capture: true, signal: view.aiming.signal});
	}
	return [frame.x + x, frame.y + y];
})()`

// maxMisses is how often an element may move away from the mouse.
const maxMisses = 5

// click clicks an element once it is enabled and nothing covers it. It tries again
// only if the element moved, and never because the page ignored the click.
func (b tab) click(selector string) {
	b.t.Helper()
	for range maxMisses {
		b.settle()
		at := await[[2]float64](b, selector, "!e.disabled && "+aim)
		b.do(chromedp.MouseClickXY(at[0], at[1]))
		if !await[[1]bool](b, "body", "(doc.defaultView.aiming?.abort(), [doc.defaultView.missed === true])")[0] {
			b.settle()
			return
		}
	}
	b.t.Fatalf("%s moved away from %d clicks", selector, maxMisses)
}

func TestAClickFollowsAButtonThatMoves(t *testing.T) {
	needBrowser(t)
	b := open(t, serve(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = w.Write([]byte(`<!doctype html><button id="wanted">wanted</button><p></p>`))
	})))
	b.wait("p", `(addEventListener("click", (click) => e.append(click.target.id, ";")), true)`)
	b.wait("#wanted", `(addEventListener("pointerdown", () => (e.style.marginLeft = "300px"), {once: true}), true)`)
	b.click("#wanted")
	if got := b.text("p"); got != "wanted;" {
		t.Errorf("the page got the clicks %q, want one on the button", got)
	}
}
