package main

import (
	"fmt"
	"net"
	"net/http"
	"strconv"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/labstack/echo/v4"
)

// bareGame has the fields of the API's game, as plain structs, which encode fastest.
type bareGame struct {
	ID         string     `json:"id"`
	Name       *string    `json:"name"`
	Note       *string    `json:"note"`
	ClientID   *string    `json:"client_id"`
	NextGame   *string    `json:"next_game"`
	Rules      string     `json:"rules"`
	Joker      string     `json:"joker"`
	TurnOrder  string     `json:"turn_order"`
	Status     string     `json:"status"`
	Version    int        `json:"version"`
	Round      *int       `json:"round"`
	NextPlayer *string    `json:"next_player"`
	Winners    []string   `json:"winners"`
	PlayedOn   string     `json:"played_on"`
	StartedAt  time.Time  `json:"started_at"`
	CreatedAt  time.Time  `json:"created_at"`
	UpdatedAt  time.Time  `json:"updated_at"`
	FinishedAt *time.Time `json:"finished_at"`
	LastTurn   struct {
		ID           int       `json:"id"`
		Player       string    `json:"player"`
		Round        int       `json:"round"`
		Dice         []int     `json:"dice"`
		Box          string    `json:"box"`
		Scratch      bool      `json:"scratch"`
		Points       int       `json:"points"`
		Joker        bool      `json:"joker"`
		UpperBonus   int       `json:"upper_bonus"`
		YahtzeeBonus int       `json:"yahtzee_bonus"`
		Total        int       `json:"total"`
		At           time.Time `json:"at"`
	} `json:"last_turn"`
	Players []struct {
		ID    string `json:"id"`
		Name  string `json:"name"`
		Seat  int    `json:"seat"`
		Rank  int    `json:"rank"`
		Left  bool   `json:"left"`
		Entry string `json:"entry"`
		Boxes struct {
			Ones          *int `json:"ones"`
			Twos          *int `json:"twos"`
			Threes        *int `json:"threes"`
			Fours         *int `json:"fours"`
			Fives         *int `json:"fives"`
			Sixes         *int `json:"sixes"`
			ThreeOfAKind  *int `json:"three_of_a_kind"`
			FourOfAKind   *int `json:"four_of_a_kind"`
			FullHouse     *int `json:"full_house"`
			SmallStraight *int `json:"small_straight"`
			LargeStraight *int `json:"large_straight"`
			Yahtzee       *int `json:"yahtzee"`
			Chance        *int `json:"chance"`
		} `json:"boxes"`
		OpenBoxes   []string   `json:"open_boxes"`
		UpperNeeded int        `json:"upper_needed"`
		Totals      bareTotals `json:"totals"`
		Columns     []struct {
			Multiplier  int        `json:"multiplier"`
			UpperNeeded int        `json:"upper_needed"`
			Totals      bareTotals `json:"totals"`
		} `json:"columns"`
	} `json:"players"`
}

type bareTotals struct {
	Upper        int `json:"upper"`
	UpperBonus   int `json:"upper_bonus"`
	Lower        int `json:"lower"`
	YahtzeeBonus int `json:"yahtzee_bonus"`
	Total        int `json:"total"`
}

// serveBare is the yardstick: an echo route with no middleware and no database,
// which encodes one real reply again for every request.
func serveBare(reply string) error {
	var game bareGame
	if err := json.Unmarshal([]byte(reply), &game, json.RejectUnknownMembers(true)); err != nil {
		return err
	}
	router := echo.New()
	router.POST("/*", func(c echo.Context) error {
		encoded, err := json.Marshal(&game)
		if err != nil {
			return err
		}
		c.Response().Header().Set(echo.HeaderContentLength, strconv.Itoa(len(encoded)))
		return c.JSONBlob(http.StatusCreated, encoded)
	})
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	fmt.Printf("listening on http://%s\n", listener.Addr())
	return http.Serve(listener, router)
}
