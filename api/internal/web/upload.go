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
	Size   int64
	Digest []byte

	file *os.File
	room *semaphore.Weighted
}

var errNoRoom = errors.New("other uploads take all the room")

// ReceiveUpload stores a request's body. The caller discards it.
// It takes room only for the bytes that have come, so an upload that stalls holds nobody else up.
func ReceiveUpload(c echo.Context, room *semaphore.Weighted) (*Upload, error) {
	u := &Upload{room: room}
	if err := u.receive(c); err != nil {
		u.Discard()
		return nil, err
	}
	return u, nil
}

func (u *Upload) receive(c echo.Context) error {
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
	return u.fill(body, limit)
}

func (u *Upload) fill(body io.Reader, limit int64) error {
	hash := sha256.New()
	_, err := io.Copy(io.MultiWriter(u, hash), io.LimitReader(body, limit+1))
	u.Digest = hash.Sum(nil)
	switch _, onDisk := errors.AsType[*fs.PathError](err); {
	case onDisk, errors.Is(err, errNoRoom):
		return noRoom(err)
	case err != nil:
		return cutShort()
	case u.Size > limit:
		return uploadTooLarge()
	default:
		return nil
	}
}

func (u *Upload) Write(data []byte) (int, error) {
	if !u.room.TryAcquire(int64(len(data))) {
		return 0, errNoRoom
	}
	u.Size += int64(len(data))
	return u.file.Write(data)
}

// ReadAt reads the file.
func (u *Upload) ReadAt(data []byte, offset int64) (int, error) { return u.file.ReadAt(data, offset) }

// Discard removes the file.
func (u *Upload) Discard() {
	if u.file != nil {
		_ = u.file.Close()
		_ = os.Remove(u.file.Name())
	}
	u.room.Release(u.Size)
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
