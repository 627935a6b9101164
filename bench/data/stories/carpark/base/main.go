package main

import (
	"log"
	"net/http"
	"time"

	"example.com/carpark/api"
	"example.com/carpark/garage"
)

func main() {
	g := garage.New(120, time.Now, func(to, text string) { log.Printf("to %s: %s", to, text) })
	log.Fatal(http.ListenAndServe("localhost:8080", api.Handler(g)))
}
