package api

import "testing"

func TestMinimumSpend(t *testing.T) {
	s := newSite(5)
	equal(t, s.post("/shops/deli/vouchers?spend=2000"), 200)
	equal(t, s.post("/shops/deli/vouchers?spend=1999"), 400)
}

func TestVoucherLowersPrice(t *testing.T) {
	s := newSite(5)
	s.post("/entries/V1")
	code, _ := s.g.IssueVoucher("deli", 2500)
	s.wait(180)
	s.post("/redemptions/V1/" + code)
	equal(t, s.pay("V1"), "250")
}

func TestSecondUse(t *testing.T) {
	s := newSite(5)
	s.post("/entries/V1")
	code, _ := s.g.IssueVoucher("deli", 2500)
	s.post("/redemptions/V1/" + code)
	equal(t, s.post("/redemptions/V1/"+code), 400)
}

func TestStaleVoucher(t *testing.T) {
	s := newSite(5)
	code, _ := s.g.IssueVoucher("deli", 2500)
	s.wait(8 * 24 * 60)
	s.post("/entries/V1")
	equal(t, s.post("/redemptions/V1/"+code), 400)
}

func TestShopCount(t *testing.T) {
	s := newSite(5)
	s.post("/entries/V1")
	code, _ := s.g.IssueVoucher("deli", 2500)
	s.post("/redemptions/V1/" + code)
	_, body := s.call("GET", "/shops/deli/redeemed")
	equal(t, body, "1")
}
