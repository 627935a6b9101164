package garage

import (
	"errors"
	"fmt"
	"time"
)

const permitDays = 30

var ErrNoEmail = errors.New("an email address is required")

// SellPermit issues or renews a permit and returns when it ends.
func (g *Garage) SellPermit(plate, email string) (time.Time, error) {
	if email == "" {
		return time.Time{}, ErrNoEmail
	}
	from := g.Now()
	if g.hasPermit(plate) {
		from = g.permits[plate]
	}
	until := from.AddDate(0, 0, permitDays)
	g.permits[plate] = until
	g.Notify(email, fmt.Sprintf("Your permit for %s is valid until %s.", plate, until.Format("2 Jan 2006")))
	return until, nil
}

func (g *Garage) hasPermit(plate string) bool {
	return g.Now().Before(g.permits[plate])
}
