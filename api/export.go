package api

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"dicepad/api/internal/archive"
	"dicepad/api/internal/sheet"
)

// export godoc
//
// @Summary     Download the household's history
// @Description JSON holds everything but keys. CSV holds the finished games, with a row for each player in each.
// @ID      exportHistory
// @Tags    history
// @Produce json,text/csv
// @Param   format query string false "The kind of file" Enums(json, csv) default(json)
// @Success 200 {file} file "The file, which POST /imports takes back"
// @Failure 401,403,422,429,500,503 {object} problem
// @Security key
// @Router  /api/v1/export [get]
func (s *Server) export(c *call) error {
	file := &download{call: c, name: "dicepad-" + s.store.Now().Format(time.DateOnly)}
	out := bufio.NewWriterSize(file, 64<<10)
	var err error
	switch format := cmp.Or(c.query.Get("format"), "json"); format {
	case "json":
		file.name, file.kind = file.name+".json", echo.MIMEApplicationJSON
		err = writeArchive(c, out)
	case "csv":
		file.name, file.kind = file.name+".csv", "text/csv; charset=utf-8"
		err = sheet.Write(out, c.data.ExportGames(c.ctx()))
	default:
		return invalid("%.20q is not a format. Choose from: json, csv.", format)
	}
	if err == nil {
		err = out.Flush()
	}
	if err != nil && c.Response().Committed {
		return fmt.Errorf("%w: %w", errCutShort, err)
	}
	return err
}

func writeArchive(c *call, out io.Writer) error {
	household, err := c.data.Household(c.ctx())
	if err != nil {
		return err
	}
	players, err := c.data.ExportPlayers(c.ctx())
	if err != nil {
		return err
	}
	return archive.Write(out, household, players, c.data.ExportGames(c.ctx()))
}

// download sends its headers with its first bytes, so that an early failure is still a plain error.
type download struct {
	call       *call
	name, kind string
}

func (d *download) Write(data []byte) (int, error) {
	response := d.call.Response()
	if !response.Committed {
		response.Header().Set(echo.HeaderContentType, d.kind)
		response.Header().Set(echo.HeaderContentDisposition, `attachment; filename="`+d.name+`"`)
		response.WriteHeader(http.StatusOK)
	}
	d.call.allowTime(time.Minute)
	return response.Write(data)
}
