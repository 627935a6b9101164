package api

import "testing"

func TestPermitLength(t *testing.T) {
	s := newSite(5)
	_, body := s.call("POST", "/permits/C1?email=jo@example.com")
	equal(t, body, `"2025-07-02T09:00:00Z"`)
}

func TestHolderPaysNothing(t *testing.T) {
	s := newSite(5)
	s.post("/permits/C1?email=jo@example.com")
	s.post("/entries/C1")
	s.wait(480)
	equal(t, s.pay("C1"), "0")
}

func TestEarlyRenewal(t *testing.T) {
	s := newSite(5)
	s.post("/permits/C1?email=jo@example.com")
	_, body := s.call("POST", "/permits/C1?email=jo@example.com")
	equal(t, body, `"2025-08-01T09:00:00Z"`)
}

func TestPermitNeedsEmail(t *testing.T) {
	equal(t, newSite(5).post("/permits/C1"), 400)
}

func TestPermitConfirmation(t *testing.T) {
	s := newSite(5)
	s.post("/permits/C1?email=jo@example.com")
	equal(t, s.sent[0], "jo@example.com: Your permit for C1 is valid until 2 Jul 2025.")
}
