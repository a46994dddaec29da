package stream

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"github.com/go-json-experiment/json"

	"dicepad/api/internal/reply"
	"dicepad/models/domain"
)

// maxFramesWaiting is how far a household's stream may fall behind before it is told to refresh instead.
const maxFramesWaiting = 256

// subscriber is a stream as the Hub knows it.
type subscriber struct {
	audience  *audience
	key, game string
	wake      chan struct{}
	news      news // guarded by Hub.mu
}

// news is what a stream has yet to act on.
type news struct {
	frames   []*frame
	checkKey bool  // it may have been revoked, or reach other games
	refresh  bool  // more has changed than the frames say
	failure  error // why it must end
}

func (n *news) add(more news) {
	n.frames = append(n.frames, more.frames...)
	n.checkKey = n.checkKey || more.checkKey
	n.refresh = n.refresh || more.refresh
	n.failure = cmp.Or(n.failure, more.failure)
	if len(n.frames) > maxFramesWaiting {
		// The newest stays, for a game's stream, which has no other way to catch up.
		n.frames, n.refresh = slices.Clone(n.frames[len(n.frames)-1:]), true
	}
}

func (s *subscriber) hear(more news) {
	if s.game != allGames && len(more.frames) > 0 {
		s.news.frames = s.news.frames[:0] // a slow reader of one game skips to the newest
	}
	s.news.add(more)
	select {
	case s.wake <- struct{}{}:
	default:
	}
}

// frame is a version of a game as an event. However many streams send it, it is encoded once.
type frame struct {
	game   *domain.Game
	encode func() ([]byte, error)
}

func newFrame(game *domain.Game) *frame {
	return &frame{game: game, encode: sync.OnceValues(func() ([]byte, error) {
		data, err := json.Marshal(reply.NewGame(game))
		return fmt.Appendf(nil, "event: game\nid: %d\ndata: %s\n\n", game.Version, data), err
	})}
}
