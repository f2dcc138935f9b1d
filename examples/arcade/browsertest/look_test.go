package browsertest

import (
	"bytes"
	"flag"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
)

var (
	screens    = flag.String("screens", "", "`directory` for pictures of every screen, in both themes and at both widths")
	screenshot = flag.String("screenshot", "", "`file` for the README's picture")
)

type size struct {
	name          string
	width, height int64
}

var desktop, phone = size{"desktop", 1280, 800}, size{"phone", 360, 740}

// look checks that a screen fits a phone, and takes its pictures if asked to.
func (b tab) look(name string) {
	b.t.Helper()
	for _, s := range []size{phone, desktop} {
		b.do(chromedp.EmulateViewport(s.width, s.height))
		b.wait("html", fmt.Sprintf("innerWidth === %d && e.scrollWidth <= e.clientWidth", s.width))
		if *screens == "" {
			continue
		}
		for _, theme := range []string{"dark", "light"} {
			b.save(filepath.Join(*screens, fmt.Sprintf("%s-%s-%s.png", name, s.name, theme)), b.capture(theme))
		}
	}
}

func (b tab) capture(theme string) []byte {
	b.t.Helper()
	_, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{
		{Name: "prefers-color-scheme", Value: theme}, {Name: "prefers-reduced-motion", Value: "reduce"},
	}})
	b.check(err)
	shot, err := chromedp.Run(b.ctx, chromedp.FullScreenshot(100))
	b.check(err)
	return shot
}

func (b tab) save(file string, content []byte) {
	b.t.Helper()
	b.check(os.MkdirAll(filepath.Dir(file), 0o777))
	b.check(os.WriteFile(file, content, 0o666))
}

func TestScreenshot(t *testing.T) {
	if *screenshot == "" {
		t.Skip("no -screenshot file")
	}
	b := openArcade(t, "#poker")
	for _, step := range []string{"create", "join", "shuffle", "deal", "decrypt", "look"} {
		b.step(2)
		b.playPoker(step)
	}
	b.see("#prompt", "Step 7")
	b.inspector().see("#receipts li", "bot-2")
	b.inspector().see("#receipts li", "UploadKey")
	b.wait("body", "(doc.activeElement.blur(), true)")
	picture, err := png.Decode(bytes.NewReader(b.capture("dark")))
	b.check(err)
	var small bytes.Buffer
	b.check((&png.Encoder{CompressionLevel: png.BestCompression}).Encode(&small, paletted(picture)))
	b.save(*screenshot, small.Bytes())
}

// paletted redraws a picture in its commonest colours, so that its file is small.
func paletted(picture image.Image) *image.Paletted {
	bounds, counts := picture.Bounds(), map[color.RGBA]int{}
	for y := range bounds.Dy() {
		for x := range bounds.Dx() {
			counts[color.RGBAModel.Convert(picture.At(x, y)).(color.RGBA)]++
		}
	}
	var palette color.Palette
	taken := map[[3]uint8]bool{}
	for _, c := range slices.SortedFunc(maps.Keys(counts), func(a, b color.RGBA) int { return counts[b] - counts[a] }) {
		// Rare shades of one colour would crowd out the others.
		shade := [3]uint8{c.R / 20, c.G / 20, c.B / 20}
		if len(palette) < 256 && (counts[c] > 1000 || !taken[shade]) {
			palette, taken[shade] = append(palette, c), true
		}
	}
	out := image.NewPaletted(bounds, palette)
	draw.Draw(out, bounds, picture, image.Point{}, draw.Src)
	return out
}
