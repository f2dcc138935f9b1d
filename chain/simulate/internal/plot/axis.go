package plot

import "math"

// axis maps the values from low to high onto the coordinates from and to.
type axis struct {
	low, high float64
	from, to  float64
	ticks     []tick
}

type tick struct {
	value float64
	label string
}

func (a axis) at(value float64) float64 { return a.from + (value-a.low)/(a.high-a.low)*(a.to-a.from) }

func (a axis) widestLabel() (w float64) {
	for _, t := range a.ticks {
		w = max(w, textWidth(t.label))
	}
	return w
}

// labelStride returns the least n at which the labels of every nth tick of a
// level axis keep apart.
func (a axis) labelStride() int {
	for stride := 1; ; stride++ {
		taken, fits := math.Inf(-1), true
		for i := 0; i < len(a.ticks) && fits; i += stride {
			size := textWidth(a.ticks[i].label)
			left := min(a.at(a.ticks[i].value)-size/2, width-size-1)
			fits, taken = left >= taken, left+size+2
		}
		if fits {
			return stride
		}
	}
}

// roundStep returns the least of 1, 2 and 5 times a power of ten that is not below x.
func roundStep(x float64) float64 {
	power := math.Pow10(int(math.Floor(math.Log10(x))))
	for _, factor := range []float64{1, 2, 5} {
		if factor*power >= x*(1-1e-9) {
			return factor * power
		}
	}
	return 10 * power
}

// exactAxis runs from low to high, with ticks at the round numbers between.
// Those lie at least minStep apart.
func exactAxis(low, high, minStep float64) axis {
	low, high = spreadOut(low, high)
	a := axis{low: low, high: high}
	step := roundStep(max((high-low)/6, minStep))
	first := math.Ceil(low/step - 1e-9)
	for i := 0.0; (first+i)*step <= high+step*1e-9; i++ {
		value := (first + i) * step
		a.ticks = append(a.ticks, tick{value, tickLabel(value, step)})
	}
	return a
}

// roundAxis covers low to high, and ends on round numbers.
func roundAxis(low, high float64) axis {
	low, high = spreadOut(low, high)
	step := roundStep((high - low) / 5)
	return exactAxis(math.Floor(low/step+1e-9)*step, math.Ceil(high/step-1e-9)*step, step)
}

// spreadOut widens a range that is too narrow to draw.
func spreadOut(low, high float64) (float64, float64) {
	switch size := max(-low, high); {
	case size == 0:
		return 0, 1
	case high-low < size*1e-9:
		return low - size/10, high + size/10
	}
	return low, high
}

// tickLabel writes a multiple of step with just the digits that it needs.
func tickLabel(value, step float64) string {
	if value == 0 {
		return "0"
	}
	return Significant(value, 2+int(math.Log10(math.Abs(value)/step)))
}
