package web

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
	"golang.org/x/sync/semaphore"

	"dicepad/api/internal/formats/jsonwalk"
	"dicepad/scoring/problem"
)

const (
	// maxSheetBytes is for the export of 50,000 games of four with the longest names.
	maxSheetBytes = 64 << 20
	// maxJSONBytes is twice the export of 50,000 games of four, with all their turns.
	maxJSONBytes = 512 << 20
	// UploadRoom is how many bytes all uploads together may take on disk.
	UploadRoom = 16 * maxJSONBytes
	// transferTime replaces the server's usual time limits for an upload, and again for the work on it.
	transferTime = 10 * time.Minute
)

// Upload is a file to import. It is kept on disk, since it is read more than once and can be large.
type Upload struct {
	// Room is shared by all uploads.
	Room   *semaphore.Weighted
	Digest []byte

	file *os.File
	size int64
}

var errNoRoom = errors.New("other uploads take all the room")

// Receive stores a request's body. The caller discards it, even after a failure.
// It takes room only for the bytes that have come, so an upload that stalls holds nobody else up.
func (u *Upload) Receive(c echo.Context) error {
	request := c.Request()
	if strings.HasPrefix(request.Header.Get(echo.HeaderContentType), "multipart/") {
		return problem.InvalidImport.New("upload.form")
	}
	if request.ContentLength > maxJSONBytes {
		return uploadTooLarge()
	}
	allowTime(c, transferTime)
	defer allowTime(c, transferTime)

	body := bufio.NewReader(request.Body)
	start, err := body.Peek(body.Size())
	if err != nil && !errors.Is(err, io.EOF) {
		return cutShort()
	}
	limit := int64(maxSheetBytes)
	if jsonwalk.IsJSON(bytes.NewReader(start)) {
		limit = maxJSONBytes
	}
	if request.ContentLength > limit {
		return uploadTooLarge()
	}
	if u.file, err = os.CreateTemp("", "dicepad-import-*"); err != nil {
		return noRoom(err)
	}
	_ = os.Remove(u.file.Name()) // where an open file can be removed, even a crash leaves nothing behind

	hash := sha256.New()
	_, err = io.Copy(io.MultiWriter(u, hash), io.LimitReader(body, limit+1))
	u.Digest = hash.Sum(nil)
	switch _, onDisk := errors.AsType[*fs.PathError](err); {
	case onDisk, errors.Is(err, errNoRoom):
		return noRoom(err)
	case err != nil:
		return cutShort()
	case u.size > limit:
		return uploadTooLarge()
	default:
		return nil
	}
}

// Content reads the file from its start.
func (u *Upload) Content() *io.SectionReader { return io.NewSectionReader(u.file, 0, u.size) }

func (u *Upload) Write(data []byte) (int, error) {
	if !u.Room.TryAcquire(int64(len(data))) {
		return 0, errNoRoom
	}
	u.size += int64(len(data))
	return u.file.Write(data)
}

// Discard removes the file.
func (u *Upload) Discard() {
	if u.file != nil {
		_ = u.file.Close()
		_ = os.Remove(u.file.Name())
	}
	u.Room.Release(u.size)
}

func cutShort() error { return problem.Malformed.New("upload.cut_short") }

func uploadTooLarge() error {
	return problem.TooLarge.New("upload.too_large", maxSheetBytes>>20, maxJSONBytes>>20)
}

func noRoom(cause error) error {
	return problem.Unavailable.New("upload.no_room").Because(cause)
}

// allowTime pushes the connection's deadlines back.
func allowTime(c echo.Context, more time.Duration) {
	control := http.NewResponseController(c.Response().Writer)
	_ = control.SetWriteDeadline(time.Now().Add(more)) // if the connection is gone, the next read or write says so
	if c.Request().ContentLength != 0 {
		_ = control.SetReadDeadline(time.Now().Add(more))
	}
}
