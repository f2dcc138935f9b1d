// Package plot lays out bar charts, histograms and line plots as SVG paths and
// texts. The page that shows them writes the markup, and colours them by class.
package plot

import (
	"fmt"
	"strings"
	"unicode"
)

// A plot is as wide as a phone's screen, so that its text is never too small there.
const (
	width, height = 360, 240
	fontSize      = 12
	topMargin     = 10
	rightMargin   = 20
	bottomMargin  = 44 // for the ticks' labels and the title
	titleMargin   = 22 // for the title of the upright axis
)

// Plot is a drawing, ready for a template.
type Plot struct {
	Width, Height int
	Description   string // for those who cannot see it
	Caption       string
	Legend        []string // name i goes with the class "ci"
	Paths         []Path
	Texts         []Text
}

// Path is a line or a shape.
type Path struct{ Class, Data, Tip string }

// Text is a label. Its Transform puts it in its place.
type Text struct{ Class, Anchor, Transform, Text string }

func (p *Plot) path(class, tip, format string, coordinates ...float64) {
	var data strings.Builder
	for i, part := range strings.Split(format, "#") { // each # stands for a coordinate
		if i > 0 {
			fmt.Fprintf(&data, "%.1f", coordinates[i-1])
		}
		data.WriteString(part)
	}
	p.Paths = append(p.Paths, Path{class, data.String(), tip})
}

func (p *Plot) line(class string, x1, y1, x2, y2 float64) {
	p.path(class, "", "M# #L# #", x1, y1, x2, y2)
}

func (p *Plot) box(class, tip string, left, top, right, bottom float64) {
	p.path(class, tip, "M# #H#V#H#Z", left, top, right, bottom, left)
}

func (p *Plot) text(class, anchor string, x, y float64, text string) {
	p.Texts = append(p.Texts, Text{class, anchor, fmt.Sprintf("translate(%.1f %.1f)", x, y), text})
}

// frame is a plot with its two axes.
type frame struct {
	Plot
	x, y axis
}

// newFrame draws the upright axis with its grid, and leaves room for its labels.
// The caller adds the level axis.
func newFrame(y axis) *frame {
	f := &frame{Plot: Plot{Width: width, Height: height}, y: y}
	f.y.from, f.y.to = height-bottomMargin, topMargin
	f.x.from, f.x.to = titleMargin+y.widestLabel()+6, width-rightMargin
	for _, t := range y.ticks {
		class, at := "grid", f.y.at(t.value)
		if t.value == 0 {
			class = "axis"
		}
		f.line(class, f.x.from, at, f.x.to, at)
		f.text("tick", "end", f.x.from-5, at+4, t.label)
	}
	return f
}

// drawLevelAxis draws x along the bottom, and the titles of both axes. If the
// ticks' labels would touch, it labels only every second or third tick, and so on.
func (f *frame) drawLevelAxis(x axis, xTitle, yTitle string) {
	x.from, x.to = f.x.from, f.x.to
	f.x = x
	bottom, stride := f.y.from, x.labelStride()
	f.line("axis", x.from, bottom, x.to, bottom)
	for i, t := range x.ticks {
		at, half := x.at(t.value), textWidth(t.label)/2
		f.line("axis", at, bottom, at, bottom+4)
		if i%stride == 0 {
			f.text("tick", "middle", min(at, width-half-1), bottom+19, t.label)
		}
	}
	middle := (x.from + x.to) / 2
	f.text("title", "middle", middle, bottom+38, shorten(xTitle, 2*(width-middle)))
	f.Texts = append(f.Texts, Text{
		"title", "middle", fmt.Sprintf("translate(%d %.1f) rotate(-90)", fontSize, (bottom+f.y.to)/2), shorten(yTitle, bottom+f.y.to),
	})
	f.Description = yTitle + " by " + xTitle
}

// textWidth guesses on the wide side how much room a text takes, since the font
// is the reader's.
func textWidth(text string) (w float64) {
	for _, r := range text {
		switch {
		case r >= 0x1100 || strings.ContainsRune("mwMW%@", r): // most of these are as wide as they are tall
			w += 1.05 * fontSize
		case unicode.IsUpper(r) || strings.ContainsRune("<>=+#&~^", r):
			w += 0.84 * fontSize
		case strings.ContainsRune(" ,.:;'()-fijlrt", r):
			w += 0.4 * fontSize
		default:
			w += 0.64 * fontSize
		}
	}
	return w
}

// shorten cuts the middle out of a text that is too wide, since its end often
// has the unit, or the number that tells it from others.
func shorten(text string, room float64) string {
	if textWidth(text) <= room {
		return text
	}
	runes, short := []rune(text), "…"
	for n := 1; ; n++ {
		longer := string(runes[:n-n/3]) + "…" + string(runes[len(runes)-n/3:])
		if textWidth(longer) > room {
			return short
		}
		short = longer
	}
}
