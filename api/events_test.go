package api

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"dicepad/api/internal/dev/apitest"
)

func (r *rig) waitForNoStreams() {
	r.T.Helper()
	apitest.Eventually(r.T, "no stream is open", func() bool { return r.server.streams.Open() == 0 })
}

func TestAStreamFollowsAGameUntilItIsDeleted(t *testing.T) {
	scenario(t, func(r *rig) {
		game := r.Start(`{"players":["Ann"]}`)
		stream := game.Follow("")
		stream.Next().Has("@this", raw(game.Game().Body))

		game.Offer("", "1234", "ones").Want(422)
		r.Start(`{"players":["Ann"]}`).Play("", "12345", "ones")
		turn := game.Play("", "12345", "chance")
		stream.Next().Has("@this", raw(turn.Body))

		r.Delete(game.Path).Want(204)
		stream.Next().Has("[status,version]", raw(`["deleted",3]`))
		stream.WantEnd()
		r.Get(game.Path+"/events").Refused(404, "not_found", game.ID)
		r.waitForNoStreams()
	})
}

func TestAHouseholdsStreamBeginsWithWhatTheKeyMayDoIfAsked(t *testing.T) {
	scenario(t, func(r *rig) {
		guest := r.As(followingKey(r.Client, "watch", r.Start(`{"players":["Ann"]}`).ID).Text("key"))
		guest.FollowAll("?me=true").Ready.Has("me.role", "watch").Has("me", raw(guest.Get("me").Body))
		guest.FollowAll("").Ready.Has("@this", raw("{}"))
	})
}

func TestVersionsOnlyRiseAndEndOnTheNewest(t *testing.T) {
	scenario(t, func(r *rig) {
		game := r.Start(`{"players":["Ann"]}`)
		streams := []*apitest.Stream{game.Follow(""), game.Follow(""), game.Follow("")}
		together(60, func(i int) int { return r.Patch(game.Path, fmt.Sprintf(`{"name":"%d"}`, i)).Status })
		for _, stream := range streams {
			for last := int64(0); last != 61; {
				version := stream.Next().At("version").Int()
				if version <= last {
					r.T.Fatalf("version %d came after %d", version, last)
				}
				last = version
			}
			stream.Close()
		}
		r.waitForNoStreams()
	})
}

func TestAQuietStreamGetsComments(t *testing.T) {
	scenario(t, func(r *rig) {
		r.server.streams.Heartbeat = time.Millisecond
		stream := r.Start(`{"players":["Ann"]}`).Follow("")
		stream.Next()
		if block, _ := stream.Block(); !strings.HasPrefix(block, ":") {
			r.T.Errorf("got %q, want a comment", block)
		}
	})
}

// stalledReader is a connection whose peer reads nothing: a write blocks until a deadline that is near.
type stalledReader struct {
	*httptest.ResponseRecorder
	blocked, expired chan struct{}
	expire           sync.Once
}

func (s *stalledReader) Write([]byte) (int, error) {
	close(s.blocked)
	<-s.expired
	return 0, os.ErrDeadlineExceeded
}

func (s *stalledReader) SetWriteDeadline(deadline time.Time) error {
	if time.Until(deadline) <= 200*time.Millisecond {
		s.expire.Do(func() { close(s.expired) })
	}
	return nil
}

func TestAStalledReaderHoldsUpNeitherTurnsNorAStop(t *testing.T) {
	scenario(t, func(r *rig) {
		game := r.Start(`{"players":["Ann"]}`)
		reader := &stalledReader{
			ResponseRecorder: httptest.NewRecorder(),
			blocked:          make(chan struct{}),
			expired:          make(chan struct{}),
		}
		request := r.Request(http.MethodGet, game.Path+"/events", "")
		request.RemoteAddr = "127.0.0.1:1"
		var stalled sync.WaitGroup
		stalled.Go(func() { r.server.ServeHTTP(reader, request) })
		<-reader.blocked

		game.Finish("12346").Has("status", "finished")
		healthy := game.Follow("")
		healthy.Next().Has("status", "finished")
		r.server.EndStreams()
		healthy.WantEnd()
		stalled.Wait()
		r.waitForNoStreams()
	})
}

func TestTheHouseholdsStream(t *testing.T) {
	scenarioWith(t, Config{Signup: true}, func(r *rig) {
		home, neighbour := r.Client, r.signUp()
		stream := r.Stranger().FollowAll("?key=" + newKey(home, "watch", "").Text("key"))
		neighbour.Start(`{"players":["Ann"]}`)
		home.Delete("keys/" + newKey(home, "watch", "").Text("id")).Want(204)

		game := home.Start(`{"players":["Ann"]}`)
		stream.Next().Has("@this", raw(game.Game().Body))
		game.Finish("12346")
		for version := 2; version <= 14; version++ {
			stream.Next().Has("version", version)
		}
		next := rematch(game)
		stream.Next().Has("[id,next_game]", []string{game.ID, next.ID})
		stream.Next().Has("[id,version]", []any{next.ID, 1})
		home.Delete(next.Path).Want(204)
		stream.Next().Has("status", "deleted")

		var rules string
		for _, change := range []func(){
			func() { home.Post("imports", twoNights).Want(200) },
			func() { home.Post("players", `{"name":"Bo"}`).Want(201) },
			func() { home.Post("players/Bo/merge", `{"into":"Ann"}`).Want(200) },
			func() { home.Patch("players/Ann", `{"name":"Anna"}`).Want(200) },
			func() { rules = newRules(home, `{"name":"Ours"}`) },
			func() { home.Delete("rules/" + rules).Want(204) },
		} {
			change()
			stream.Want("refresh").Has("@this", raw(`{}`))
		}
		enterTotals(home, "", "Ann 200")
		stream.Next().Has("players.0.entry", "total")
	})
}

func TestATiedKeysStreamHasOnlyWhatItReaches(t *testing.T) {
	scenario(t, func(r *rig) {
		earlier := r.Start(`{"players":["Ann"]}`)
		own := rematch(earlier)
		tiedKey := newKey(r.Client, "watch", own.ID)
		tied := r.As(tiedKey.Text("key")).FollowAll("")
		following := r.As(followingKey(r.Client, "watch", own.ID).Text("key")).FollowAll("")

		earlier.Play("", "12345", "ones")
		second := rematch(own)
		r.Start(`{"players":["Ann"]}`)
		third := rematch(second)
		third.Play("", "12345", "ones")
		own.Play("", "12345", "ones")
		for _, want := range []string{own.ID, second.ID, second.ID, third.ID, third.ID, own.ID} {
			following.Next().Has("id", want)
		}
		tied.Next().Has("[id,version]", []any{own.ID, 2})
		tied.Next().Has("[id,version]", []any{own.ID, 3})

		r.Delete("keys/" + tiedKey.Text("id")).Want(204)
		r.setClock(r.clock().Add(24 * time.Hour))
		own.Play("", "12345", "twos")
		tied.WantEnd()
		following.WantEnd()
	})
}

func TestAQuietStreamEndsWhenItsKeyExpires(t *testing.T) {
	scenario(t, func(r *rig) {
		r.server.streams.Heartbeat = time.Hour
		key := r.Post("keys", `{"role":"watch","expires_at":"2026-12-25T19:02:12Z"}`).Text("key")
		r.As(key).FollowAll("").WantEnd()
	})
}
