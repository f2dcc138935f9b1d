package browsertest

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/chain/simulate"
)

// awkward has long names and wide numbers, which a plot has to make room for.
func awkward(level string) (simulate.Simulation, error) {
	long := strings.Repeat("a rather long name ", 4)
	c := chain.New()
	player := c.NewAccount(long, chain.Wei(0))
	return simulate.Simulation{Name: long, Start: c, Players: []chain.Address{player}, Play: func(g *simulate.Game) (string, error) {
		g.Chain.Mint(player, chain.Gwei(g.Rand.Uint64N(900_000)))
		g.Measure("GAS OF THE WHOLE MATCH", -2_000_000-g.Rand.Int64N(int64(len(level))*100_000))
		return []string{long, "won", level}[g.Rand.IntN(3)], nil
	}}, nil
}

// labelsAreClear holds if every label is large enough to read, lies inside its
// plot, and touches no other.
const labelsAreClear = `[...doc.querySelectorAll("svg")].every((svg) => {
	const frame = svg.getBoundingClientRect(), boxes = [...svg.querySelectorAll("text")].map((t) => t.getBoundingClientRect());
	return boxes.every((a, i) => Math.max(a.width, a.height) >= 10 &&
		a.left >= frame.left - 1 && a.right <= frame.right + 1 && a.top >= frame.top - 1 && a.bottom <= frame.bottom + 1 &&
		boxes.slice(i + 1).every((b) => a.right <= b.left || b.right <= a.left || a.bottom - 1 <= b.top || b.bottom - 1 <= a.top));
})`

// brightness is the green part of an element's colour, from 0 to 255.
func brightness(b tab, selector, property string) int {
	return await[int](b, selector, script(`Number(getComputedStyle(e)[%s].match(/\d+/g)[1])`, property))
}

func TestSimulationsPagesReadOnAPhoneAndInTheDark(t *testing.T) {
	needBrowser(t)
	series, err := simulate.Sweep(t.Context(), "level", []string{"easy", "medium", "hard", "a very hard level", "impossible"}, awkward, simulate.Options{Games: 300})
	if err != nil {
		t.Fatal(err)
	}
	for name, write := range map[string]func(io.Writer) error{"series": series.WriteHTML, "result": series.Results[0].WriteHTML} {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _ = write(w) }))
		t.Cleanup(server.Close)
		b := open(t, server.URL)
		b.count("svg", 3)
		b.look("simulate-" + name)
		b.do(chromedp.EmulateViewport(phone.width, phone.height))
		b.wait("body", "innerWidth < 400 && "+labelsAreClear)
		for theme, sign := range map[string]int{"dark": 1, "light": -1} {
			b.capture(theme)
			if text, paper := brightness(b, "text.tick", "fill"), brightness(b, "body", "backgroundColor"); sign*(text-paper) < 120 {
				t.Errorf("in the %s theme the %s has labels of brightness %d on %d", theme, name, text, paper)
			}
		}
	}
}
