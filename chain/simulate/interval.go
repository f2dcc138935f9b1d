package simulate

import "math"

// z is the normal distribution's 97.5th percentile.
const z = 1.959963984540054

// Rate is how often an outcome came, from 0 to 1, with its 95% interval. That
// is Wilson's score interval, made wider for an outcome that came, or failed to
// come, only one to three times.
type Rate struct{ Value, Low, High float64 }

// Rate returns the rate of an outcome, which need not have come at all.
func (r Result) Rate(outcome string) Rate {
	if r.Games == 0 {
		return Rate{High: 1}
	}
	hits, n := r.Outcomes[outcome], float64(r.Games)
	p := float64(hits) / n
	centre := (p + z*z/(2*n)) / (1 + z*z/n)
	radius := z * math.Sqrt(p*(1-p)/n+z*z/(4*n*n)) / (1 + z*z/n)
	// Rounding must not leave a rate of 0 or 1 outside its own interval.
	rate := Rate{p, max(0, min(p, centre-radius)), min(1, max(p, centre+radius))}
	misses := r.Games - hits
	if hits <= misses && hits < uint64(len(poissonBounds)) {
		rate.Low = min(rate.Low, poissonBounds[hits]/n)
	}
	if misses <= hits && misses < uint64(len(poissonBounds)) {
		rate.High = max(rate.High, 1-poissonBounds[misses]/n)
	}
	return rate
}

// poissonBounds[k] is the mean at which a Poisson count reaches k one time in
// twenty. Wilson's lower end lies too high for such small counts: by itself it
// covers only 84% when a run expects the outcome 0.17 times.
var poissonBounds = [...]float64{0, 0.05129329, 0.35536151, 0.81769145}

// studentT returns the 97.5th percentile of Student's t distribution, to four
// digits or more. The degrees of freedom must be at least 1.
func studentT(degrees uint64) float64 {
	if few := [...]float64{12.706205, 4.302653, 3.182446, 2.776445, 2.570582, 2.446912}; degrees <= uint64(len(few)) {
		return few[degrees-1]
	}
	// This is the Cornish-Fisher expansion around the normal distribution.
	const (
		zz = z * z
		g1 = z * (zz + 1) / 4
		g2 = z * ((5*zz+16)*zz + 3) / 96
		g3 = z * (((3*zz+19)*zz+17)*zz - 15) / 384
		g4 = z * ((((79*zz+776)*zz+1482)*zz-1920)*zz - 945) / 92160
	)
	v := float64(degrees)
	return z + (g1+(g2+(g3+g4/v)/v)/v)/v
}
