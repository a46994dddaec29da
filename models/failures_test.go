package models

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"log/slog"
	"os"
	"strings"
	"testing"
	"time"

	"gorm.io/gorm"

	"dicepad/models/domain"
	"dicepad/models/internal/engine"
	"dicepad/scoring"
)

var errStatement = errors.New("the statement failed")

// failingStore fails one statement, and notes what became of that.
type failingStore struct {
	*Store
	trial
	t *testing.T
}

type trial struct {
	countdown          int // to the statement that fails
	failed, writing    bool
	spoiled            bool // the write under way
	commits, published int
	mishaps            strings.Builder // the log too, where a sound game may be called damaged
}

// watchedEngine tells a trial of each write.
type watchedEngine struct {
	engine.Engine
	*trial
}

func (w watchedEngine) Write(household string, change func(*gorm.DB) error) error {
	w.writing = true
	err := w.Engine.Write(household, change)
	if err == nil && w.spoiled {
		w.mishaps.WriteString("It was committed. ")
	} else if err == nil {
		w.commits++
	}
	w.writing, w.spoiled = false, false
	return err
}

func (f *failingStore) open(path string) {
	options := forCommands()
	options.Log = slog.New(slog.NewTextHandler(&f.mishaps, nil))
	beforeDawn := func() time.Time { return time.Date(2026, 12, 26, 1, 0, 0, 0, time.UTC) }
	f.Store = must(open(f.t.Context(), path, beforeDawn, options))
	f.OnChange(func(Change) { f.published++ })
	watch := func(db *gorm.DB) error {
		on := db.Callback()
		return errors.Join(
			on.Query().Before("*").Register("fail", f.before), on.Row().Before("*").Register("fail", f.before),
			on.Create().Before("*").Register("fail", f.before), on.Update().Before("*").Register("fail", f.before),
			on.Delete().Before("*").Register("fail", f.before), on.Raw().Before("*").Register("fail", f.before),
		)
	}
	must(0, cmp.Or(f.db.Read(f.t.Context(), watch), f.db.Write("", watch)))
	f.db = watchedEngine{f.db, &f.trial}
}

func (f *failingStore) before(statement *gorm.DB) {
	if statement.DryRun {
		return
	}
	if _, isSecondLook := statement.Get("rows"); f.spoiled && !isSecondLook { // which findEvenDamaged takes
		f.mishaps.WriteString("A later statement was run. ")
	}
	if f.countdown--; f.countdown == 0 {
		f.failed, f.spoiled = true, f.writing
		_ = statement.AddError(errStatement)
	}
}

// try fails each statement of a request in turn, always on the same data, and then lets it succeed.
func (f *failingStore) try(name string, request func() error) {
	path := f.Location
	must(0, f.Close())
	data := must(os.ReadFile(path))
	f.open(path)
	for n := 1; ; n++ {
		f.trial = trial{countdown: n}
		err := request()
		if f.countdown = 0; !f.failed {
			if err != nil || n == 1 {
				f.t.Fatalf("%s: got %v of %d statements", name, err, n-1)
			}
			return
		}
		if !errors.Is(err, errStatement) || f.mishaps.Len() > 0 || f.commits == 0 && f.published > 0 {
			f.t.Errorf("%s, statement %d: got %v, published %d. %s", name, n, err, f.published, &f.mishaps)
		}
		if f.commits > 0 { // a long job keeps its earlier steps
			must(0, cmp.Or(f.Close(), os.WriteFile(path, data, 0o600)))
			f.open(path)
		}
	}
}

func third[A, B any](_ A, _ B, err error) error { return err }

// asImported yields exported games as a file would, which knows its players by name.
func asImported(records []*domain.Record) iter.Seq2[*domain.Record, error] {
	for _, record := range records {
		record.Fingerprints = []string{record.ID}
		for i, turn := range record.Turns {
			seat, _ := record.SeatOf(turn.Player)
			record.Turns[i].Player = record.Seats[seat].Name
		}
	}
	return func(yield func(*domain.Record, error) bool) {
		for _, record := range records {
			if !yield(record, nil) {
				return
			}
		}
	}
}

