// Package transfer carries whole files in and out, which takes longer than other requests may.
package transfer

import (
	"bufio"
	"bytes"
	"crypto/sha256"
	"errors"
	"io"
	"io/fs"
	"net/http"
	"os"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"dicepad/api/internal/jsonwalk"
	"dicepad/api/internal/problem"
	"dicepad/models/domain"
)

const (
	// maxSheetBytes is for the export of 50,000 games of four with the longest names.
	maxSheetBytes = 64 << 20
	// maxJSONBytes is twice the export of 50,000 games of four, with all their turns.
	maxJSONBytes = 512 << 20
	// transferTime replaces the server's usual time limits for an upload, and again for the work on it.
	transferTime = 10 * time.Minute
)

// Upload is a file to import. It is kept on disk, since it is read more than once and can be large.
type Upload struct {
	*os.File
	Size   int64
	Digest []byte
}

// Receive stores a request's body. The caller discards it.
func Receive(c echo.Context) (*Upload, error) {
	request := c.Request()
	if strings.HasPrefix(request.Header.Get(echo.HeaderContentType), "multipart/") {
		return nil, domain.Refuse(domain.InvalidImport, say("upload.form"))
	}
	if request.ContentLength > maxJSONBytes {
		return nil, uploadTooLarge()
	}
	allowTime(c, transferTime)
	defer allowTime(c, transferTime)

	body := bufio.NewReader(request.Body)
	start, err := body.Peek(body.Size())
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, cutShort()
	}
	u := &Upload{}
	limit := int64(maxSheetBytes)
	if jsonwalk.IsJSON(bytes.NewReader(start)) {
		limit = maxJSONBytes
	}
	if request.ContentLength > limit {
		return nil, uploadTooLarge()
	}
	if u.File, err = os.CreateTemp("", "dicepad-import-*"); err != nil {
		return nil, noRoom(err)
	}
	_ = os.Remove(u.Name()) // where an open file can be removed, even a crash leaves nothing behind
	if err := u.fill(body, limit); err != nil {
		u.Discard()
		return nil, err
	}
	return u, nil
}

func (u *Upload) fill(body io.Reader, limit int64) error {
	hash := sha256.New()
	size, err := io.Copy(io.MultiWriter(u, hash), io.LimitReader(body, limit+1))
	u.Size, u.Digest = size, hash.Sum(nil)
	switch _, onDisk := errors.AsType[*fs.PathError](err); {
	case onDisk:
		return noRoom(err)
	case err != nil:
		return cutShort()
	case size > limit:
		return uploadTooLarge()
	}
	_, err = u.Seek(0, io.SeekStart)
	return err
}

// Discard removes the file.
func (u *Upload) Discard() {
	_ = u.Close()
	_ = os.Remove(u.Name())
}

func cutShort() error { return domain.Refuse(problem.Malformed, say("upload.cut_short")) }

func uploadTooLarge() error {
	return domain.Refuse(domain.TooLarge, say("upload.too_large", maxSheetBytes>>20, maxJSONBytes>>20))
}

func noRoom(cause error) error {
	return domain.Outage(say("upload.no_room"), cause)
}

// allowTime pushes the connection's deadlines back.
func allowTime(c echo.Context, more time.Duration) {
	control := http.NewResponseController(c.Response().Writer)
	_ = control.SetWriteDeadline(time.Now().Add(more)) // if the connection is gone, the next read or write says so
	if c.Request().ContentLength != 0 {
		_ = control.SetReadDeadline(time.Now().Add(more))
	}
}
