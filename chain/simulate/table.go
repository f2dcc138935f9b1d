package simulate

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/gamechain-go/gamechain/internal/pretty"
)

const barWidth = 30

// String draws the result for people: the outcomes with bars, the commonest
// first, and then the means for each player. Its layout may change.
func (r Result) String() string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s: %s, seed %d", pretty.Escape(cmp.Or(r.Name, "simulation")), pretty.Plural(r.Games, "game"), r.Seed)
	if speed := r.GamesPerSecond(); speed >= 100 {
		fmt.Fprintf(&text, ", %s games per second", whole(speed))
	} else if speed > 0 {
		fmt.Fprintf(&text, ", %.3g games per second", speed)
	}
	fmt.Fprintf(&text, "\n\n%s\n%s", pretty.Table(r.outcomeRows(), 1), pretty.Table(r.playerRows(), 1))
	if r.Faults > 0 {
		fmt.Fprintf(&text, "\n%s: a handler panicked, or a timer or Reply handler failed\n", pretty.Plural(r.Faults, "fault"))
	}
	return text.String()
}

func (r Result) outcomeRows() [][]string {
	rows := [][]string{{"outcome", "games", "rate", "95% interval"}}
	for _, outcome := range slices.SortedFunc(maps.Keys(r.Outcomes), func(a, b string) int {
		return cmp.Or(cmp.Compare(r.Outcomes[b], r.Outcomes[a]), cmp.Compare(a, b))
	}) {
		rate := r.Rate(outcome)
		rows = append(rows, []string{
			pretty.Escape(outcome), pretty.Count(r.Outcomes[outcome]), fmt.Sprintf("%.2f%%", 100*rate.Value),
			fmt.Sprintf("%.2f%% to %5.2f%%", 100*rate.Low, 100*rate.High), bar(rate.Value),
		})
	}
	return rows
}

func (r Result) playerRows() [][]string {
	rows := [][]string{{"per game", "mean gain", "mean gas"}}
	for _, p := range r.Players {
		rows = append(rows, []string{pretty.Escape(p.Name), money(p.Gain.Mean(r.Games)), whole(p.Gas.Mean(r.Games))})
	}
	return append(rows, []string{"all", "", whole(r.Gas.Mean(r.Games))})
}

// bar fills its width so that bars, though aligned right, start in one column.
func bar(rate float64) string {
	cells := int(math.Round(min(rate, 1) * barWidth))
	return strings.Repeat("█", cells) + strings.Repeat(" ", barWidth-cells)
}

func whole(n float64) string {
	if n < 0 || n >= 1e18 {
		return fmt.Sprintf("%.4g", n)
	}
	return pretty.Count(uint64(math.Round(n)))
}

// money writes wei in the unit that suits them.
func money(wei float64) string {
	switch size := math.Abs(wei); {
	case size == 0:
		return "0 ether"
	case size >= 1e13:
		return fmt.Sprintf("%+.6f ether", wei/1e18)
	case size >= 1e7:
		return fmt.Sprintf("%+.3f gwei", wei/1e9)
	}
	return fmt.Sprintf("%+.3f wei", wei)
}
