package transfer

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"

	"github.com/tidwall/gjson"

	"tilik/memory"
)

const maxArrayBytes = 1 << 30

// startsArray reports whether the input is a JSON array of objects, as `list --json` prints.
func startsArray(r *bufio.Reader) bool {
	head, _ := r.Peek(r.Size())
	rest, opens := bytes.CutPrefix(bytes.TrimSpace(head), []byte("["))
	rest = bytes.TrimSpace(rest)
	return opens && len(rest) > 0 && (rest[0] == '{' || rest[0] == ']')
}

// readArray refuses the whole of an array that is not valid JSON, since nothing after the mistake can be trusted.
func readArray(r io.Reader) (rows []Row, bad []Rejection, err error) {
	data, err := io.ReadAll(io.LimitReader(r, maxArrayBytes+1))
	if err != nil {
		return nil, nil, err
	}
	if len(data) > maxArrayBytes {
		return nil, nil, memory.Errorf(memory.ErrInvalid, "the JSON array is larger than %d MiB; use `tilik export`, which writes one object per line", maxArrayBytes>>20)
	}
	line, counted := 1, 0
	lineAt := func(offset int) int {
		line, counted = line+bytes.Count(data[counted:offset], []byte("\n")), offset
		return line
	}
	if mistake, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(data, &struct{}{})); ok {
		return nil, nil, memory.Errorf(memory.ErrInvalid, "line %d: the JSON array is not valid (%v); correct it and run again", lineAt(int(mistake.Offset)), mistake)
	}
	gjson.ParseBytes(data).ForEach(func(_, item gjson.Result) bool {
		if len(rows)+len(bad) == MaxRows {
			err = errTooManyRows()
		} else if m, problem := parseRow([]byte(item.Raw)); problem != nil {
			bad = append(bad, Rejection{Line: lineAt(item.Index), Reason: problem.Error()})
		} else {
			rows = append(rows, Row{Line: lineAt(item.Index), Memory: m})
		}
		return err == nil
	})
	return rows, bad, err
}

func errTooManyRows() error {
	return memory.Errorf(memory.ErrInvalid, "the file has more than %d rows; split it, and import each part", MaxRows)
}
