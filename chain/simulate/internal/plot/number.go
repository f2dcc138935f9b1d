package plot

import (
	"math"
	"strconv"
	"strings"

	"github.com/gamechain-go/gamechain/internal/pretty"
)

// Fixed writes a number with commas and so many decimals: -1,234.50.
func Fixed(x float64, decimals int) string {
	text := strconv.FormatFloat(math.Abs(x), 'f', decimals, 64)
	whole, _, _ := strings.Cut(text, ".")
	if n, err := strconv.ParseUint(whole, 10, 64); err == nil {
		text = pretty.Count(n) + text[len(whole):]
	}
	if x < 0 && strings.ContainsAny(text, "123456789") {
		return "-" + text
	}
	return text
}

// Significant writes a number with up to so many significant digits, and all of
// its whole part. A number that is very large or very small gets an exponent.
func Significant(x float64, digits int) string {
	switch size := math.Abs(x); {
	case size == 0:
		return "0"
	case size >= 1e12 || size < 1e-6:
		return strconv.FormatFloat(x, 'g', digits, 64)
	default:
		decimals := digits - 1 - int(math.Floor(math.Log10(size)))
		if decimals <= 0 {
			return Fixed(x, 0)
		}
		return strings.TrimSuffix(strings.TrimRight(Fixed(x, decimals), "0"), ".")
	}
}
