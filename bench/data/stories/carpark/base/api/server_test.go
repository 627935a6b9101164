package api

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"example.com/carpark/garage"
)

type site struct {
	g    *garage.Garage
	h    http.Handler
	now  time.Time
	sent []string
}

func newSite(spaces int) *site {
	s := &site{now: time.Date(2025, 6, 2, 9, 0, 0, 0, time.UTC)}
	s.g = garage.New(spaces, func() time.Time { return s.now }, func(to, text string) { s.sent = append(s.sent, to+": "+text) })
	s.h = Handler(s.g)
	return s
}

func (s *site) wait(minutes int) { s.now = s.now.Add(time.Duration(minutes) * time.Minute) }

func (s *site) call(method, path string) (int, string) {
	w := httptest.NewRecorder()
	s.h.ServeHTTP(w, httptest.NewRequest(method, path, nil))
	return w.Code, strings.TrimSpace(w.Body.String())
}

func (s *site) post(path string) int {
	code, _ := s.call("POST", path)
	return code
}

func (s *site) pay(plate string) string {
	_, body := s.call("POST", "/payments/"+plate)
	return body
}

func equal[T comparable](t *testing.T, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestPayThenLeave(t *testing.T) {
	s := newSite(50)
	s.post("/entries/AB1")
	s.wait(90)
	equal(t, s.post("/exits/AB1"), 402)
	equal(t, s.pay("AB1"), "500")
	equal(t, s.post("/exits/AB1"), 200)
}
