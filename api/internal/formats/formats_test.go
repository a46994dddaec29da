package formats

import (
	"context"
	"errors"
	"io"
	"strings"
	"testing"

	"dicepad/api/internal/formats/sheet"
)

func TestEveryKindOfFileIsReadOnlyWhileItsClientWaits(t *testing.T) {
	gone, leave := context.WithCancel(t.Context())
	leave()
	for _, text := range []string{
		"Ann,Bo\n200,150\n", `{"format":"dicepad","version":2,"games":[]}`, `{"players":[],"games":[],"plays":[]}`,
	} {
		file := io.NewSectionReader(strings.NewReader(text), 0, int64(len(text)))
		if _, err := Read(gone, file, sheet.Options{}); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: got %v", text, err)
		}
	}
}
