package garage

import "time"

const (
	hourlyRate = 250
	sundayRate = 100
	dailyCap   = 1800
	dropOff    = 15 * time.Minute
	walkBack   = 10 * time.Minute
)

func startedHours(d time.Duration) int {
	return int((d + time.Hour - 1) / time.Hour)
}

func rateFor(arrival time.Time) int {
	if arrival.Weekday() == time.Sunday {
		return sundayRate
	}
	return hourlyRate
}

func capped(hours, rate int) int {
	return hours/24*min(24*rate, dailyCap) + min(hours%24*rate, dailyCap)
}

func (g *Garage) due(v *Visit) int {
	stay := g.Now().Sub(v.Entered)
	if stay <= dropOff {
		return 0
	}
	if v.Paid > 0 && g.Now().Sub(v.PaidAt) <= walkBack {
		return 0
	}
	price := capped(startedHours(stay), rateFor(v.Entered))
	return max(0, price-v.Paid)
}
