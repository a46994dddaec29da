package api

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/semaphore"

	"dicepad/api/internal/dev/apitest"
	"dicepad/models"
)

// manyGames is a spreadsheet of games that all end alike.
func manyGames(count int, players string) string {
	var file strings.Builder
	fmt.Fprintln(&file, "Game,"+players)
	for game := range count {
		fmt.Fprintln(&file, game+1, ",200,150")
	}
	return file.String()
}

// versions goes through every page of a list of games.
func versions(c apitest.Client, query string) map[string]int64 {
	found := map[string]int64{}
	for cursor, more := "", true; more; more = cursor != "" {
		page := c.Get("games?view=summary&limit=200&" + query + "&cursor=" + cursor).Want(200)
		for _, game := range page.At("items").Array() {
			found[game.Get("id").Str] = game.Get("version").Int()
		}
		cursor = page.Text("next_cursor")
	}
	return found
}

func TestARenameAndAMergeReachEveryOneOfManyGames(t *testing.T) {
	scenario(t, func(r *rig) {
		r.Post("imports", manyGames(230, "Ann,Bo")).Has("imported", 230)
		r.Post("players", `{"name":"Cy"}`).Want(201)
		r.Start(`{"players":["Di"]}`)
		for i, change := range []func() apitest.Reply{
			func() apitest.Reply { return r.Patch("players/Ann", `{"name":"Anna"}`) },
			func() apitest.Reply { return r.Post("players/Anna/merge", `{"into":"Cy"}`) },
		} {
			r.setClock(r.clock().AddDate(0, 0, 1))
			name := change().Want(200).Text("name")
			changed := versions(r.Client, "updated_since="+r.clock().Format("2006-01-02T15:04:05Z"))
			for id, version := range changed {
				if version != int64(i+2) {
					r.T.Fatalf("%s has version %d after change %d", id, version, i+1)
				}
			}
			if theirs := versions(r.Client, "q="+name); len(changed) != 230 || len(theirs) != 230 {
				r.T.Errorf("%d games have changed, and %d are %s's", len(changed), len(theirs), name)
			}
		}
		r.Get("records").Has("items.0.[holder_count,holders.#,holders.99.name]", raw(`[230,100,"Cy"]`))
	})
}

// stallUpload begins an import, and sends no more of it until the test ends.
func stallUpload(c apitest.Client) {
	file, writer := io.Pipe()
	request := c.With("Expect", "100-continue").Request(http.MethodPost, "imports", "")
	request.Body, request.GetBody, request.ContentLength = file, nil, 1<<20
	c.T.Cleanup(func() { _ = writer.Close() })
	go func() {
		if response, err := http.DefaultClient.Do(request); err == nil {
			_ = response.Body.Close()
		}
	}()
	_, _ = io.WriteString(writer, strings.Repeat("a,b\n", 2000)) // which is read once the server asks for it
}

func TestStalledUploadsHoldUpOnlyTheirOwnHouseholds(t *testing.T) {
	scenarioWith(t, Config{Signup: true}, func(r *rig) {
		var last apitest.Client
		for range 20 {
			last = r.signUp()
			stallUpload(last)
		}
		apitest.Eventually(r.T, "the household's next import is refused", func() bool {
			return last.Post("imports?dry_run=true", twoNights).Status == 409
		})
		r.signUp().Post("imports", twoNights).Has("imported", 3)
	})
}

func TestUploadsTakeOnlySoMuchRoomAndGiveItBack(t *testing.T) {
	r := newRig(t, apitest.SQLite(t), Config{})
	r.server.uploadRoom = semaphore.NewWeighted(int64(len(twoNights)))
	for range 2 {
		r.Post("imports", twoNights+"\n").Refused(503, "unavailable", "no room")
		r.Post("imports", twoNights).Want(200)
	}
}

