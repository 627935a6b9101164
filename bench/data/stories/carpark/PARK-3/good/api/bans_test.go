package api

import "testing"

func TestBanNeedsReason(t *testing.T) {
	equal(t, newSite(5).post("/bans/XY9"), 400)
}

func TestBannedVehicleRefused(t *testing.T) {
	s := newSite(5)
	s.post("/bans/XY9?reason=tailgating")
	equal(t, s.post("/entries/XY9"), 403)
}

func TestPlateSpelling(t *testing.T) {
	s := newSite(5)
	s.post("/bans/xy%209?reason=tailgating")
	equal(t, s.post("/entries/XY9"), 403)
}

func TestSecurityTold(t *testing.T) {
	s := newSite(5)
	s.post("/bans/XY9?reason=tailgating")
	s.post("/entries/XY9")
	equal(t, len(s.sent), 1)
}

func TestLiftingABan(t *testing.T) {
	s := newSite(5)
	s.post("/bans/XY9?reason=tailgating")
	s.call("DELETE", "/bans/XY9")
	equal(t, s.post("/entries/XY9"), 200)
}
