package plot

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestLabelsStandAtTheirValuesIfTheyAreNumbersInOneUnit(t *testing.T) {
	for labels, want := range map[string]struct {
		Positions []float64
		Unit      string
	}{
		"5,-1,0.5":                {[]float64{5, -1, 0.5}, ""},
		"10%,40%":                 {[]float64{10, 40}, "%"},
		"0 wei,0.5 ether,2 ether": {[]float64{0, 0.5, 2}, "ether"},
		"easy,hard":               {[]float64{0, 1}, ""},
		"30s,1m0s":                {[]float64{0, 1}, ""},
		"1,10,100,1000":           {[]float64{0, 1, 2, 3}, ""},
		"7,7":                     {[]float64{0, 1}, ""},
		"1,NaN,+Inf":              {[]float64{0, 1, 2}, ""},
	} {
		got := want
		got.Positions, _, got.Unit = placeLabels(strings.Split(labels, ","), 300)
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s: %s", labels, diff)
		}
	}
}

func TestAxesCoverAnyRangeWithAFewDifferentTicks(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 5000 {
		low := random.NormFloat64() * math.Pow10(random.IntN(60)-20)
		high := low + math.Abs(low)*random.Float64()*math.Pow10(random.IntN(20)-17)
		a := roundAxis(low, high)
		labels := map[string]bool{}
		for _, tick := range a.ticks {
			labels[tick.label] = true
		}
		if slack := (a.high - a.low) * 1e-6; a.low > low+slack || a.high < high-slack || len(labels) != len(a.ticks) || len(labels) < 2 || len(labels) > 8 {
			t.Fatalf("%g to %g gets the axis %+v", low, high, a)
		}
	}
}

func TestEvenlySpreadWholeNumbersGetEvenBars(t *testing.T) {
	h := Histogram{Step: 1, Digits: 3}
	for n := 0.0; n < 190; n++ {
		h.Values, h.Shares = append(h.Values, n), append(h.Shares, 1)
	}
	var bars int
	for _, p := range h.Plot("x", "y").Paths {
		if strings.HasPrefix(p.Class, "bar") {
			if bars++; !strings.HasSuffix(p.Tip, ": 5%") {
				t.Errorf("a bar says %q", p.Tip)
			}
		}
	}
	if bars != 38 {
		t.Errorf("got %d bars", bars)
	}
}

func TestNumbersReadWell(t *testing.T) {
	got := []string{Fixed(-1234.5, 2), Fixed(-0.001, 1), Significant(1234567.8, 3), Significant(-0.0012345, 3), Significant(100, 5), Significant(2e30, 3)}
	if diff := cmp.Diff([]string{"-1,234.50", "0.0", "1,234,568", "-0.00123", "100", "2e+30"}, got); diff != "" {
		t.Error(diff)
	}
}

func TestShortenedTextKeepsBothEnds(t *testing.T) {
	got := shorten("gain of "+strings.Repeat("é", 1000)+" (ether)", 200)
	if !strings.HasPrefix(got, "gain of é") || !strings.HasSuffix(got, "(ether)") || textWidth(got) > 200 {
		t.Errorf("got %q", got)
	}
}