func TestWritesPastAFullLineAreTurnedAwayAndTheRestAreStored(t *testing.T) {
	scenario(t, func(r *rig) {
		const waiting, sent = 1024, 1040
		release := apitest.HoldWrites(r.T, r.location)
		defer release()
		statuses := together(sent, func(i int) int {
			request := r.Request(http.MethodPost, "players", fmt.Sprintf(`{"name":"P%d"}`, i))
			request.RemoteAddr = "127.0.0.1:1"
			reply := httptest.NewRecorder() // since some systems take no thousand connections at once
			r.server.ServeHTTP(reply, request)
			if reply.Code == http.StatusServiceUnavailable && reply.Header().Get("Retry-After") != "" {
				release()
			}
			return reply.Code
		})
		stored := apitest.Query(r.T, r.location, "SELECT COUNT(*) FROM players")
		if statuses[201] < waiting || statuses[201]+statuses[503] != sent || stored != fmt.Sprint(statuses[201]) {
			r.T.Errorf("got %v, and %s players are stored", statuses, stored)
		}
		if !strings.Contains(r.log.String(), "too much of one household's work is waiting") {
			r.T.Error("no write met a full line")
		}
	})
}

func TestOneKeyCannotKeepAnotherFromItsStreams(t *testing.T) {
	r := newRig(t, apitest.SQLite(t), Config{})
	withKey := func() apitest.Client { return r.As(r.Post("keys", `{"role":"watch"}`).Text("key")) }
	greedy, other := withKey(), withKey()
	oldest := greedy.FollowAll("")
	for range 499 {
		greedy.FollowAll("")
	}
	newcomer := other.FollowAll("")
	oldest.WantEnd()
	greedy.Get("events").Refused(429, "rate_limited", "500 streams")
	game := r.Start(`{"players":["Ann"]}`)
	newcomer.Next().Has("id", game.ID)
}

func TestARouteWaitsForItsHouseholdsShareOfItsJobAndForNobodyElses(t *testing.T) {
	r := newRig(t, apitest.SQLite(t), Config{Signup: true})
	neighbour := r.signUp()
	requests := func(c apitest.Client) map[models.Job][]*http.Request {
		rules := newRules(c, `{"name":"Short","lower":[{"id":"chance"}]}`)
		game := c.Start(`{"players":["Ann"],"rules":"` + rules + `"}`)
		get := func(path string) *http.Request { return c.Request(http.MethodGet, path, "") }
		return map[models.Job][]*http.Request{
			models.Listing: {
				get("games"), get("leaderboard"), get("records"), get("nights"), get("seasons"),
				get("players/Ann/stats"), get("players/Ann/scores"),
			},
			models.Importing: {c.Request(http.MethodPost, "imports", twoNights)},
			models.Solving: {
				get(game.Path + "/options?dice=12345&advice=true"), get(game.Path + "/review"),
				c.Request(http.MethodPost, "options", `{"dice":[1,2,3,4,5],"advice":true,"rules":"`+rules+`"}`),
			},
		}
	}
	send := func(request *http.Request) <-chan int {
		status := make(chan int, 1)
		go func() {
			request.RemoteAddr = "127.0.0.1:1"
			reply := httptest.NewRecorder()
			r.server.ServeHTTP(reply, request)
			status <- reply.Code
		}()
		return status
	}
	theirs := requests(neighbour)
	for job, own := range requests(r.Client) {
		for i, request := range own {
			leave, err := r.store.Home().AwaitShare(t.Context(), job)
			if err != nil {
				t.Fatal(err)
			}
			waiting := send(request)
			if status := <-send(theirs[job][i]); status != http.StatusOK {
				t.Errorf("the neighbour's %s got %d", request.URL.Path, status)
			}
			select {
			case <-waiting:
				t.Fatalf("%s did not wait", request.URL.Path)
			case <-time.After(50 * time.Millisecond):
			}
			if leave(); <-waiting != http.StatusOK {
				t.Errorf("%s failed after its wait", request.URL.Path)
			}
		}
	}
}
