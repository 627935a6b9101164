package api

import "testing"

func TestAvailability(t *testing.T) {
	s := newSite(9)
	s.post("/entries/A1")
	_, body := s.call("GET", "/availability")
	equal(t, body, `{"free":8,"sign":"SPACES"}`)
}

func TestSignWording(t *testing.T) {
	equal(t, newSite(0).g.Sign(), "FULL")
	equal(t, newSite(4).g.Sign(), "NEARLY FULL")
	equal(t, newSite(5).g.Sign(), "SPACES")
}

func TestClosedBays(t *testing.T) {
	s := newSite(2)
	s.post("/closures/2")
	equal(t, s.g.Free(), 0)
	equal(t, s.post("/entries/A1"), 409)
}

func TestCannotCloseOccupiedBays(t *testing.T) {
	s := newSite(3)
	s.post("/entries/A1")
	equal(t, s.post("/closures/3"), 400)
}

func TestManagerTold(t *testing.T) {
	s := newSite(2)
	s.post("/entries/A1")
	equal(t, len(s.sent), 0)
	s.post("/entries/A2")
	equal(t, len(s.sent), 1)
}
