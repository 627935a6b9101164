package api

import "testing"

func TestQuickDropOff(t *testing.T) {
	s := newSite(5)
	s.post("/entries/K1")
	s.wait(15)
	equal(t, s.post("/exits/K1"), 200)
}

func TestAllDay(t *testing.T) {
	s := newSite(5)
	s.post("/entries/K1")
	s.wait(11 * 60)
	equal(t, s.pay("K1"), "1800")
}

func TestSecondDay(t *testing.T) {
	s := newSite(5)
	s.post("/entries/K1")
	s.wait(26 * 60)
	equal(t, s.pay("K1"), "2300")
}

func TestSunday(t *testing.T) {
	s := newSite(5)
	s.wait(6 * 24 * 60)
	s.post("/entries/K1")
	s.wait(120)
	equal(t, s.pay("K1"), "200")
}

func TestTimeToDriveOut(t *testing.T) {
	s := newSite(5)
	s.post("/entries/K1")
	s.wait(58)
	s.pay("K1")
	s.wait(10)
	equal(t, s.post("/exits/K1"), 200)
}
