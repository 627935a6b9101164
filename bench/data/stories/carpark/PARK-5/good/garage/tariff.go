package garage

import "time"

const hourlyRate = 250

func startedHours(d time.Duration) int {
	return int((d + time.Hour - 1) / time.Hour)
}

func (g *Garage) due(v *Visit) int {
	stay := max(0, g.Now().Sub(v.Entered)-v.Credit)
	price := startedHours(stay) * hourlyRate
	return max(0, price-v.Paid)
}
