package garage

import "errors"

const lowWater = 5

var ErrBaysInUse = errors.New("not that many bays are empty")

func (g *Garage) Free() int {
	return g.Spaces - g.closed - len(g.visits)
}

func (g *Garage) Sign() string {
	switch free := g.Free(); {
	case free <= 0:
		return "FULL"
	case free < lowWater:
		return "NEARLY FULL"
	}
	return "SPACES"
}

// CloseBays sets how many bays are out of use.
func (g *Garage) CloseBays(n int) error {
	if n < 0 || n > g.Spaces-len(g.visits) {
		return ErrBaysInUse
	}
	g.closed = n
	return nil
}

func (g *Garage) warnIfFull() {
	if g.Free() == 0 {
		g.Notify("duty-manager", "The car park is now full.")
	}
}
