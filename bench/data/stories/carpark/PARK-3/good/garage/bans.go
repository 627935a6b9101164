package garage

import (
	"errors"
	"strings"
)

var (
	ErrBanned   = errors.New("vehicle is banned from this site")
	ErrNoReason = errors.New("a reason is required")
)

func canonical(plate string) string {
	return strings.ToUpper(strings.ReplaceAll(plate, " ", ""))
}

func (g *Garage) Ban(plate, reason string) error {
	if strings.TrimSpace(reason) == "" {
		return ErrNoReason
	}
	g.bans[canonical(plate)] = reason
	return nil
}

func (g *Garage) Unban(plate string) {
	delete(g.bans, canonical(plate))
}

func (g *Garage) screen(plate string) error {
	reason, banned := g.bans[canonical(plate)]
	if !banned {
		return nil
	}
	g.Notify("security", "Banned vehicle "+plate+" tried to enter: "+reason)
	return ErrBanned
}