func TestWhicheverStatementFailsARequestEndsWithThatFailure(t *testing.T) {
	t.Parallel()
	f, ctx := &failingStore{t: t}, t.Context()
	f.open(newPath(t))
	defer func() { _ = f.Close() }()

	var household, secret, game, past, imported string
	var key Key
	var rules domain.RuleSet
	s := func() Scope { return Scope{store: f.Store, household: household} }
	keep := func(id *string) func(*Receipt, error) error {
		return func(receipt *Receipt, err error) error {
			if err == nil {
				*id = receipt.Game.ID
			}
			return err
		}
	}

	f.try("signing up", func() error {
		made, _, err := f.SignUp(HouseholdChange{Name: new("Next door"), TimeZone: new("UTC")}, "spare")
		household = made.ID
		return err
	})
	f.try("naming it", func() error { return second(s().UpdateHousehold(HouseholdChange{Name: new("Us")})) })
	f.try("making rules", func() (err error) {
		rules, err = s().CreateRules(scoring.DefaultRules().Definition())
		return err
	})
	f.try("naming them", func() error { return second(s().UpdateRules(rules.ID, RulesChange{Name: new("Ours")})) })
	f.try("making a player", func() error { return second(s().CreatePlayer("Cy")) })

	setup := setupFor("Ann", "Bo")
	setup.Rules, setup.ClientID, setup.Tag = rules.Rules, "first", "Cup"
	setup.Turns = []TurnEntry{{Player: "ann", Box: "ones", Scratch: true}}
	f.try("starting a game", func() error { return keep(&game)(s().StartGame(setup)) })
	f.try("sending it again", func() error { return second(s().StartGame(setup)) })
	retried := func() Scope { return s().Attempting(Attempt{Key: "once"}) }
	f.try("a turn", func() error {
		return second(retried().EnterTurn(game, TurnEntry{Player: "bo", Box: "ones", Scratch: true}))
	})
	f.try("its repeat", func() error { return second(retried().Repeat(ctx)) })
	f.try("a turn of a remembered game", func() error {
		n := f.countdown
		f.countdown = 0
		must(s().UpdateGame(game, GameChange{Name: new(fmt.Sprint(n))}))
		f.trial = trial{countdown: n}
		return second(s().EnterTurn(game, TurnEntry{Player: "Ann", Box: "twos", Scratch: true}))
	})
	f.try("undoing", func() error { return second(s().UndoTurn(game, 3, false)) })
	f.try("joining", func() error { return second(s().Join(game, "Di")) })
	f.try("handing over", func() error { return second(s().ChangeSeat(game, "di", SeatChange{Player: new("Ed")})) })
	f.try("removing a seat", func() error { return second(s().RemoveSeat(game, "ed")) })
	f.try("deleting a player", func() error { return s().DeletePlayer("Ed") })
	var revisions []Revision
	f.try("listing revisions", func() (err error) {
		revisions, err = s().Revisions(ctx, game, 1000, 10)
		return err
	})
	f.try("restoring one", func() error { return second(s().RestoreRevision(game, revisions[0].Version)) })
	f.try("abandoning", func() error { return second(s().UpdateGame(game, GameChange{Abandoned: new(true)})) })
	f.try("a rematch", func() error { return second(s().Rematch(game, Rematch{Starts: "bo", ClientID: "second"})) })
	f.try("the same rematch", func() error { return second(s().Rematch(game, Rematch{})) })
	f.try("deleting a game", func() error { return s().DeleteGame(game) })
	f.try("restoring it", func() error { return second(s().RestoreGame(game)) })

	pastUnder := func(rules *scoring.Rules) PastGame {
		seat := must(scoring.TotalSeat(rules, 200))
		seat.Name = "Cy"
		return PastGame{Rules: rules, Seats: []scoring.Seat{seat}}
	}
	spare := must(s().CreateRules(must(scoring.ParseRules("yatzy")).Definition()))
	f.try("a past game", func() error { return keep(&past)(s().CreatePastGame(pastUnder(spare.Rules))) })
	f.try("replacing it", func() error { return second(s().ReplacePastGame(past, pastUnder(rules.Rules))) })
	f.try("deleting rules", func() error { return s().DeleteRules(spare.ID) })
	f.try("restoring them", func() error { return second(s().RestoreRevision(past, 1)) })

	cy := must(s().Player(ctx, "Cy")).ID
	f.try("merging", func() error { return second(s().MergePlayer("Cy", "Ann")) })
	f.try("renaming", func() error { return second(s().UpdatePlayer("Ann", PlayerChange{Name: new("Cy")})) })
	f.try("unmerging", func() error { return second(s().UnmergePlayer("Cy", cy)) })

	var invitation Invitation
	f.try("making a key", func() (err error) {
		key, secret, err = s().CreateKey(Key{Role: Play, GameID: game, Follows: true})
		return err
	})
	f.try("using it", func() error { return third(f.Authenticate(ctx, secret)) })
	f.try("its reach", func() error { return second(s().ReachOf(ctx, key)) })
	f.try("labelling it", func() error { return second(s().LabelKey(key.ID, new("Tablet"))) })
	f.try("inviting", func() (err error) {
		invitation, err = s().Invite(Key{Role: Watch, GameID: game, CreatedBy: key.ID})
		return err
	})
	f.try("redeeming", func() error { return third(f.Redeem(ctx, invitation.Code)) })
	f.try("listing keys", func() error { return second(s().Keys(ctx)) })
	f.try("revoking", func() error { return s().RevokeKey(Revocation{Key: key.ID}) })

	filter := Filter{Rules: must(s().Game(ctx, past)).Rules}
	search := GameFilter{Filter: Filter{With: []string{"Bo"}}, Search: "bo cup"}
	f.try("a search", func() error { return second(s().Games(ctx, search, Place{}, PageSize{Games: 5})) })
	f.try("a player", func() error { return second(s().Player(ctx, cy)) })
	f.try("a seat", func() error { return third(s().GameAndSeat(ctx, game, "bo")) })
	f.try("a summary", func() error { return second(s().Summary(ctx, cy, filter)) })
	f.try("records", func() error { return second(s().Records(ctx, filter)) })
	f.try("highlights", func() error { return second(s().Highlights(ctx, past)) })
	f.try("the usual rules", func() error { return second(s().UsualRules(ctx)) })
	f.try("tags", func() error { return second(s().Tags(ctx)) })
	f.try("the state", func() error { return second(s().State(ctx)) })
	f.try("a check", func() error { return f.query(ctx, inspectGames) })
	f.try("exporting a game", func() error { return third(s().ExportGame(ctx, game)) })

	var records []*domain.Record
	file := domain.File{IsExport: true}
	f.try("exporting", func() (err error) {
		export := s().Export()
		records = nil
		for record, err := range export.Games(ctx) {
			if err != nil {
				return err
			}
			records = append(records, record)
		}
		file.Players, err = export.Players(ctx)
		return err
	})
	file.Rules, file.Games = must(s().HouseRules(ctx)), asImported(records)
	upload := domain.Upload{Digest: []byte{1}, Read: func(domain.Choices) (domain.File, error) { return file, nil }}
	f.try("a dry run", func() error { return second(s().Import(ctx, upload, ImportOptions{DryRun: true})) })
	f.try("importing", func() error {
		result, err := f.Home().Import(ctx, upload, ImportOptions{})
		if imported = result.ID; err == nil && result.Imported != 3 {
			t.Errorf("%d games were imported", result.Imported)
		}
		return err
	})
	f.try("listing imports", func() error { return second(f.Home().Imports(ctx)) })
	f.try("taking it back", func() error { return f.Home().DeleteImport(ctx, imported) })

	f.try("carrying access over", func() error {
		keys := []keyRow{{key, hashSecret(secret)}}
		present := restorer{households: map[string]bool{household: true, "h_erased": false}, keys: keys, format: 2}
		return f.Home().commit(present.carryAccessOver)
	})
	f.try("renewing versions", func() error {
		job := longJob{ctx: ctx, scope: f.Home()}
		job.renewVersions(0)
		return job.err
	})
	f.try("erasing", func() error { return s().EraseHousehold(ctx) })
}
