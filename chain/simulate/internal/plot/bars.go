package plot

// Bar is a named value with its interval.
type Bar struct {
	Name, Text       string // Text gives the value in words
	Value, Low, High float64
}

// Bars draws level bars from zero, each below its name and with a whisker for its interval.
func Bars(xTitle, yTitle string, bars []Bar) Plot {
	const rowHeight, barHeight = 36, 14
	var highest float64
	for _, b := range bars {
		highest = max(highest, b.High)
	}
	bottom := float64(max(len(bars), 2) * rowHeight)
	f := frame{Plot: Plot{Width: width, Height: int(bottom) + bottomMargin}}
	f.x.from, f.x.to, f.y.from = titleMargin+4, width-rightMargin, bottom
	f.drawLevelAxis(roundAxis(0, highest), xTitle, yTitle)
	for _, t := range f.x.ticks {
		f.line("grid", f.x.at(t.value), 0, f.x.at(t.value), bottom)
	}
	for i, b := range bars {
		top := float64(i*rowHeight) + fontSize + 5
		f.text("name", "start", f.x.from+2, top-4, shorten(b.Name, f.x.to-f.x.from-textWidth(b.Text)-12))
		f.text("name", "end", f.x.to-2, top-4, b.Text)
		f.box("bar c0", b.Name+": "+b.Text, f.x.from, top, f.x.at(b.Value), top+barHeight)
		low, high, middle := f.x.at(b.Low), f.x.at(b.High), top+barHeight/2
		f.path("whisker", "", "M# #v8M# #H#M# #v8", low, middle-4, low, middle, high, high, middle-4)
	}
	return f.Plot
}
