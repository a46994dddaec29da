package transfer

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"
)

// Send answers with a file to save, as write produces it.
func Send(c echo.Context, name, contentType string, write func(io.Writer) error) error {
	out := bufio.NewWriterSize(&download{c: c, name: name, contentType: contentType}, 64<<10)
	err := write(out)
	if err == nil {
		err = out.Flush()
	}
	if err != nil && c.Response().Committed {
		return fmt.Errorf("%w: %w", ErrCutShort, err)
	}
	return err
}

// download sends its headers with its first bytes, so that an early failure is still a plain error.
type download struct {
	c                 echo.Context
	name, contentType string
}

func (d *download) Write(data []byte) (int, error) {
	response := d.c.Response()
	if !response.Committed {
		response.Header().Set(echo.HeaderContentType, d.contentType)
		response.Header().Set(echo.HeaderContentDisposition, `attachment; filename="`+d.name+`"`)
		response.WriteHeader(http.StatusOK)
	}
	allowTime(d.c, time.Minute)
	return response.Write(data)
}

// ErrCutShort breaks the connection, so that half a download cannot pass for a whole one.
var ErrCutShort = errors.New("the reply was cut short")
