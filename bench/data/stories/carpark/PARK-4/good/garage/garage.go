// Package garage keeps track of the vehicles on site.
package garage

import (
	"errors"
	"time"
)

var (
	ErrFull    = errors.New("car park is full")
	ErrUnknown = errors.New("vehicle is not on site")
	ErrUnpaid  = errors.New("please pay before leaving")
)

// Visit is one vehicle's time between the barriers.
type Visit struct {
	Plate   string
	Entered time.Time
	Paid    int
}

// Garage is not safe for concurrent use.
type Garage struct {
	Spaces int
	Now    func() time.Time
	Notify func(to, text string)
	visits map[string]*Visit
	closed int
}

func New(spaces int, now func() time.Time, notify func(to, text string)) *Garage {
	return &Garage{
		Spaces: spaces,
		Now:    now,
		Notify: notify,
		visits: map[string]*Visit{},
	}
}

func (g *Garage) Enter(plate string) error {
	if _, inside := g.visits[plate]; inside {
		return nil
	}
	if g.Free() <= 0 {
		return ErrFull
	}
	g.visits[plate] = &Visit{Plate: plate, Entered: g.Now()}
	g.warnIfFull()
	return nil
}

// Pay settles what is owed and returns the amount taken.
func (g *Garage) Pay(plate string) (int, error) {
	v, ok := g.visits[plate]
	if !ok {
		return 0, ErrUnknown
	}
	amount := g.due(v)
	v.Paid += amount
	return amount, nil
}

func (g *Garage) Leave(plate string) error {
	v, ok := g.visits[plate]
	if !ok {
		return ErrUnknown
	}
	if g.due(v) > 0 {
		return ErrUnpaid
	}
	delete(g.visits, plate)
	return nil
}
