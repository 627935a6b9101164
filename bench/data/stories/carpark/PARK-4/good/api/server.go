// Package api serves the barriers and pay machines.
package api

import (
	"encoding/json"
	"errors"
	"net/http"
	"strconv"
	"sync"

	"example.com/carpark/garage"
)

type server struct {
	mu sync.Mutex
	g  *garage.Garage
}

func Handler(g *garage.Garage) http.Handler {
	s := &server{g: g}
	mux := http.NewServeMux()
	mux.HandleFunc("POST /entries/{plate}", s.serve(s.enter))
	mux.HandleFunc("POST /payments/{plate}", s.serve(s.pay))
	mux.HandleFunc("POST /exits/{plate}", s.serve(s.leave))
	mux.HandleFunc("GET /availability", s.serve(s.availability))
	mux.HandleFunc("POST /closures/{count}", s.serve(s.closeBays))
	return mux
}

func (s *server) enter(r *http.Request) (any, error) {
	return "open", s.g.Enter(r.PathValue("plate"))
}

func (s *server) pay(r *http.Request) (any, error) {
	return s.g.Pay(r.PathValue("plate"))
}

func (s *server) leave(r *http.Request) (any, error) {
	return "open", s.g.Leave(r.PathValue("plate"))
}

func (s *server) availability(*http.Request) (any, error) {
	return map[string]any{"free": s.g.Free(), "sign": s.g.Sign()}, nil
}

func (s *server) closeBays(r *http.Request) (any, error) {
	n, err := strconv.Atoi(r.PathValue("count"))
	if err != nil {
		return nil, err
	}
	return "ok", s.g.CloseBays(n)
}

func (s *server) serve(action func(*http.Request) (any, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		s.mu.Lock()
		defer s.mu.Unlock()
		body, err := action(r)
		if err != nil {
			http.Error(w, err.Error(), status(err))
			return
		}
		_ = json.NewEncoder(w).Encode(body)
	}
}

func status(err error) int {
	switch {
	case errors.Is(err, garage.ErrFull):
		return http.StatusConflict
	case errors.Is(err, garage.ErrUnknown):
		return http.StatusNotFound
	case errors.Is(err, garage.ErrUnpaid):
		return http.StatusPaymentRequired
	}
	return http.StatusBadRequest
}
