package simulate_test

import (
	"encoding/xml"
	"fmt"
	"io"
	"math"
	"regexp"
	"strings"
	"testing"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/chain/simulate"
)

var svgPattern = regexp.MustCompile(`(?s)<svg.*?</svg>`)

// htmlOf writes a page, and checks what must hold for every page.
func htmlOf(t *testing.T, report interface{ WriteHTML(io.Writer) error }) string {
	t.Helper()
	var page strings.Builder
	if err := report.WriteHTML(&page); err != nil {
		t.Fatal(err)
	}
	if found := regexp.MustCompile(`<script|<link|<img|url\(|NaN|Inf|ZgotmplZ|\x1b|\x{202e}`).FindString(page.String()); found != "" {
		t.Errorf("the page has %q:\n%s", found, &page)
	}
	for _, svg := range svgPattern.FindAllString(page.String(), -1) {
		if err := xml.Unmarshal([]byte(svg), new(struct{})); err != nil || strings.Count(svg, `<text class="title"`) != 2 {
			t.Errorf("want a well-formed plot with two titled axes, got %v for:\n%s", err, svg)
		}
	}
	return page.String()
}

func TestResultsPageHasAPlotForEachFigure(t *testing.T) {
	page := htmlOf(t, exact(t, measuring(), simulate.Options{Seed: 1, Games: 1000}))
	equal(t, 5, strings.Count(page, "<svg"))
	wantText(t, page, ">share of games (%)<", ">gain (ether)<", ">roll<", "<title>won: 15.70%", "<title>around 4: 15.7%", "<title>around -1: 84.3%")
}

func TestSeriesPageHasItsLinesAndIntervals(t *testing.T) {
	page := htmlOf(t, sweep(t, "price", atPrice, 200, 0, 10, 20))
	equal(t, []int{4, 6, 18}, []int{strings.Count(page, "<svg"), strings.Count(page, `class="band`), strings.Count(page, `class="point`)})
	wantText(t, page, ">price<", ">mean gain per game (ether)<", ">mean roll<")
}

func TestNamesStayTextInAPage(t *testing.T) {
	const hostile = "</title></svg><script>\"\x1b\u202e"
	series := sweep(t, hostile, func(string) (simulate.Simulation, error) {
		c := chain.New()
		return simulate.Simulation{Name: hostile, Start: c, Players: []chain.Address{c.NewAccount(hostile, chain.Wei(1))}, Play: func(g *simulate.Game) (string, error) {
			g.Measure(hostile, 1)
			return hostile, nil
		}}, nil
	}, 2, hostile)
	for _, page := range []string{htmlOf(t, series), htmlOf(t, series.Results[0])} {
		wantText(t, page, `&lt;/title&gt;&lt;/svg&gt;&lt;script&gt;&#34;\x1b\u202e`)
	}
	if text := series.String() + series.Results[0].String(); strings.ContainsAny(text, "\x1b\u202e") {
		t.Errorf("a terminal would act on %q", text)
	}
}

func TestOddResultsStillMakePages(t *testing.T) {
	many := exact(t, playing(func(g *simulate.Game) (string, error) { return fmt.Sprint(g.Number), nil }), simulate.Options{Games: 50})
	wantText(t, htmlOf(t, many), "the 20 commonest of 50 outcomes", `<th scope="row">49<`)
	odd := []simulate.Result{
		{}, many, stored(t, "dice-v1.json"), measured(t, 0), measured(t, 7, 7),
		measured(t, math.MinInt64, math.MaxInt64), measured(t, 1<<62, 1<<62+1),
	}
	for _, r := range odd {
		htmlOf(t, r)
		htmlOf(t, simulate.Series{Labels: []string{"1", "2"}, Results: []simulate.Result{r, r}})
	}
	htmlOf(t, simulate.Series{})
	wantText(t, htmlOf(t, simulate.Series{Labels: make([]string, len(odd)), Results: odd}), "the 6 commonest of 53 outcomes")
}
