package api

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

	"dicepad/api/internal/archive"
	"dicepad/models"
)

const (
	maxSheetBytes   = 32 << 20
	maxArchiveBytes = 256 << 20
	// transferTime replaces the server's usual time limits for an upload, and again for the work on it.
	transferTime = 10 * time.Minute
)

// upload is a file to import. It is kept on disk, since it is read more than once and can be large.
type upload struct {
	*os.File
	isArchive bool
	digest    []byte
}

func (c *call) receiveUpload() (*upload, error) {
	request := c.Request()
	if strings.HasPrefix(request.Header.Get(echo.HeaderContentType), "multipart/") {
		return nil, refuse(models.InvalidImport, "Send the file itself as the body, not a form. With curl, use --data-binary @FILE.")
	}
	if request.ContentLength > maxArchiveBytes {
		return nil, uploadTooLarge()
	}
	c.allowTime(transferTime)
	defer c.allowTime(transferTime)

	body := bufio.NewReader(request.Body)
	start, _ := body.Peek(body.Size()) // a failure to read shows again below
	u := &upload{isArchive: archive.IsJSON(bytes.NewReader(start))}
	limit := int64(maxSheetBytes)
	if u.isArchive {
		limit = maxArchiveBytes
	}
	if request.ContentLength > limit {
		return nil, uploadTooLarge()
	}
	var err error
	if u.File, err = os.CreateTemp("", "dicepad-import-*"); err != nil {
		return nil, noRoom(err)
	}
	_ = os.Remove(u.Name()) // where an open file can be removed, even a crash leaves nothing behind
	if err := u.fill(body, limit); err != nil {
		u.discard()
		return nil, err
	}
	return u, nil
}

func (u *upload) fill(body io.Reader, limit int64) error {
	hash := sha256.New()
	size, err := io.Copy(io.MultiWriter(u, hash), io.LimitReader(body, limit+1))
	u.digest = hash.Sum(nil)
	switch _, onDisk := errors.AsType[*fs.PathError](err); {
	case onDisk:
		return noRoom(err)
	case err != nil:
		return refuse(codeMalformed, "The file did not arrive whole.")
	case size > limit:
		return uploadTooLarge()
	}
	_, err = u.Seek(0, io.SeekStart)
	return err
}

func (u *upload) discard() {
	_ = u.Close()
	_ = os.Remove(u.Name())
}

func uploadTooLarge() error {
	return refuse(models.TooLarge, "A spreadsheet may be at most %d MiB, and a dicepad export %d MiB.", maxSheetBytes>>20, maxArchiveBytes>>20)
}

func noRoom(cause error) error {
	return &models.Error{Code: models.Unavailable, Detail: "The server has no room for the file just now.", Cause: cause}
}

// allowTime pushes the connection's deadlines back.
func (c *call) allowTime(more time.Duration) {
	control := http.NewResponseController(c.Response().Writer)
	_ = control.SetWriteDeadline(time.Now().Add(more)) // if the connection is gone, the next read or write says so
	if c.Request().ContentLength != 0 {
		_ = control.SetReadDeadline(time.Now().Add(more))
	}
}
