package reply

import (
	"time"

	"dicepad/models"
	"dicepad/models/domain"
	"dicepad/scoring"
)

// Game is a game with every card.
type Game struct {
	ID   string  `json:"id" example:"g_7k2m9x4qw8ve"`
	Name *string `json:"name" extensions:"x-nullable" example:"Boxing Day"`
	Note *string `json:"note" extensions:"x-nullable" example:"Bo's first Yahtzee"`
	Tag  *string `json:"tag" extensions:"x-nullable" example:"Easter cup"`
	// The app's own name for the game.
	ClientID *string `json:"client_id" extensions:"x-nullable" example:"phone-7/game-12"`
	// The id of its rematch, which may have been deleted since.
	NextGame *string `json:"next_game" extensions:"x-nullable" example:"g_3d8h2w6mz5qa"`
	// Today yahtzee, yatzy, kniffel, triple_yahtzee, maxi_yatzy, yacht, or the id of a house rule set.
	Rules string `json:"rules" example:"yahtzee"`
	// Today forced, free, best_value, bonus_only or none.
	Joker     string `json:"joker" example:"forced"`
	TurnOrder string `json:"turn_order" enums:"seats,any" example:"seats"`
	Status    string `json:"status" enums:"in_progress,finished,abandoned,deleted" example:"in_progress"`
	// Rises whenever anything in the game changes. The ETag is this number in quotes.
	Version int `json:"version" example:"2"`
	// The round of the next player, while the game is in progress.
	Round      *int    `json:"round" extensions:"x-nullable" example:"1"`
	NextPlayer *string `json:"next_player" extensions:"x-nullable" example:"p_b3n6c1z5hd0r"`
	// The ids of those ranked first, once the game is finished.
	Winners []string `json:"winners" example:"p_a8f4t2y7js1u"`
	// It is null only for a past game with no date.
	PlayedOn   *string    `json:"played_on" format:"date" extensions:"x-nullable" example:"2026-12-25"`
	StartedAt  time.Time  `json:"started_at" format:"date-time" example:"2026-12-25T19:02:11Z"`
	CreatedAt  time.Time  `json:"created_at" format:"date-time" example:"2026-12-25T19:02:11Z"`
	UpdatedAt  time.Time  `json:"updated_at" format:"date-time" example:"2026-12-25T19:03:40Z"`
	FinishedAt *time.Time `json:"finished_at" format:"date-time" extensions:"x-nullable" example:"2026-12-25T19:41:02Z"`
	LastTurn   *Turn      `json:"last_turn" extensions:"x-nullable"`
	Players    []Seat     `json:"players"`
	// Oldest first. It is null but in a list with view=full.
	Turns *[]Turn `json:"turns" extensions:"x-nullable"`
} // @name Game

// NewGame describes a game with every card.
func NewGame(game *domain.Game) Game {
	status := game.Status()
	reply := Game{
		ID:         game.ID,
		Name:       orNull(game.Name),
		Note:       orNull(game.Note),
		Tag:        orNull(game.Tag),
		ClientID:   orNull(game.ClientID),
		NextGame:   orNull(game.NextGame),
		Rules:      game.Rules.ID,
		Joker:      string(game.Joker),
		TurnOrder:  string(game.Order),
		Status:     string(status),
		Version:    game.Version,
		PlayedOn:   orNull(string(game.PlayedOn)),
		StartedAt:  game.StartedAt,
		CreatedAt:  game.CreatedAt,
		UpdatedAt:  game.UpdatedAt,
		FinishedAt: orNull(game.FinishedAt),
		Players:    make([]Seat, len(game.Seats)),
	}
	if next, _ := game.Next(); status == scoring.InProgress {
		reply.NextPlayer, reply.Round = &game.Seats[next].Player, new(game.Seats[next].Round())
	}
	if count := len(game.Turns); count > 0 {
		reply.LastTurn = new(NewTurn(game.Turns[count-1]))
	}
	for i, rank := range game.Ranks() {
		reply.Players[i] = newSeat(game.Seats[i], i+1, rank)
		if rank == 1 && status == scoring.Finished {
			reply.Winners = append(reply.Winners, game.Seats[i].Player)
		}
	}
	return reply
}

// GameList is a page of games.
type GameList struct {
	Items []Game `json:"items"`
	// Pass it as cursor to get the next page. It is null on the last.
	NextCursor *string `json:"next_cursor" extensions:"x-nullable" example:"dHVybnMgNTA"`
	// The ids of games that belong on this page, but whose stored data cannot be read. An owner can delete them.
	Damaged []string `json:"damaged"`
} // @name GameList

// NewFullGame describes a game with its turns.
func NewFullGame(game *domain.Game) Game {
	full := NewGame(game)
	full.Turns = new(Each(game.Turns, NewTurn))
	return full
}

// NewSummary describes a game without its cards.
func NewSummary(game *domain.Game) Game {
	summary := NewGame(game)
	for i := range summary.Players {
		seat := &summary.Players[i]
		seat.Boxes, seat.OpenBoxes, seat.Columns = cardBoxes{}, nil, nil
	}
	return summary
}

// Manifest is every game that is not deleted.
type Manifest struct {
	Games []GameVersion `json:"games"`
} // @name Manifest

// GameVersion is a game's id, and the version that it has now.
type GameVersion struct {
	ID      string `json:"id" example:"g_7k2m9x4qw8ve"`
	Version int    `json:"version" example:"2"`
} // @name GameVersion

// NewManifest describes a household's games.
func NewManifest(games []models.GameVersion) Manifest {
	return Manifest{Each(games, func(game models.GameVersion) GameVersion {
		return GameVersion{game.ID, game.Version}
	})}
}
