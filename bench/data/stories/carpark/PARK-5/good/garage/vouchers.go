package garage

import (
	"crypto/rand"
	"encoding/hex"
	"errors"
	"time"
)

const (
	minSpend     = 2000
	voucherWorth = 2 * time.Hour
	voucherLife  = 7 * 24 * time.Hour
)

var (
	ErrLowSpend   = errors.New("purchase is too small for a voucher")
	ErrBadVoucher = errors.New("voucher is unknown or already used")
	ErrExpired    = errors.New("voucher has expired")
)

type voucher struct {
	shop   string
	issued time.Time
	used   bool
}

func (g *Garage) IssueVoucher(shop string, spend int) (string, error) {
	if spend < minSpend {
		return "", ErrLowSpend
	}
	raw := make([]byte, 6)
	if _, err := rand.Read(raw); err != nil {
		return "", err
	}
	code := hex.EncodeToString(raw)
	g.vouchers[code] = &voucher{shop: shop, issued: g.Now()}
	return code, nil
}

func (g *Garage) Redeem(plate, code string) error {
	visit, ok := g.visits[plate]
	if !ok {
		return ErrUnknown
	}
	v, ok := g.vouchers[code]
	if !ok || v.used {
		return ErrBadVoucher
	}
	if g.Now().Sub(v.issued) > voucherLife {
		return ErrExpired
	}
	v.used = true
	visit.Credit += voucherWorth
	return nil
}

func (g *Garage) Redeemed(shop string) int {
	n := 0
	for _, v := range g.vouchers {
		if v.shop == shop && v.used {
			n++
		}
	}
	return n
}
